// Stands in for liquidjs's own loop over nodes, to count steps and to learn where each text comes from.
import { ForTag, LiquidError, toValue, toValueSync, TypeGuards, UndefinedVariableError } from 'liquidjs';
import { Context, type Emitter, type Liquid, type Template as Node, type Token } from 'liquidjs';
import type { Range } from '../../types';
import { CannotRender, TemplateError, TemplateProblem } from '../errors';
import { Gap, Gaps } from '../gaps';
import { Work } from '../limits';
import { Output } from '../output';
import type { Rendering } from '../template';

const OTHER_FILE = /^(?:include|render|layout)$/;

export const rangeOf = ({ begin, end }: Token): Range => ({ start: begin, end });

/** liquidjs words its errors in English only. */
export function complaintOf({ message }: Error): [english: string, chinese: string] {
  const reason = message.replace(/, line:\d+, col:\d+$/, '');
  return [`Liquid refuses this: ${reason}`, `Liquid 报错：${reason}`];
}

function textOf(written: unknown): string {
  const value: unknown = toValue(written);
  if (Array.isArray(value)) return value.map(textOf).join('');
  return value === null || value === undefined
    ? ''
    : typeof value === 'object'
      ? '[object Object]'
      : (value as string | number).toString();
}

/** Writes for one node. */
class Writer implements Emitter {
  /** Of the node's loop. */
  readonly turns: Range[] = [];

  constructor(
    readonly output: Output,
    readonly node: Node,
  ) {}

  get buffer(): string {
    return this.output.text;
  }

  write(value: unknown): void {
    const { token } = this.node;
    if (TypeGuards.isHTMLToken(token)) this.output.copy(textOf(value), token.begin + token.trimLeft);
    else this.output.print(textOf(value), rangeOf(token));
  }
}

export class Renderer {
  private readonly gaps = new Gaps();
  private readonly work = new Work();

  /** `hostFilterOf` gives a node's filter that only the sending program has. */
  constructor(
    private readonly liquid: Liquid,
    private readonly hostFilterOf: (node: Node) => string | undefined,
  ) {}

  render(nodes: Node[], values: object): Rendering {
    const { liquid, gaps } = this;
    liquid.renderer.renderTemplates = (body, context, outer) => this.body(body, context, outer);
    const output = new Output();
    toValueSync(this.run(nodes, new Context(values, liquid.options, { sync: true }, { liquid }), output));
    return { output, gaps };
  }

  /** What a tag holds. One that gives no writer, such as `capture`, wants the text back. */
  private *body(nodes: Node[], context: Context, outer?: Emitter): Generator<unknown, string> {
    const output = outer instanceof Writer ? outer.output : new Output();
    const start = output.text.length;
    yield this.run(nodes, context, output);
    if (!(outer instanceof Writer)) return output.text;
    if (outer.node instanceof ForTag && nodes === outer.node.templates)
      outer.turns.push({ start, end: output.text.length });
    return '';
  }

  private *run(nodes: Node[], context: Context, output: Output): Generator<unknown, void> {
    this.work.step();
    for (const node of nodes) {
      this.work.step();
      const writer = new Writer(output, node);
      const gap = this.hostGapOf(node);
      try {
        writer.write(gap ? this.placeholder(gap, node) : yield node.render(context, writer));
      } catch (error) {
        if (!(error instanceof UndefinedVariableError)) throw problemOf(error, node);
        writer.write(this.placeholder(new Gap('value', error.token.getText()), node));
      }
      output.noteLoop(writer.turns);
      if (context.breakCalled || context.continueCalled) return;
    }
  }

  private hostGapOf(node: Node): Gap | undefined {
    const { token } = node;
    const name = TypeGuards.isTagToken(token) && OTHER_FILE.test(token.name) ? token.args : this.hostFilterOf(node);
    return name === undefined ? undefined : new Gap('host', name);
  }

  /** A tag that steers prints nothing. */
  private placeholder(gap: Gap, { token }: Node): string {
    const placeholder = this.gaps.placeholder(gap, token.getText().replace(/^\{[{%]-?|-?[%}]\}$/g, ''));
    return TypeGuards.isTagToken(token) && !OTHER_FILE.test(token.name) ? '' : placeholder;
  }
}

function problemOf(error: unknown, { token }: Node): unknown {
  if (error instanceof TemplateProblem || !(error instanceof Error) || error instanceof RangeError) return error;
  if (error.message.includes('limit exceeded')) return new CannotRender('it makes too large a value', '生成的值太大');
  return new TemplateError(...complaintOf(error), rangeOf(LiquidError.is(error) ? error.token : token));
}
