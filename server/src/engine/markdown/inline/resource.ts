// The address and the title of a link or a definition.
import { skipSpace } from '../../text/lines';
import type { Range } from '../../types';
import { decodeCharacters } from '../characters';

type Value = Range & { value: string };

export interface Resource {
  end: number;
  url: string;
  title?: string;
  /** Whether CommonMark reads none here. */
  guessed?: boolean;
}

const ENCLOSED = /<((?:\\[^\r\n]|[^<>\\\r\n])*)>/y;
const ESCAPE_OR_END = /\\[()\\]|[()]|[^!-~\x80-\uffff]/g;
const TITLE = /"((?:\\[^]|[^"\\]){0,2000})"|'((?:\\[^]|[^'\\]){0,2000})'|\(((?:\\[^]|[^)\\]){0,2000})\)/y;
const MAX_PARENTHESES = 32;

export function destinationAt(text: string, start: number): Value | undefined {
  if (text[start] === '<') {
    ENCLOSED.lastIndex = start;
    const address = ENCLOSED.exec(text)?.[1];
    return address === undefined ? undefined : { start, end: ENCLOSED.lastIndex, value: decodeCharacters(address) };
  }
  ESCAPE_OR_END.lastIndex = start;
  for (let depth = 0; depth <= MAX_PARENTHESES;) {
    const { index: end = text.length, 0: token = ' ' } = ESCAPE_OR_END.exec(text) ?? {};
    if (token === '(' || (token === ')' && depth > 0)) depth += token === '(' ? 1 : -1;
    else if (token.length === 1)
      return depth > 0 ? undefined : { start, end, value: decodeCharacters(text.slice(start, end)) };
  }
  return undefined;
}

export function titleAt(text: string, start: number): Value | undefined {
  TITLE.lastIndex = start;
  const [source, double, single, parenthesized] = TITLE.exec(text) ?? [];
  const title = (double ?? single ?? parenthesized ?? '').replace(/(?<=[\r\n])[ \t]+/g, '');
  return source === undefined ? undefined : { start, end: start + source.length, value: decodeCharacters(title) };
}

/** The `(address "title")` at `start`. */
export function resourceAt(text: string, start: number): Resource | undefined {
  const address = text[start] === '(' ? destinationAt(text, skipSpace(text, start + 1)) : undefined;
  if (!address) return undefined;
  const gap = skipSpace(text, address.end);
  const title = gap > address.end ? titleAt(text, gap) : undefined;
  const end = title ? skipSpace(text, title.end) : gap;
  return text[end] === ')'
    ? { end: end + 1, url: address.value, title: title?.value === '' ? undefined : title?.value }
    : undefined;
}
