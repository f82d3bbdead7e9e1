import type { Range } from '../../types';
import { Gap } from '../gaps';
import { Work } from '../limits';
import { placedAt, TemplateError, TemplateProblem } from '../errors';
import type { Rendering } from '../template';
import type { HtmlEscaper } from './html-escaper';
import { Time } from './time';
import type { Block, Command, Control, Node, Operand, Pipeline, Program } from './syntax';
import {
  asKind,
  basicOf,
  isInteger,
  isTrue,
  methodOf,
  sortedEntries,
  Struct,
  TextMap,
  typeOf,
  wrongType,
  type Func,
  type Value,
} from './values';
import { Writer } from './writer';

/** What the sending program gives a template. */
export interface Environment {
  dot: Value;
  functions: Map<string, Func>;
  variables?: Record<string, Value>;
  /** Where the program renders with html/template. */
  html?: HtmlEscaper;
}

type Jump = 'break' | 'continue' | undefined;

/** The arguments of a command: those that are written, and the one from a pipe. */
interface Call {
  written: Operand[];
  piped: Value[];
}

const NO_CALL: Call = { written: [], piped: [] };

export const undeclared = (name: string, range?: Range): TemplateError =>
  new TemplateError(`The variable ${name} is not declared here`, `变量 ${name} 在这里没有声明`, range);

export class Interpreter {
  private readonly writer: Writer;
  private readonly work = new Work();
  private variables: { name: string; value: Value }[];

  constructor(
    private program: Program,
    private readonly blocks: Map<string, Block>,
    private readonly environment: Environment,
  ) {
    this.writer = new Writer(environment.html);
    const given = Object.entries({ $: environment.dot, ...environment.variables });
    this.variables = given.map(([name, value]) => ({ name, value }));
  }

  render(nodes: Node[]): Rendering {
    this.run(nodes, this.environment.dot);
    return { output: this.writer.output, gaps: this.writer.gaps };
  }

  private run(nodes: Node[], dot: Value): Jump {
    for (const node of nodes) {
      const jump = placedAt(node, () => this.execute(node, dot));
      if (jump) return jump;
    }
    return undefined;
  }

  private execute(node: Node, dot: Value): Jump {
    this.work.step();
    switch (node.kind) {
      case 'text':
        this.writer.copy(this.written(node), node.start);
        return;
      case 'print': {
        this.writer.absent = undefined;
        const value = this.pipeline(node.pipeline, dot);
        if (node.pipeline.variables.length === 0)
          this.writer.print(value, node, this.written(node.pipeline), node.pipeline);
        return;
      }
      case 'template':
        this.template(node, node.pipeline ? this.pipeline(node.pipeline, dot) : null);
        return;
      case 'break':
      case 'continue':
        return node.kind;
      default:
        return this.scoped(() => this.control(node, dot));
    }
  }

  private template(node: Node & { kind: 'template' }, dot: Value): void {
    const block = this.blocks.get(node.name);
    if (!block) {
      const call = `template ${JSON.stringify(node.name)} ${node.pipeline ? this.written(node.pipeline) : ''}`;
      this.writer.print(new Gap('host', node.name), node, call);
      return;
    }
    const { variables, program } = this;
    const { anchor } = this.writer;
    const { nodes, file } = block;
    this.variables = [{ name: '$', value: dot }];
    [this.program, this.writer.anchor] = [block.program, file === undefined ? undefined : (anchor ?? node)];
    try {
      this.work.nested(() => this.run(nodes, dot));
    } catch (error) {
      const isElsewhere = error instanceof TemplateProblem && file !== undefined && block.program !== program;
      throw isElsewhere ? error.inFile(file, block.program.source) : error;
    }
    [this.variables, this.program, this.writer.anchor] = [variables, program, anchor];
  }

  private control({ kind, pipeline, body, otherwise }: Control, dot: Value): Jump {
    const value = this.pipeline(pipeline, dot);
    if (kind !== 'range')
      return this.test(value) ? this.run(body, kind === 'with' ? value : dot) : this.run(otherwise, dot);
    let isEmpty = true;
    for (const entry of this.writer.output.turns(this.entries(value, pipeline))) {
      isEmpty = false;
      this.work.step();
      const bound = entry.slice(-pipeline.variables.length);
      pipeline.variables.forEach((name, index) => (this.variable(name).value = bound[index] ?? null));
      if (this.scoped(() => this.run(body, entry[1])) === 'break') break;
    }
    return isEmpty ? this.run(otherwise, dot) : undefined;
  }

  private *entries(value: Value, { variables }: Pipeline): Generator<[Value, Value]> {
    const count = basicOf(value);
    if (Array.isArray(value)) for (const [index, item] of value.entries()) yield [BigInt(index), item];
    else if (value instanceof Map) yield* sortedEntries(this.work.handle(value));
    else if (typeof count === 'bigint' && variables.length < 2)
      for (let index = 0n; index < count; index++) yield [index, index];
    else if (value instanceof Gap) this.writer.gaps.note(value);
    else if (value !== null) throw wrongType(value, 'list, map');
  }

  private test(value: Value): boolean {
    if (value instanceof Gap) this.writer.gaps.note(value);
    return isTrue(value);
  }

  private scoped(work: () => Jump): Jump {
    const { length } = this.variables;
    const jump = work();
    this.variables.length = length;
    return jump;
  }

  private variable(name: string): { value: Value } {
    const variable = this.variables.findLast((each) => each.name === name);
    if (!variable) throw undeclared(name);
    return variable;
  }

