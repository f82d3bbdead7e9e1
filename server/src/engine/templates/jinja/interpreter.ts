import type { Range } from '../../types';
import type { SampleValues } from '../data';
import { Gap, Gaps } from '../gaps';
import { Work } from '../limits';
import { Output } from '../output';
import { CannotRender, placedAt, TemplateError, TemplateProblem } from '../errors';
import type { Rendering, Setup, Surroundings } from '../template';
import { Evaluator } from './evaluator';
import { scopeOfCall } from './macro';
import { MarkupWatch } from './markup';
import { parseProgram } from './parser';
import { str } from './printing';
import { GLOBALS, loopVariables, Scope } from './scope';
import type { Expression, Import, Loop, Macro, Program, Statement } from './syntax';
import { callable, Instance, isTrue, itemsOf, wrongType, type Call, type Value } from './values';

type Jump = 'break' | 'continue' | undefined;

/** What all the files of one rendering share. */
interface Shared {
  gaps: Gaps;
  work: Work;
  markup: MarkupWatch;
  read: Surroundings['read'];
  setup: Setup;
  programs: Map<string, Program | undefined>;
  /** What a macro of the rendered file last returned, so that its text keeps its places when it is printed. */
  returned?: Output;
}

/** A file and those that it extends. Each block has its versions, the child's first. */
interface Family {
  top: Scope;
  blocks: Map<string, { owner: Interpreter; body: Statement[] }[]>;
}

export function render(program: Program, values: SampleValues, { read }: Surroundings, setup: Setup): Rendering {
  const shared = {
    gaps: new Gaps(),
    work: new Work(),
    markup: new MarkupWatch(),
    read,
    setup,
    programs: new Map<string, Program>(),
  };
  const output = new Output();
  // A copy, since a template can append to a list.
  new Interpreter(program, shared).renderFile(new Scope(GLOBALS, structuredClone(values)), output);
  return { output, gaps: shared.gaps };
}

const sizeOf = (value: Value): number => (value instanceof Map ? value.size : Array.isArray(value) ? value.length : 0);

/** Runs the statements of one file. */
class Interpreter {
  private readonly evaluator: Evaluator;
  private family: Family = { top: GLOBALS, blocks: new Map() };
  private parent?: Interpreter;

  constructor(
    private readonly program: Program,
    private readonly shared: Shared,
    /** For a file that another has loaded: the tag that did, which stands for all of it. */
    private readonly anchor?: Range,
  ) {
    this.evaluator = new Evaluator(program.source, shared.gaps, shared.work, shared.markup, (range) => anchor ?? range);
  }

  /** Gives the names that the file declares. */
  renderFile(
    outer: Scope,
    output: Output,
    family: Family = { top: new Scope(outer, undefined, true), blocks: new Map() },
  ): Scope {
    this.family = family;
    const self = new Instance('self');
    for (const [name, body] of this.program.blocks)
      family.blocks.set(name, [...(family.blocks.get(name) ?? []), { owner: this, body }]);
    for (const name of family.blocks.keys()) self.attributes.set(name, this.blockCall(name, family.top, 0));
    family.top.names.set('self', self);
    // Once a file extends another, it prints only through its blocks.
    for (const statement of this.program.body) this.run([statement], family.top, this.parent ? new Output() : output);
    this.shared.work.nested(() => this.parent?.renderFile(outer, output, family));
    return family.top;
  }

  private run(statements: Statement[], scope: Scope, output: Output): Jump {
    for (const statement of statements) {
      this.shared.work.step();
      const jump = placedAt(this.anchor ?? statement, () => this.execute(statement, scope, output));
      if (jump) return jump;
    }
    return undefined;
  }

