// Where a formula starts and ends.
import type { Range } from '../../types';
import { looksLikeMath, withoutWords } from './shape';

export interface Formula extends Range {
  tex: string;
  isDisplay: boolean;
}

export const MAX_FORMULA_LENGTH = 4000;
const ENVIRONMENT = String.raw`(?:equation|align(?:ed)?(?:at)?|gather(?:ed)?|multline|split|cases|array|[pbBvV]?matrix)\*?`;
/** Global. */
const OPENER = new RegExp(String.raw`(?<![\\$])\$\$?(?!\$)|\\[([]|\\begin\{${ENVIRONMENT}\}|\\boxed\{`, 'g');
const NEXT_OPENER = new RegExp(OPENER);
const OPENER_HERE = new RegExp(OPENER, 'y');
/** A dollar among the words of a formula does not close it. */
const ESCAPE_OR_DOLLARS = /\\text[a-z]{0,6}\{[^{}\r\n]{0,200}\}|\\[^]|\$+/g;
const ESCAPE_OR_BRACE = /\\[^]|[{}]/g;
/** A tag of a template. In `\frac{{a}}{b}`, the braces are TeX's. */
const TEMPLATE_TAG = /(?<![\w}^{])\{[{%]/;

export function openerAt(text: string, start: number): string | undefined {
  OPENER_HERE.lastIndex = start;
  return OPENER_HERE.exec(text)?.[0];
}

export const closerOf = (opener: string): string =>
  ({ '\\(': '\\)', '\\[': '\\]', '\\boxed{': '}' })[opener] ?? opener.replace('begin', 'end');

/** The length of what follows an opener, up to its closer. Between other delimiters, a single dollar is a currency's. */
function lengthWithin(rest: string, opener: string): number {
  if (opener.startsWith('\\begin')) return rest.indexOf(closerOf(opener));
  const isBoxed = opener === '\\boxed{';
  const tokens = isBoxed ? ESCAPE_OR_BRACE : ESCAPE_OR_DOLLARS;
  tokens.lastIndex = 0;
  for (let depth = 0, match; (match = tokens.exec(rest));) {
    const [token] = match;
    if (isBoxed && token === '{') depth++;
    else if (token === closerOf(opener) && depth-- === 0) return match.index;
    else if (/^(?:\$\$+|\\[()[\]])$/.test(token)) break;
  }
  return -1;
}

/** The formula at `start`. `source` has the template tags that `text` has letters for. */
export function formulaAt(text: string, start: number, source = text): Formula | undefined {
  const opener = openerAt(text, start) ?? '';
  const from = start + opener.length;
  const length = opener ? lengthWithin(source.slice(from, from + MAX_FORMULA_LENGTH), opener) : -1;
  if (length < 0) return undefined;
  const end = from + length + closerOf(opener).length;
  const content = source.slice(from, from + length);
  if (source !== text && TEMPLATE_TAG.test(content)) return undefined;
  // An environment or a box is part of its own formula. "\begin{align} and \end{align}" only names one.
  if (opener.length > 2) {
    const isMeant = opener === '\\boxed{' ? content !== '' : /[\r\n&=\\]/.test(content);
    return isMeant ? { start, end, tex: source.slice(start, end), isDisplay: opener !== '\\boxed{' } : undefined;
  }
  const candidate = { before: text.charAt(start - 1), opener, content, after: text.slice(end, end + 20) };
  const inner = content.includes('$') ? withoutWords(content) : '';
  if (!looksLikeMath(candidate) || formulaOpenersIn(inner).some((offset) => inner[offset] === '$')) return undefined;
  return { start, end, tex: content, isDisplay: opener === '$$' || opener === '\\[' };
}

export function nextOpener(text: string, from: number): RegExpExecArray | null {
  NEXT_OPENER.lastIndex = from;
  return NEXT_OPENER.exec(text);
}

/** The offsets of the dollar signs and commands that would open a formula in `text`, if it were read as a reply. */
export function formulaOpenersIn(text: string): number[] {
  if (!text.includes('$') && !text.includes('\\b')) return [];
  return Array.from(text.matchAll(OPENER)).flatMap(({ index, 0: opener }) =>
    !/^\\[([]/.test(opener) && formulaAt(text, index) ? index : [],
  );
}
