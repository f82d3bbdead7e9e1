// What a template takes from its data, read without running it.
import { Shape } from '../shape';
import type { Block, Command, Node, Operand, Pipeline, Program } from './syntax';

interface Scope {
  dot: Shape;
  variables: Map<string, Shape>;
}

const SOME_TIME = '2025-01-15T09:30:00Z';
const LONG_TEXT = 'abcdefghijklmnopqrstuvwxyz';
const COMPARING = /^(?:eq|ne|lt|le|gt|ge|add|sub|mul|div|mod)$/;
const TAKING_LISTS = /^(?:join|first|last)$/;

export class Usage {
  /** The blocks that some other calls, and among them those that get only a part of the data. */
  private readonly called = new Set<string>();
  private readonly partial = new Set<string>();
  private readonly visited = new Map<string, Set<Shape>>();
  private readonly open = new Set<string>();

  constructor(
    private readonly program: Program,
    private readonly blocks: Map<string, Block>,
    readonly root: Shape,
  ) {
    this.walk(program.body, { dot: this.root, variables: new Map([['$', this.root]]) });
    // Callers mostly come last, and a block that gets a part of the data must not be read as if it got the whole.
    for (const name of [...program.definitions.keys()].reverse())
      if (!this.visited.has(name)) this.enter(name, this.root);
  }

  /** The blocks that take the whole data, the likeliest to be the message first. */
  definitions(): string[] {
    const { body, definitions } = this.program;
    const score = (name: string) =>
      -8 * Number(name.startsWith('_')) -
      4 * Number(/title|subject|url|link$|html|email/i.test(name)) -
      2 * Number(this.called.has(name)) +
      Number(/content|message|text|body|markdown/i.test(name));
    const names = [...definitions.keys()].filter((name) => !this.partial.has(name));
    names.reverse().sort((a, b) => score(b) - score(a));
    // Text between blocks is only a remark, unless the file has tags of its own too.
    return names.length > 0 && body.some(({ kind }) => kind !== 'text') ? ['', ...names] : names;
  }

  private enter(name: string, dot: Shape): void {
    const seen = this.visited.get(name) ?? new Set();
    // A few callers say enough, and a chain of blocks that each call the next twice would take for ever.
    if (this.open.has(name) || seen.has(dot) || seen.size > 3) return;
    this.visited.set(name, seen.add(dot));
    this.open.add(name);
    this.walk(this.blocks.get(name)?.nodes ?? [], { dot, variables: new Map([['$', dot]]) });
    this.open.delete(name);
  }

  private walk(nodes: Node[], scope: Scope): void {
    for (const node of nodes) {
      if (!('pipeline' in node)) continue;
      const value = node.pipeline ? this.pipeline(node.pipeline, scope) : new Shape();
      if (node.kind === 'template') {
        this.called.add(node.name);
        if (node.pipeline && value !== this.root) this.partial.add(node.name);
        this.enter(node.name, value);
      } else if (node.kind === 'print') value.used();
      else {
        const { variables } = node.pipeline;
        const dot = node.kind === 'range' ? value.item(/^\$(?:k|key|name)$/.test(variables.at(-2) ?? '')) : value;
        if (node.kind === 'range')
          variables.forEach((name, index) =>
            scope.variables.set(name, index === variables.length - 1 ? dot : new Shape()),
          );
        value.tested();
        this.walk(node.body, node.kind === 'if' ? scope : { ...scope, dot });
        this.walk(node.otherwise, scope);
      }
    }
  }

  private pipeline({ commands, variables }: Pipeline, scope: Scope): Shape {
    const [value = new Shape()] = commands.reduce<Shape[]>(
      (piped, command) => [this.command(command, piped, scope)],
      [],
    );
    for (const name of variables) scope.variables.set(name, value);
    return value;
  }

  private command([head, ...written]: Command, piped: Shape[], scope: Scope): Shape {
    const values = [...written.map((operand) => this.operand(operand, scope)), ...piped];
    if (head.kind !== 'function') {
      if (values.length === 0) return this.operand(head, scope);
      // The last name is a method, and no value.
      this.operand({ ...head, fields: head.fields.slice(0, -1) }, scope).used(
        head.fields.at(-1) === 'Format' ? SOME_TIME : undefined,
      );
      return new Shape();
    }
    const constants = written.map((operand) => (operand.kind === 'constant' ? operand.value : null));
    const [holder = new Shape()] = values;
    if (head.name === 'index')
      return constants
        .slice(1)
        .reduce((shape, key) => (typeof key === 'string' ? shape.field(key) : shape.item(key === null)), holder);
    if (head.name === 'printf')
      String(constants[0])
        .match(/%[^a-z%]*[a-z]/gi)
        ?.forEach((verb, index) => values[index + 1]?.used({ d: 2, f: 2.5 }[verb.slice(-1)]));

    if (/^(?:GetCSTtime|GetTimeDuration|TimeFormat)$/.test(head.name))
      for (const value of values) value.used(SOME_TIME);
    if (head.name === 'slice') {
      if (values.length > 2) holder.used(LONG_TEXT);
      return holder;
    }
    if (TAKING_LISTS.test(head.name)) return (values.at(-1) ?? holder).item();
    const constant = COMPARING.test(head.name) ? constants.find((value) => value !== null) : undefined;
    // Half keeps a float a float in the sample file.
    const example =
      typeof constant === 'bigint'
        ? Number(constant)
        : typeof constant === 'number'
          ? Math.floor(constant) + 0.5
          : constant;
    for (const value of values) {
      if (/^(?:and|or|not)$/.test(head.name) || typeof example === 'boolean') value.tested();
      else value.used(example ?? undefined);
    }
    return new Shape();
  }

  private operand(operand: Operand, scope: Scope): Shape {
    let base = operand.kind === 'dot' ? scope.dot : new Shape();
    if (operand.kind === 'group') base = this.pipeline(operand.pipeline, scope);
    if (operand.kind === 'variable') base = scope.variables.get(operand.name) ?? this.root.field(operand.name);
    return operand.fields.reduce((shape, name) => shape.field(name), base);
  }
}
