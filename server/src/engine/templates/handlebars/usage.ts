// What a template takes from its values and its host, read without running it.
import { Shape } from '../shape';
import type { UnknownName } from '../template';
import { BUILT_IN, hasArguments, pathOf, type Body, type Call, type Expression, type Syntax } from './syntax';

const HELPERS = ['if', 'unless', 'each', 'with', 'lookup', 'log'];

export class Usage {
  readonly unknownCalls: UnknownName[] = [];
  private readonly parameters = new Map<string, Shape>();

  constructor(
    private readonly syntax: Syntax,
    readonly root = new Shape(),
  ) {
    this.walk(syntax.program, [this.root]);
  }

  private walk(program: Body | undefined, contexts: Shape[]): void {
    for (const node of program?.body ?? []) {
      if (node.type !== 'MustacheStatement' && node.type !== 'BlockStatement') continue;
      const helper = hasArguments(node) ? pathOf(node).original : undefined;
      const value = this.call(node, contexts);
      if (node.type === 'MustacheStatement') value.used();
      else value.tested();
      const isKeyed = helper === 'each' && this.syntax.written(this.syntax.rangeOf(node)).includes('@key');
      const inner = helper === 'each' ? value.item(isKeyed) : helper === 'with' || !helper ? value : undefined;
      node.program?.blockParams?.forEach((name, index) =>
        this.parameters.set(name, (index === 0 ? inner : undefined) ?? new Shape()),
      );
      this.walk(node.program, inner ? [inner, ...contexts] : contexts);
      this.walk(node.inverse, contexts);
    }
  }

  /** The value that it names, or its helper's first argument. */
  private call(node: Call, contexts: Shape[]): Shape {
    const path = pathOf(node);
    if (!hasArguments(node) && node.type !== 'SubExpression') return this.shapeOf(path, contexts);
    if (!BUILT_IN.test(path.original))
      this.unknownCalls.push({ ...this.syntax.rangeOf(path), name: path.original, known: HELPERS });
    const [first = new Shape()] = node.params.map((parameter) => this.shapeOf(parameter, contexts));
    return first;
  }

  private shapeOf(node: Expression, contexts: Shape[]): Shape {
    if (node.type === 'SubExpression') this.call(node, contexts).used();
    if (node.type !== 'PathExpression') return new Shape();
    const [first = '', ...rest] = node.parts;
    const named = node.data ? (first === 'root' ? this.root : new Shape()) : this.parameters.get(first);
    return (named ? rest : node.parts).reduce(
      (shape, part) => (part === 'length' || /^\d+$/.test(part) ? shape.item() : shape.field(part)),
      named ?? contexts[node.depth] ?? new Shape(),
    );
  }
}
