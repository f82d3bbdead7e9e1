// What a template takes from its values, read without running it.
import { Shape } from '../shape';
import type { Surroundings } from '../template';
import { parseProgram } from './parser';
import { GLOBALS } from './scope';
import type { Expression, Macro, Program, Statement } from './syntax';

const KEEPING_ITEMS = /^(?:sort|reverse|unique|list|select|reject|selectattr|rejectattr)$/;
const READING_ITEMS = /^(?:join|map|sum|min|max|first|last|groupby|batch|slice|random)$/;
const NUMERIC = /^(?:round|abs|int|float|filesizeformat|sum|min|max|format|even|odd|divisibleby)$/;

export class Usage {
  private locals = new Map<string, Shape>();
  /** What each macro does with its parameters is read where it is first called. */
  private readonly macros = new Map<string, Macro>();

  private readonly included = new Set<string>();

  constructor(
    private program: Program,
    private readonly read: Surroundings['read'],
    readonly root = new Shape(),
  ) {
    this.walk(program.body);
  }

  private include(file: Expression): void {
    this.use(file);
    const name = exampleOf(file);
    const source = typeof name === 'string' && !this.included.has(name) ? this.read?.(name) : undefined;
    if (source === undefined) return;
    this.included.add(String(name));
    const { program } = this;
    this.program = parseProgram(source);
    this.walk(this.program.body);
    this.program = program;
  }

  private walk(statements: Statement[]): void {
    for (const node of statements) {
      if (node.kind === 'print' || node.kind === 'do') this.use(node.value);
      else if (node.kind === 'set') this.bind(node.target, this.shapeOf(node.value));
      else if (node.kind === 'macro') this.macros.set(node.macro.name, node.macro);
      else if (node.kind === 'import') for (const [alias] of node.names) this.locals.set(alias, new Shape());
      else if (node.kind === 'include' || node.kind === 'extends') this.include(node.file);
      else if (node.kind === 'block') this.walk(this.program.blocks.get(node.name) ?? []);
      else if (node.kind === 'call') this.enter(node.caller, [this.shapeOf(node.call)]);
      else if (node.kind === 'if') {
        this.shapeOf(node.condition).tested();
        this.walk([...node.body, ...node.otherwise]);
      } else if (node.kind === 'capture') {
        this.walk(node.body);
        if (node.target) this.bind(node.target, new Shape());
      } else if (node.kind === 'with')
        this.scoped(() => {
          for (const [target, value] of node.bindings) this.bind(target, this.shapeOf(value));
          this.walk(node.body);
        });
      else if (node.kind === 'for')
        this.scoped(() => {
          this.bind(node.target, this.shapeOf(node.items).item());
          this.locals.set('loop', new Shape());
          if (node.condition) this.shapeOf(node.condition).tested();
          this.walk([...node.body, ...node.otherwise]);
        });
    }
  }

  private scoped(read: () => void): void {
    const { locals } = this;
    this.locals = new Map(locals);
    read();
    this.locals = locals;
  }

  private enter({ parameters, body }: Macro, given: Shape[]): void {
    this.scoped(() => {
      parameters.forEach(([name], index) => this.locals.set(name, given[index] ?? new Shape()));
      for (const name of ['varargs', 'kwargs']) this.locals.set(name, new Shape());
      this.walk(body);
    });
  }

  /** Of a pair, the second is the value. */
  private bind(target: Expression, shape: Shape): void {
    if (target.kind === 'name') this.locals.set(target.name, shape);
    if (target.kind === 'tuple')
      target.items.forEach((item, index) => this.bind(item, index === 1 ? shape : new Shape()));
  }

  private use(node: Expression | undefined, example?: string | number): void {
    if (node?.kind === 'tuple' || node?.kind === 'list') for (const item of node.items) this.use(item, example);
    else if (node) this.shapeOf(node).used(example);
  }

