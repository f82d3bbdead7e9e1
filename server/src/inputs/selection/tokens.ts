// Just enough of the syntax that programming languages share to find their strings.
import type { Range } from '../../engine/service';

export interface Quoting {
  closer: string;
  raw: boolean;
  /** Whether the quote is written twice to stand for itself. */
  doubled: boolean;
  /** What opens an expression inside the string. A brace closes it. */
  hole?: string;
  /** Whether the language or the program takes the string's indent away. */
  isDedented?: boolean;
}

interface Quoted extends Range {
  quoting: Quoting;
  body: Range;
}

export interface Literal extends Quoted {
  type: 'literal';
  /** The tokens between the same brackets, this one among them. */
  siblings: Token[];
  isBracketed: boolean;
}

/** A pair of brackets is one token, with all that is between them. */
export type Token = Literal | (Range & { type: 'word' | 'brackets' | 'sign' });

const OPENER = /([rbfuRBFU]{1,2}|@\$?|\$@?)?((?<=r)#*)?("""|'''|["'`])/y;
const WORD_OR_SIGN = /([\p{L}\p{N}_$]+)|\?\.|->|::|\.\.|\+\+|[+.]=|\S/uy;
const SPACE = /(?:\s|\\\r?\n)*/y;
const SLASH_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/y;
/** A pattern may hold a quote. It is told from a division by what stands before it. */
const SCRIPT_COMMENT_OR_PATTERN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|(?<=[(,=:] ?)\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\//y;
const HASH_COMMENT = /#.*/y;
const DASH_COMMENT = /--.*/y;

const SCRIPT = /^(?:java|type)script/;
const HASH_COMMENTS = new Set(['python', 'ruby', 'shellscript', 'powershell', 'perl', 'r', 'toml', 'elixir']);
const RAW_SINGLE_QUOTES = new Set(['yaml', 'toml', 'shellscript', 'powershell', 'php', 'ruby', 'sql']);
/** Elsewhere, a quote that its line does not close is an apostrophe. */
const MULTILINE_QUOTES = new Set(['shellscript', 'powershell', 'php', 'ruby', 'perl', 'sql', 'r', 'plaintext']);
/** Their text blocks lose their indent. */
const DEDENTING = new Set(['java', 'swift', 'csharp', 'elixir', 'julia']);
const MAX_HOLE_LENGTH = 2_000;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function commentOf(language: string): RegExp {
  if (HASH_COMMENTS.has(language)) return HASH_COMMENT;
  if (language === 'lua' || language === 'sql') return DASH_COMMENT;
  return SCRIPT.test(language) ? SCRIPT_COMMENT_OR_PATTERN : SLASH_COMMENT;
}

/** Every string of a program, in order. */
export function literalsIn(source: string, language: string): Literal[] {
  const comment = commentOf(language);
  const literals: Literal[] = [];
  const open: { brackets: Token; outer: Token[] }[] = [];
  let siblings: Token[] = [];
  for (let end = 0; end < source.length;) {
    const start = end + (matchAt(SPACE, source, end)?.[0].length ?? 0);
    end = start + (matchAt(comment, source, start)?.[0].length ?? 0);
    if (end > start) continue;
    const quoted = quotedAt(source, start, language);
    if (quoted) {
      const literal: Literal = { type: 'literal', ...quoted, siblings, isBracketed: open.length > 0 };
      literals.push(literal);
      siblings.push(literal);
      end = literal.end;
      continue;
    }
    const [text = '', word] = matchAt(WORD_OR_SIGN, source, start) ?? [];
    end = start + text.length;
    const closed = /^[)\]}]/.test(text) ? open.pop() : undefined;
    if (closed) {
      closed.brackets.end = end;
      siblings = closed.outer;
    } else if (/^[([{]/.test(text)) {
      const brackets: Token = { type: 'brackets', start, end };
      siblings.push(brackets);
      open.push({ brackets, outer: siblings });
      siblings = [];
    } else if (text) siblings.push({ type: word ? 'word' : 'sign', start, end });
  }
  return literals;
}

export function quotingOf(quote: string, language: string, prefix = '', hashes = ''): Quoting {
  const verbatim = prefix.includes('@') && language === 'csharp';
  const single = quote.startsWith("'") && RAW_SINGLE_QUOTES.has(language);
  const raw = /r/i.test(prefix) || verbatim || single || (quote === '`' && language === 'go');
  const quoting = { closer: quote + hashes, raw, doubled: quote.length === 1 && (verbatim || single) };
  if (/f/i.test(prefix) || (prefix.includes('$') && language === 'csharp')) return { ...quoting, hole: '{' };
  if (raw) return quoting;
  if (quote === '`' || language === 'kotlin') return { ...quoting, hole: '${' };
  return language === 'ruby' ? { ...quoting, hole: '#{' } : quoting;
}

/** Python keeps the indent, unless the string or its name goes through `dedent` or `cleandoc`. */
function isDedented(source: string, { start, end }: Range, language: string): boolean {
  if (DEDENTING.has(language) || /^\s*\.(?:trim|strip)Indent\b/.test(source.slice(end, end + 40))) return true;
  const before = source.slice(Math.max(0, start - 120), start);
  const name = /(\w+)\s*(?::\s*\w+\s*)?=\s*$/.exec(before)?.[1];
  const call = String.raw`\b(?:dedent|cleandoc)\(\s*`;
  return (
    new RegExp(`${call}$`).test(before) ||
    (name !== undefined && new RegExp(`${call}(?:\\w+\\.)?${name}\\b`).test(source))
  );
}

function quotedAt(source: string, start: number, language: string): Quoted | undefined {
  const [opener, prefix, hashes, quote] = matchAt(OPENER, source, start) ?? [];
  if (!opener || !quote) return undefined;
  const quoting = quotingOf(quote, language, prefix, hashes);
  const { closer, raw, doubled } = quoting;
  const spansLines =
    !/^["']$/.test(quote) || doubled || MULTILINE_QUOTES.has(language) || (language === 'rust' && quote === '"');
  // Python's raw strings keep a backslash, yet the quote after one does not close them.
  const skipsEscapes = !raw || language === 'python';
  for (let offset = start + opener.length; offset < source.length;) {
    if (skipsEscapes && source[offset] === '\\') offset += source.startsWith('\r\n', offset + 1) ? 3 : 2;
    else if (doubled && source.startsWith(closer + closer, offset)) offset += 2;
    else if (quoting.hole === '{' && source.startsWith('{{', offset)) offset += 2;
    else if (source.startsWith(closer, offset)) {
      const body = { start: start + opener.length, end: offset };
      const range = { start, end: offset + closer.length };
      return {
        ...range,
        quoting: { ...quoting, isDedented: quote.length === 3 && isDedented(source, range, language) },
        body,
      };
    } else if (source[offset] === '\n' && !spansLines) break;
    else offset = holeEnd(source, offset, quoting) ?? offset + 1;
  }
  return undefined;
}

/** The end of the expression that opens at `start` inside a string, if one does. */
export function holeEnd(source: string, start: number, { hole }: Quoting): number | undefined {
  if (!hole || !source.startsWith(hole, start)) return undefined;
  let depth = 0;
  for (const { 0: brace, index } of source.slice(start, start + MAX_HOLE_LENGTH).matchAll(/[{}]/g)) {
    depth += brace === '{' ? 1 : -1;
    if (depth === 0) return start + index + 1;
  }
  return undefined;
}