  private execute(node: Statement, scope: Scope, output: Output): Jump {
    const evaluate = (expression: Expression) => this.evaluator.evaluate(expression, scope);
    switch (node.kind) {
      case 'break':
      case 'continue':
        return node.kind;
      case 'if':
        return this.run(isTrue(evaluate(node.condition)) ? node.body : node.otherwise, scope, output);
      case 'for':
        return this.loop(node, evaluate(node.items), 0, scope, output);
      case 'with': {
        const inner = new Scope(scope);
        for (const [target, value] of node.bindings) this.assign(target, evaluate(value), inner);
        return this.run(node.body, inner, output);
      }
      case 'text':
        this.copy(node, output);
        break;
      case 'print':
        this.shared.returned = undefined;
        this.print(evaluate(node.value), node.value, node, output);
        break;
      case 'call':
        this.print(this.evaluator.call(node.call, scope, this.macro(node.caller, scope)), node.call, node, output);
        break;
      case 'do':
        evaluate(node.value);
        break;
      case 'set':
        this.shared.markup.noteAssigned(node.target, node.value);
        this.assign(node.target, evaluate(node.value), scope);
        break;
      case 'capture':
        this.capture(node, scope, output);
        break;
      case 'macro':
        scope.names.set(node.macro.name, this.macro(node.macro, scope));
        break;
      case 'block':
        if (!this.parent) this.block(node.name, node.isScoped ? scope : this.family.top, 0, output);
        break;
      case 'import':
        this.import(node, scope);
        break;
      case 'extends':
      case 'include':
        this.include(node, scope, output);
    }
    return undefined;
  }

  /** Jinja writes every line ending of a template as a line feed. */
  private copy(range: Range, output: Output): void {
    for (const { 0: text, index } of this.evaluator.written(range).matchAll(/[^\r]+|\r(?!\n)/g)) {
      if (this.anchor) output.include(text.replace('\r', '\n'), this.anchor);
      else output.copy(text.replace('\r', '\n'), range.start + index);
    }
  }

  private print(value: Value, source: Expression, tag: Range, output: Output): void {
    const { returned, gaps, markup, setup } = this.shared;
    const [written, place] = [this.evaluator.written(source), this.anchor ?? tag];
    if (source.kind === 'call' && returned && returned.text === value) output.append(returned);
    else if (value instanceof Gap) output.print(gaps.placeholder(value, written), place);
    else output.print(setup.escapesHtml ? markup.autoescaped(str(value), source, written) : str(value), place);
  }

  private captured(write: (output: Output) => void): string {
    const output = new Output();
    this.shared.work.nested(() => write(output));
    if (this.shared.setup.escapesHtml) this.shared.markup.noteRendered(output.text);
    this.shared.returned = this.anchor ? undefined : output;
    return output.text;
  }

  private capture(node: Statement & { kind: 'capture' }, scope: Scope, output: Output): void {
    const text = this.captured((own) => this.run(node.body, new Scope(scope), own));
    const value = node.filters.reduce<Value>((operand, filter) => this.evaluator.filter(filter, operand, scope), text);
    if (value instanceof Gap) this.shared.gaps.note(value);
    if (node.target) this.shared.markup.noteAssigned(node.target);
    if (node.target) this.assign(node.target, value, scope);
    else output.print(str(value), this.anchor ?? node);
  }

  private assign(target: Expression, value: Value, scope: Scope): void {
    if (target.kind === 'name') scope.assign(target.name, value);
    else if (target.kind === 'attribute') {
      const holder = this.evaluator.evaluate(target.holder, scope);
      if (holder instanceof Instance && holder.type === 'Namespace') holder.attributes.set(target.name, value);
      else if (!(holder instanceof Gap)) throw wrongType(holder, 'Namespace');
    } else if (target.kind === 'tuple') {
      const { length } = target.items;
      const items = value instanceof Gap ? target.items.map(() => value) : itemsOf(value);
      if (items.length !== length)
        throw new TemplateError(
          `This names ${length} values, and gets ${items.length}`,
          `这里需要 ${length} 个值，得到的却是 ${items.length} 个`,
        );
      target.items.forEach((item, index) => this.assign(item, items[index], scope));
    }
  }