  private shapeOf(node: Expression): Shape {
    switch (node.kind) {
      case 'name':
        return (
          this.locals.get(node.name) ??
          (GLOBALS.holding(node.name) || node.name === 'self' ? new Shape() : this.root.field(node.name))
        );
      case 'attribute':
        return this.shapeOf(node.holder).field(node.name);
      case 'item': {
        const key = exampleOf(node.key);
        this.use(node.key);
        return typeof key === 'string'
          ? this.shapeOf(node.holder).field(key)
          : this.shapeOf(node.holder).item(node.key.kind === 'name');
      }
      case 'slice':
        return this.shapeOf(node.holder);
      case 'call':
        return this.call(node);
      case 'filter':
      case 'test':
        return this.filtered(node);
      case 'unary':
        if (node.operator === 'not') this.shapeOf(node.operand).tested();
        else this.use(node.operand, 2);
        break;
      case 'binary':
        // In `a or {}`, it is `a` that is meant.
        if (node.operator === 'or' && (node.right.kind === 'dict' || node.right.kind === 'list'))
          return this.shapeOf(node.left);
        this.binary(node);
        break;
      case 'comparison': {
        const sides = [node.left, ...node.chain.map(([, right]) => right)];
        const isOrdered = node.chain.some(([operator]) => /[<>]/.test(operator));
        const example = sides.map(exampleOf).find((one) => one !== undefined) ?? (isOrdered ? 2 : undefined);
        for (const side of sides) this.use(side, example);
        break;
      }
      case 'choice':
        this.shapeOf(node.condition).tested();
        for (const branch of [node.chosen, node.otherwise]) this.use(branch);
        break;
      case 'dict':
        for (const part of node.entries.flat()) this.use(part);
        break;
      case 'list':
      case 'tuple':
        this.use(node);
    }
    return new Shape();
  }

  private binary(node: Expression & { kind: 'binary' }): void {
    const { operator, left, right } = node;
    const sides = operator === '+' ? termsOf(node) : [left, right];
    const texts = sides.map(exampleOf).filter((example) => typeof example === 'string');
    const isText =
      operator === '~' || (operator === '+' && texts.length > 0) || (operator === '%' && texts[0]?.includes('%s'));
    for (const side of sides) {
      if (operator === 'and' || (operator === 'or' && texts.length === 0)) this.shapeOf(side).tested();
      else this.use(side, isText || operator === 'or' ? undefined : 2);
    }
  }

  private call({ callee, given }: Expression & { kind: 'call' }): Shape {
    const shapes = given.map(({ value }) => this.shapeOf(value));
    const macro = callee.kind === 'name' ? this.macros.get(callee.name) : undefined;
    if (macro && this.macros.delete(macro.name)) this.enter(macro, shapes);
    const name = 'name' in callee ? callee.name : '';
    if (name === 'range' || name === 'format') for (const shape of shapes) shape.used(2);
    if (name === 'join') shapes[0]?.item();
    if (callee.kind !== 'attribute') return new Shape();
    const holder = this.shapeOf(callee.holder);
    const key = given[0] && exampleOf(given[0].value);
    if (name === 'get' && typeof key === 'string') return holder.field(key);
    if (/^(?:items|keys|values)$/.test(name)) holder.item(true);
    else holder.used();
    return /^(?:items|values)$/.test(name) ? holder : new Shape();
  }

  private filtered({ kind, operand, filter: { name, given } }: Expression & { kind: 'filter' | 'test' }): Shape {
    const shape = this.shapeOf(operand);
    const example = NUMERIC.test(name) ? 2 : undefined;
    for (const { value } of given) this.use(value, example);
    if (kind === 'filter' && (KEEPING_ITEMS.test(name) || READING_ITEMS.test(name))) {
      const path = given.find((one, index) => one.name === 'attribute' || (index === 0 && /attr$|groupby/.test(name)));
      const item = path ? shape.item().field(String(exampleOf(path.value))) : shape.item();
      if (example) item.used(example);
      if (name === 'map') return Shape.listOf(item);
      // What a test such as select("gt", 100) compares with.
      const last = given.at(-1);
      if (/^(?:select|reject)/.test(name) && last && given.length > (path ? 2 : 1)) item.used(exampleOf(last.value));
      return KEEPING_ITEMS.test(name) ? shape : /^(?:first|last)$/.test(name) ? item : new Shape();
    }
    if (name === 'dictsort' || name === 'items') shape.item(true);
    else shape.used(example);
    return /^(?:dictsort|items|default|d)$/.test(name) ? shape : new Shape();
  }
}

const termsOf = (node: Expression): Expression[] =>
  node.kind === 'binary' && node.operator === '+' ? [...termsOf(node.left), ...termsOf(node.right)] : [node];

function exampleOf(node: Expression): string | number | undefined {
  if (node.kind === 'list' || node.kind === 'tuple') return node.items[0] && exampleOf(node.items[0]);
  if (node.kind !== 'constant' || node.value === null || typeof node.value === 'boolean') return undefined;
  return typeof node.value === 'string' ? node.value : Number(node.value);
}
