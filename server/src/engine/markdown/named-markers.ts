// A README may speak of a marker without using one.
import type { Range } from '../types';
import type { ParsedText } from './parsed-text';

/** A marker that is used stands between sentences. One that is named is a word of a sentence, or is in quotes. */
const BEFORE_AND_AFTER: [RegExp, RegExp][] = [
  [/[\p{L},] $/u, /^(?: [\p{Ll}\p{sc=Han}[<(]|[.,;:)。，；、])/u],
  [/["'“‘「(（]$/, /^["'”’」)）]/],
];
const REACH = 6;

function isNamed(text: string, { start, end }: Range): boolean {
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
  return BEFORE_AND_AFTER.some(([left, right]) => left.test(before) && right.test(after));
}

/** Whether a text that is not known to be a reply divides itself into messages. */
export const usesMarkers = (parsed: ParsedText): boolean =>
  parsed.markers().some((marker) => !isNamed(parsed.text, marker));