  private loop(node: Loop, value: Value, depth: number, scope: Scope, output: Output): Jump {
    const scopeOf = (item: Value) => {
      const inner = new Scope(scope);
      this.shared.work.step();
      this.assign(node.target, item, inner);
      return inner;
    };
    const { condition } = node;
    const all = itemsOf(this.shared.work.handle(value));
    const items = condition ? all.filter((item) => isTrue(this.evaluator.evaluate(condition, scopeOf(item)))) : all;
    const recurse: Call = ([inner]) => this.captured((own) => this.loop(node, inner, depth + 1, scope, own));
    const loopAt = loopVariables(items, depth, node.isRecursive ? recurse : undefined);
    const size = sizeOf(value);
    // Only a turn that reaches the end of the body keeps `else` from running.
    let hasFinishedTurn = false;
    for (const [index, item] of output.turns(items.entries())) {
      const inner = scopeOf(item);
      inner.names.set('loop', loopAt(index));
      const jump = this.run(node.body, inner, output);
      if (jump === 'break') break;
      hasFinishedTurn ||= !jump;
      if (sizeOf(value) !== size)
        throw new CannotRender('a loop changes what it loops over', '循环修改了它正在遍历的内容');
    }
    return hasFinishedTurn ? undefined : this.run(node.otherwise, new Scope(scope), output);
  }

  private macro(macro: Macro, scope: Scope): Instance {
    const evaluate = (fallback: Expression, inner: Scope) => this.evaluator.evaluate(fallback, inner);
    return callable((...given) => {
      const inner = scopeOfCall(macro, given, scope, this.program.source, evaluate);
      return this.captured((output) => this.run(macro.body, inner, output));
    }, 'macro');
  }

  private block(name: string, scope: Scope, level: number, output: Output): void {
    const version = this.family.blocks.get(name)?.[level];
    if (!version) throw new TemplateError(`No parent has the block "${name}"`, `父模板中没有块“${name}”`);
    version.owner.run(
      version.body,
      new Scope(scope, new Map([['super', this.blockCall(name, scope, level + 1)]])),
      output,
    );
  }

  private blockCall(name: string, scope: Scope, level: number): Instance {
    return callable(() => this.captured((output) => this.block(name, scope, level, output)), 'macro');
  }

  private include(node: Statement & { kind: 'include' | 'extends' }, scope: Scope, output: Output): void {
    const file = this.load(node.file, node, scope);
    if (file instanceof Gap) {
      const isOptional = node.kind === 'include' && node.isOptional;
      if (!isOptional)
        output.print(
          this.shared.gaps.placeholder(file, `${node.kind} ${this.evaluator.written(node.file)}`),
          this.anchor ?? node,
        );
    } else if (node.kind === 'extends') this.parent = file;
    else this.shared.work.nested(() => file.renderFile(node.withContext ? scope : GLOBALS, output));
  }

  private import(node: Range & Import, scope: Scope): void {
    const file = this.load(node.file, node, scope);
    const exports =
      file instanceof Gap
        ? file
        : this.shared.work.nested(() => file.renderFile(node.withContext ? scope : GLOBALS, new Output()).names);
    for (const [alias, name] of node.names)
      scope.names.set(
        alias,
        exports instanceof Gap ? exports : name === undefined ? new Instance('module', exports) : exports.get(name),
      );
  }

  /** Of a list of names, the first that is there. */
  private load(written: Expression, tag: Range, scope: Scope): Interpreter | Gap {
    const value = this.evaluator.evaluate(written, scope);
    if (value instanceof Gap) return value;
    const names = (Array.isArray(value) ? value : [value]).map(str);
    for (const name of names) {
      const program = this.parsed(name);
      if (program) return new Interpreter(program, this.shared, this.anchor ?? tag);
    }
    return new Gap('host', names.join(', '));
  }

  private parsed(name: string): Program | undefined {
    const { programs, read, work, setup } = this.shared;
    if (programs.has(name)) return programs.get(name);
    const source = work.handle(read?.(name));
    try {
      return programs.set(name, source === undefined ? undefined : parseProgram(source, setup)).get(name);
    } catch (error) {
      if (!(error instanceof TemplateProblem)) throw error;
      throw error.inFile(name, source ?? '');
    }
  }
}
