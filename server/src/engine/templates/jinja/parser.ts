import type { Range } from '../../types';
import { neverClosed, notImitated, nothingOpen, TemplateError } from '../errors';
import type { Setup } from '../template';
import { ExpressionParser } from './expression-parser';
import { scan } from './lexer';
import type { Expression, Filter, Import, Macro, Program, Statement } from './syntax';

/** A statement's tag, read as far as its keyword. */
interface Tag {
  keyword: string;
  range: Range;
  parser: ExpressionParser;
}

/** Tags of extensions and of related engines that have no closing tag to tell them from a slip. */
const FOREIGN_TAGS = /^(?:debug|load|url|now|static|csrf_token|assign|render|echo|cycle|return)$/;

export const parseProgram = (source: string, setup: Setup = {}): Program => new Parser(source, setup).parse();

class Parser {
  private readonly program: Program;
  private readonly pieces: ReturnType<typeof scan>;
  private inLoop = false;
  /** Unlike `inLoop`, it counts a loop's `else` and the macros in it. */
  private openLoops = 0;

  constructor(source: string, setup: Setup) {
    this.program = { source, body: [], blocks: new Map(), filters: [] };
    this.pieces = scan(source, setup);
  }

  parse(): Program {
    const [body, stop] = this.statements();
    if (stop) throw nothingOpen(`{% ${stop.keyword} %}`, stop.range);
    return { ...this.program, body };
  }

  /** Up to the end, or to a tag that continues or closes a block. */
  private statements(): [Statement[], Tag?] {
    const body: Statement[] = [];
    for (let piece; (piece = this.pieces.next().value);) {
      const range = { start: piece.start, end: piece.end };
      if (piece.kind === 'text') {
        body.push(piece);
        continue;
      }
      const parser = new ExpressionParser(piece.tokens, this.program.filters);
      if (piece.kind === 'print') body.push({ ...range, kind: 'print', value: parser.tuple() });
      else {
        const tag = { keyword: parser.name(), range, parser };
        if (/^(?:end|else$|elif$)/.test(tag.keyword)) return [body, tag];
        body.push(this.statement(tag));
      }
      parser.finish();
    }
    return [body];
  }

  /** The content of the block that `tag` opens or continues, and the tag that stopped it. */
  private part(tag: Tag, opener: Tag, ...continuing: string[]): [Statement[], Tag] {
    tag.parser.tokens.skip(':');
    tag.parser.finish();
    const closer = `end${opener.keyword}`;
    const [body, stop] = this.statements();
    if (!stop) throw neverClosed(`{% ${opener.keyword} %}`, `{% ${closer} %}`, opener.range);
    if (stop.keyword !== closer && !continuing.includes(stop.keyword))
      throw new TemplateError(
        `"{% ${stop.keyword} %}" does not fit the open "{% ${opener.keyword} %}", which needs "{% ${closer} %}"`,
        `“{% ${stop.keyword} %}”与前面的“{% ${opener.keyword} %}”不匹配，应先写“{% ${closer} %}”`,
        stop.range,
      );
    if (stop.keyword === closer && closer !== 'endblock') stop.parser.finish();
    return [body, stop];
  }

  private body(tag: Tag, opener = tag): Statement[] {
    return this.part(tag, opener)[0];
  }

  private statement(tag: Tag): Statement {
    const { keyword: kind, range, parser } = tag;
    const { tokens } = parser;
    switch (kind) {
      case 'if':
        return this.condition(tag, tag);
      case 'for':
        return this.loop(tag);
      case 'set': {
        const target = parser.target({ reservesLoop: this.openLoops > 0 });
        if (tokens.skip('=')) return { ...range, kind, target, value: parser.tuple() };
        return { ...range, kind: 'capture', target, filters: filterChain(parser, []), body: this.body(tag) };
      }
      case 'filter':
        return { ...range, kind: 'capture', filters: filterChain(parser, [parser.filter()]), body: this.body(tag) };
      case 'with':
        return { ...range, kind, bindings: bindings(parser), body: this.body(tag) };
      case 'autoescape':
        if (!tokens.skip('false') && !tokens.skip('False')) throw notImitated('{% autoescape %}', range);
        return { ...range, kind: 'with', bindings: [], body: this.body(tag) };
      case 'macro':
        return {
          ...range,
          kind,
          macro: { name: parser.name(), parameters: parameters(parser), body: this.detached(tag) },
        };
      case 'call':
        return this.call(tag);
      case 'block':
        return this.block(tag);
      case 'include':
        return {
          ...range,
          kind,
          file: parser.expression(),
          isOptional: tokens.skip('ignore', 'missing'),
          withContext: context(parser) ?? true,
        };
      case 'import':
      case 'from':
        return { ...range, ...imports(tag) };
      case 'extends':
        return { ...range, kind, file: parser.expression() };
      case 'print':
      case 'do':
        return { ...range, kind, value: parser.tuple() };
      case 'break':
      case 'continue':
        if (this.inLoop) return { ...range, kind };
        throw new TemplateError(`"${kind}" must stand inside "for"`, `“${kind}”只能用在“for”里`, range);
    }
    const isClosed = new RegExp(`\\{%[-+]?\\s*end${kind}\\b`).test(this.program.source);
    if (isClosed || FOREIGN_TAGS.test(kind)) throw notImitated(`{% ${kind} %}`, range);
    throw kind.startsWith('els')
      ? useElif(kind, range)
      : new TemplateError(`Jinja has no tag "${kind}"`, `Jinja 没有“${kind}”标签`, range);
  }

