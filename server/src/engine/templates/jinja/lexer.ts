import { isBlank, lineStart } from '../../text/lines';
import type { Range } from '../../types';
import { neverClosed, notImitated, unexpected, wrongCloser } from '../errors';
import type { Setup } from '../template';
import { Cursor, tokenAt, type Token } from '../tokens';

const PATTERNS = [
  ['space', /\s+/y],
  ['float', /(?<!\.)\d+(?:_\d+)*(?:(?:\.\d+(?:_\d+)*)?e[-+]?\d+|\.\d+(?:_\d+)*)/iy],
  ['integer', /0b(?:_?[01])+|0o(?:_?[0-7])+|0x(?:_?[\da-f])+|[1-9](?:_?\d)*|0(?:_?0)*/iy],
  ['name', /[\p{XID_Start}_]\p{XID_Continue}*/uy],
  ['string', /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/sy],
  ['sign', /\/\/|\*\*|[=!<>]=|[-+/*%~[\](){}<>=.:|,;]/y],
] as const;

type TokenKind = (typeof PATTERNS)[number][0] | 'close';
export type Tokens = Cursor<TokenKind>;

export type Piece = Range & ({ kind: 'text' } | { kind: 'print' | 'statement'; tokens: Tokens });

const OPENER = /\{(?:%[-+]?\s*raw\s*-?%\}|[{%#][-+]?)/g;
const RAW_CLOSER = /\{%[-+]?\s*endraw\s*[-+]?%\}/g;
const COMMENT_CLOSER = /[-+]?#\}/g;
const LINE_ENDING = /\r\n?|\n/y;
const CLOSERS = { print: /-?\}\}/y, statement: /[-+]?%\}/y };

function search(pattern: RegExp, source: string, from: number): Token<'found'> | undefined {
  pattern.lastIndex = from;
  const match = pattern.exec(source);
  return match ? { kind: 'found', text: match[0], start: match.index, end: pattern.lastIndex } : undefined;
}

/** The texts and tags of a template, one at a time, so that the first fault is the one reported. */
export function* scan(whole: string, { trimBlocks, lstripBlocks }: Setup): Generator<Piece, undefined> {
  // Jinja drops one final line ending.
  const source = whole.replace(/(?:\r\n?|\n)$/, '');
  const after = ({ text, end }: Token<string>, isTrimmed = trimBlocks && !/\+..$|\}\}$/.test(text)) => {
    if (text.at(-3) === '-') return search(/\S/g, source, end)?.start ?? source.length;
    return isTrimmed ? (search(LINE_ENDING, source, end)?.end ?? end) : end;
  };
  const textBefore = (start: number, tag?: Token<string>): Piece => {
    const text = source.slice(start, tag?.start);
    if (tag?.text[2] === '-') return { kind: 'text', start, end: start + text.trimEnd().length };
    const end = start + text.length;
    const line = lstripBlocks && tag && /^\{[%#](?!\+)/.test(tag.text) ? lineStart(source, end) : end;
    return { kind: 'text', start, end: line >= start && isBlank(source.slice(line, end)) ? line : end };
  };

  for (let offset = 0; offset < source.length;) {
    const opener = search(OPENER, source, offset);
    yield textBefore(offset, opener);
    if (!opener) return;
    if (opener.text.includes('raw')) {
      const closer = search(RAW_CLOSER, source, opener.end);
      if (!closer) throw neverClosed('{% raw %}', '{% endraw %}', opener);
      yield textBefore(after(opener, false), closer);
      offset = after(closer);
    } else if (opener.text[1] === '#') {
      const closer = search(COMMENT_CLOSER, source, opener.end);
      if (!closer) throw neverClosed('{#', '#}', opener);
      offset = after(closer);
    } else {
      const kind = opener.text[1] === '{' ? 'print' : 'statement';
      const tokens = tokensOf(source, opener, kind);
      yield { kind, tokens, start: opener.start, end: tokens.closer.end };
      offset = after(tokens.closer);
    }
  }
}

function tokensOf(source: string, opener: Token<string>, kind: keyof typeof CLOSERS): Tokens {
  const tokens: Token<TokenKind>[] = [];
  const brackets: Token<TokenKind>[] = [];
  const closing = kind === 'print' ? '}}' : '%}';
  for (let offset = opener.end; ;) {
    const closer = brackets.length === 0 ? tokenAt(source, offset, [['close', CLOSERS[kind]]]) : undefined;
    if (closer) return new Cursor<TokenKind>(tokens, closer);
    const token = tokenAt(source, offset, PATTERNS);
    if (!token) {
      const [character = ''] = source.slice(offset, offset + 2);
      const range = { start: offset, end: offset + character.length };
      // On a later line it is most likely the text after a tag that was left open.
      if (!character || source.slice(opener.end, offset).includes('\n'))
        throw neverClosed(opener.text.slice(0, 2), closing, opener);
      throw '"\''.includes(character) ? neverClosed(character, character, range) : unexpected(character, range);
    }
    if (/^[([{]$/.test(token.text)) brackets.push(token);
    else if (/^[)\]}]$/.test(token.text)) {
      const open = brackets.pop();
      if (!open) throw token.text === '}' ? wrongCloser('}', closing, token) : unexpected(token.text, token);
      const wanted = ')]}'.charAt('([{'.indexOf(open.text));
      if (token.text !== wanted) throw neverClosed(open.text, wanted, open);
    }
    if (token.kind !== 'space') tokens.push(token);
    offset = token.end;
  }
}

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\n': '' };
const ESCAPE =
  /\\(?:(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|([0-7]{1,3})|([\\'"abfnrtv\n]))/g;

export function stringOf(token: Token<string>): string {
  if (token.text.includes('\\N{')) throw notImitated('\\N{…}', token);
  return token.text
    .slice(1, -1)
    .replace(/\r\n?/g, '\n')
    .replace(ESCAPE, (_, point?: string, octal?: string, letter?: string) =>
      letter
        ? (ESCAPES[letter] ?? letter)
        : String.fromCodePoint(point ? parseInt(point.slice(1), 16) : parseInt(octal ?? '', 8)),
    );
}