  private pipeline({ commands, variables, assigns }: Pipeline, dot: Value): Value {
    const [value = null] = commands.reduce<Value[]>((piped, command) => [this.command(command, piped, dot)], []);
    for (const name of variables) {
      if (assigns) this.variable(name).value = value;
      else this.variables.push({ name, value });
    }
    return value;
  }

  private command([head, ...written]: Command, piped: Value[], dot: Value): Value {
    if (head.kind === 'constant' && head.value === null)
      throw new TemplateError('"nil" can only be an argument', '“nil”只能用作参数', head);
    const range = { start: head.start, end: (written.at(-1) ?? head).end };
    return placedAt(range, () => this.operand(head, dot, { written, piped }));
  }

  /** The arguments go to the last name of the operand. */
  private operand(operand: Operand, dot: Value, call = NO_CALL): Value {
    this.work.step();
    const { fields } = operand;
    let value = this.term(operand, dot, fields.length === 0 ? call : NO_CALL);
    for (const [index, name] of fields.entries()) {
      if (value instanceof Gap) break;
      const own = index === fields.length - 1 ? call : NO_CALL;
      // JSON has no times, so a sample writes one as text.
      const method = methodOf((typeof value === 'string' ? Time.parse(value) : undefined) ?? value, name);
      value = method ? this.invoke(name, method, own, dot) : this.field(value, name, operand, own);
    }
    return value;
  }

  private term(term: Operand, dot: Value, call: Call): Value {
    if (term.kind === 'function') return this.callFunction(term.name, call, dot);
    this.refuseArguments(term, call);
    if (term.kind === 'constant') return term.value;
    if (term.kind === 'group') return this.pipeline(term.pipeline, dot);
    return term.kind === 'dot' ? dot : this.variable(term.name).value;
  }

  private field(holder: Value, name: string, operand: Operand, call: Call): Value {
    const isStruct = holder instanceof Struct;
    const fields = isStruct ? holder.fields : holder instanceof Map ? holder : undefined;
    const own = fields?.get(name);
    const value = own === undefined && isStruct ? holder.otherField?.(name) : own;
    if (value === undefined && !(holder instanceof Map)) {
      const type = typeOf(holder);
      throw new TemplateError(
        `A value of type ${type} has no field "${name}"`,
        `${type} 类型的值没有“${name}”字段`,
        operand,
      );
    }
    if (value !== undefined && !(value instanceof Gap)) this.refuseArguments(operand, call);
    if (value === undefined && holder instanceof TextMap) {
      this.writer.absent = this.written(operand);
      return '';
    }
    return value === undefined || value instanceof Gap ? new Gap('value', this.written(operand)) : value;
  }

  private refuseArguments(operand: Operand, { written, piped }: Call): void {
    if (written.length + piped.length === 0) return;
    const name = this.written(operand);
    throw new TemplateError(`${name} is not a function, so it takes no arguments`, `${name} 不是函数，不能带参数`);
  }

  private callFunction(name: string, call: Call, dot: Value): Value {
    if (name === 'and' || name === 'or') return this.logical(name, call, dot);
    const known = this.environment.functions.get(name);
    return known ? this.invoke(name, known, call, dot) : new Gap('host', name);
  }

  private logical(name: 'and' | 'or', { written, piped }: Call, dot: Value): Value {
    if (written.length + piped.length === 0) throw wrongCount(name, '1+', 0);
    let value: Value = null;
    for (const operand of written) {
      value = this.operand(operand, dot);
      if (this.test(value) === (name === 'or')) return value;
    }
    return piped.length > 0 ? (piped[0] ?? null) : value;
  }

  private invoke(
    name: string,
    { parameters, rest, call, takesMissing }: Func,
    { written, piped }: Call,
    dot: Value,
  ): Value {
    const count = written.length + piped.length;
    if (rest ? count < parameters.length : count !== parameters.length)
      throw wrongCount(name, `${parameters.length}${rest ? '+' : ''}`, count);
    const kindAt = (index: number) => parameters[index] ?? rest ?? 'any';
    const given = written.map((operand, index) => {
      const value = this.operand(operand, dot);
      // A constant takes the type that is wanted, as in `.Add 28800e9`.
      const isWhole = operand.kind === 'constant' && typeof value === 'number' && Number.isInteger(value);
      return isWhole && isInteger(kindAt(index)) ? BigInt(value) : value;
    });
    const values = [...given, ...piped];
    const [holder, key] = values;
    if (name === 'index' && holder instanceof TextMap && typeof key === 'string' && !holder.has(key))
      this.writer.absent = key;
    const gaps = values.filter((value) => value instanceof Gap);
    const spreading = gaps.find(({ lack }) => lack === 'host' || !takesMissing);
    if (spreading) return spreading;
    if (takesMissing === 'named') for (const gap of gaps) this.writer.gaps.note(gap);
    const typed = values.map((value, index) =>
      asKind(value instanceof Gap ? null : this.work.handle(value), kindAt(index)),
    );
    return this.work.handle(call(typed));
  }

  private written({ start, end }: Range): string {
    return this.program.source.slice(start, end);
  }
}

const wrongCount = (name: string, wanted: string, count: number): TemplateError =>
  new TemplateError(
    `The number of arguments for "${name}" must be ${wanted}, and is ${count}`,
    `“${name}”需要 ${wanted} 个参数，这里给了 ${count} 个`,
  );
