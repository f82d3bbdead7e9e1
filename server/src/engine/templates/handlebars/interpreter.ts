import { ownMember, plain, printed, type SampleValues } from '../data';
import { Gap, Gaps } from '../gaps';
import { Work } from '../limits';
import { Output } from '../output';
import { notImitated, placedAt, TemplateError } from '../errors';
import type { Rendering } from '../template';
import {
  BUILT_IN,
  hasArguments,
  pathOf,
  type Body,
  type Call,
  type Expression,
  type Path,
  type Statement,
  type Syntax,
} from './syntax';

interface Frame {
  /** The context, and then those that `../` reaches. */
  contexts: unknown[];
  /** What `@` names. The enclosing loop's is `_parent`. */
  data: Record<string, unknown>;
  parameters: Map<string, unknown>;
}

const isEmpty = (value: unknown): boolean =>
  Array.isArray(value) ? value.length === 0 : value instanceof Gap || (!value && value !== 0);

const ENTITIES: Partial<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#x27;',
  '`': '&#x60;',
  '=': '&#x3D;',
};
const escaped = (text: string): string => text.replace(/[&<>"'`=]/g, (character) => ENTITIES[character] ?? character);

const OPENS_BLOCK = /^(?:if|unless|each|with)$/;

/** A built-in helper hides a value of its name, and a block's parameter hides any helper. */
function helperOf(node: Call, { parameters }: Frame): string | undefined {
  const { original } = pathOf(node);
  const isCall = hasArguments(node) || node.type === 'SubExpression' || BUILT_IN.test(original);
  return isCall && !parameters.has(original) ? original : undefined;
}

export class Interpreter {
  private readonly output = new Output();
  private readonly gaps = new Gaps();
  private readonly work = new Work();

  constructor(
    private readonly syntax: Syntax,
    private readonly escapesHtml: boolean,
  ) {}

  render(values: SampleValues): Rendering {
    const root = plain(values);
    this.run(this.syntax.program, { contexts: [root], data: { root }, parameters: new Map() });
    return { output: this.output, gaps: this.gaps };
  }

  private run(program: Body | undefined, frame: Frame): void {
    this.work.step();
    for (const node of program?.body ?? []) placedAt(this.syntax.tagOf(node), () => this.execute(node, frame));
  }

  private execute(node: Statement, frame: Frame): void {
    this.work.step();
    const tag = this.syntax.tagOf(node);
    const content = () => this.syntax.written(tag).replace(/^\{+~?|~?\}+$/g, '');
    const escape = this.escapesHtml && !/^\{\{~?[{&]/.test(this.syntax.written(tag)) ? escaped : String;
    const print = (value: unknown) =>
      this.output.print(value instanceof Gap ? this.gaps.placeholder(value, content()) : escape(printed(value)), tag);
    switch (node.type) {
      case 'ContentStatement':
        // The parser has cut the white space that the tags beside it take away.
        this.output.copy(node.value, tag.start + node.original.indexOf(node.value));
        break;
      case 'MustacheStatement':
        print(this.call(node, frame));
        break;
      case 'BlockStatement': {
        const helper = helperOf(node, frame);
        if (helper === undefined || OPENS_BLOCK.test(helper)) this.block(node, helper, frame);
        else print(this.call(node, frame));
        break;
      }
      case 'PartialStatement':
      case 'PartialBlockStatement':
        print(new Gap('host', this.syntax.written(this.syntax.rangeOf(node.name))));
        break;
      case 'Decorator':
      case 'DecoratorBlock':
        throw notImitated(this.syntax.written(tag));
    }
  }

  private block(node: Call, helper: string | undefined, frame: Frame): void {
    const [argument = pathOf(node)] = node.params;
    if (helper && node.params.length !== 1)
      throw new TemplateError(`"#${helper}" takes exactly one argument`, `“#${helper}”只接受一个参数`);
    const value = this.evaluate(argument, frame);
    // An inverted section is how Mustache asks whether a value is there.
    if (value instanceof Gap && node.program) this.gaps.note(value);

    if (helper === 'if' || helper === 'unless') {
      const countsZero = node.hash?.pairs.some(
        (pair) => pair.key === 'includeZero' && this.evaluate(pair.value, frame),
      );
      const isTrue = !isEmpty(value) && (value !== 0 || countsZero === true);
      this.run(isTrue === (helper === 'if') ? node.program : node.inverse, frame);
    } else if (helper === 'each' || (!helper && Array.isArray(value))) this.each(node, value, frame);
    else if (isEmpty(value) && (helper !== undefined || value !== '')) this.run(node.inverse, frame);
    else this.run(node.program, !helper && value === true ? frame : entered(frame, node.program, [value]));
  }

  private each({ program, inverse }: Call, value: unknown, frame: Frame): void {
    const entries = typeof value === 'object' && value !== null && !(value instanceof Gap) ? Object.entries(value) : [];
    for (const [index, [name, item]] of this.output.turns(entries.entries())) {
      const key = Array.isArray(value) ? index : name;
      const data = {
        ...frame.data,
        _parent: frame.data,
        key,
        index,
        first: index === 0,
        last: index === entries.length - 1,
      };
      this.run(program, { ...entered(frame, program, [item, key]), data });
    }
    if (entries.length === 0) this.run(inverse, frame);
  }

  private call(node: Call, frame: Frame): unknown {
    const helper = helperOf(node, frame);
    if (helper === undefined) return this.resolve(pathOf(node), frame);
    if (OPENS_BLOCK.test(helper))
      throw new TemplateError(
        `"${helper}" opens a block: write "{{#${helper}}}"`,
        `“${helper}”用于开启一个块，应写作“{{#${helper}}}”`,
      );
    if (helper === 'log') return '';
    if (helper !== 'lookup') return new Gap('host', helper);
    if (node.params.length !== 2)
      throw new TemplateError('"lookup" takes exactly two arguments', '“lookup”只接受两个参数');
    const [holder, key] = node.params.map((parameter) => this.evaluate(parameter, frame));
    return [holder, key].find((value) => value instanceof Gap) ?? (holder && ownMember(holder, printed(key)));
  }

  private evaluate(node: Expression, frame: Frame): unknown {
    if (node.type === 'PathExpression') return this.resolve(node, frame);
    return node.type === 'SubExpression' ? this.call(node, frame) : node.value;
  }

  private resolve({ data, depth, parts, original }: Path, frame: Frame): unknown {
    const [first = '', ...rest] = parts;
    if (data) {
      const value = [...Array<string>(depth).fill('_parent'), ...parts].reduce<unknown>(ownMember, frame.data);
      return value === undefined && !/^(?:index|key|first|last)$/.test(first) ? new Gap('value', original) : value;
    }
    const isParameter = frame.parameters.has(first) && !/^(?:\.|this\b)/.test(original);
    let value = isParameter ? frame.parameters.get(first) : frame.contexts[depth];
    for (const part of isParameter ? rest : parts) if (value !== null) value = ownMember(value, part);
    return value === undefined ? new Gap('value', original) : value;
  }
}

/** `given` is the new context, and whatever else the block's parameters name. */
function entered(frame: Frame, program: Body | undefined, given: unknown[]): Frame {
  const named = (program?.blockParams ?? []).map((name, index) => [name, given[index]] as const);
  const contexts = given[0] === frame.contexts[0] ? frame.contexts : [given[0], ...frame.contexts];
  return { ...frame, contexts, parameters: new Map([...frame.parameters, ...named]) };
}