  private condition(tag: Tag, opener: Tag): Statement {
    const condition = tag.parser.tuple(() => tag.parser.unconditional());
    const [body, stop] = this.part(tag, opener, 'elif', 'else');
    if (stop.keyword === 'else' && stop.parser.tokens.skip('if')) throw useElif('else if', stop.range);
    const otherwise =
      stop.keyword === 'elif' ? [this.condition(stop, opener)] : stop.keyword === 'else' ? this.body(stop, opener) : [];
    return { ...tag.range, kind: 'if', condition, body, otherwise };
  }

  private loop(tag: Tag): Statement {
    const { parser, range } = tag;
    this.openLoops++;
    const target = parser.target({ reservesLoop: true });
    parser.expect('in');
    const items = parser.tuple(() => parser.unconditional());
    const condition = parser.tokens.skip('if') ? parser.expression() : undefined;
    const isRecursive = parser.tokens.skip('recursive');
    const [body, stop] = this.within(true, () => this.part(tag, tag, 'else'));
    const otherwise = stop.keyword === 'else' ? this.body(stop, tag) : [];
    this.openLoops--;
    return { ...range, kind: 'for', target, items, condition, isRecursive, body, otherwise };
  }

  private call(tag: Tag): Statement {
    const { parser, range } = tag;
    const own = parser.tokens.peek().text === '(' ? parameters(parser) : [];
    const call = parser.expression();
    if (call.kind !== 'call') throw new TemplateError('"call" needs a call of a macro', '“call”后面必须是宏调用', call);
    return { ...range, kind: 'call', call, caller: { name: 'caller', parameters: own, body: this.detached(tag) } };
  }

  private block(tag: Tag): Statement {
    const { parser, range } = tag;
    const name = parser.name();
    const isScoped = parser.tokens.skip('scoped');
    parser.tokens.skip('required');
    const [body, stop] = this.within(false, () => this.part(tag, tag));
    stop.parser.tokens.skip(name);
    stop.parser.finish();
    if (this.program.blocks.has(name))
      throw new TemplateError(`The block "${name}" is defined twice`, `块“${name}”被定义了两次`, range);
    this.program.blocks.set(name, body);
    return { ...range, kind: 'block', name, isScoped };
  }

  /** A body that runs elsewhere, and so is in no loop. */
  private detached(tag: Tag): Statement[] {
    return this.within(false, () => this.body(tag));
  }

  private within<T>(inLoop: boolean, read: () => T): T {
    const outer = this.inLoop;
    this.inLoop = inLoop;
    const result = read();
    this.inLoop = outer;
    return result;
  }
}

const useElif = (written: string, range: Range) =>
  new TemplateError(`Jinja writes "elif", not "${written}"`, `Jinja 中应写“elif”，而不是“${written}”`, range);

function filterChain(parser: ExpressionParser, filters: Filter[]): Filter[] {
  while (parser.tokens.skip('|')) filters.push(parser.filter());
  return filters;
}

function bindings(parser: ExpressionParser): [Expression, Expression][] {
  const pairs: [Expression, Expression][] = [];
  while (!parser.tokens.isDone) {
    if (pairs.length > 0) parser.expect(',');
    const target = parser.target();
    parser.expect('=');
    pairs.push([target, parser.expression()]);
  }
  return pairs;
}

function parameters(parser: ExpressionParser): Macro['parameters'] {
  parser.expect('(');
  return parser.listed(')', () => [parser.name(), parser.tokens.skip('=') ? parser.expression() : undefined]);
}

const context = ({ tokens }: ExpressionParser): boolean | undefined =>
  tokens.skip('with', 'context') || (tokens.skip('without', 'context') ? false : undefined);

function imports({ keyword, parser }: Tag): Import {
  const file = parser.expression();
  const names: Import['names'] = [];
  parser.expect(keyword === 'from' ? 'import' : 'as');
  do {
    const name = parser.name();
    names.push(keyword === 'from' ? [parser.tokens.skip('as') ? parser.name() : name, name] : [name]);
  } while (keyword === 'from' && parser.tokens.skip(','));
  return { kind: 'import', file, names, withContext: context(parser) ?? false };
}
