import type { Range } from '../types';
import type { Environment, ParsedText } from './parsed-text';
import { defineFact, type Segment } from './segment';

/** Up to this length, one search of the whole text is quicker than a visit to each segment. */
const SHORT_TEXT = 16_384;

/** Makes a search of a text out of one of a segment that matches `hint`. It runs again only where an edit touched. */
export function perSegment<Found extends Range>(
  hint: RegExp | ((env: Environment) => RegExp),
  scan: (segment: Segment, env: Environment) => Found[],
): (parsed: ParsedText) => Found[] {
  const matches = (text: string, env: Environment) => text.search(hint instanceof RegExp ? hint : hint(env)) >= 0;
  const fact = defineFact((segment, env: Environment) => (matches(segment.text, env) ? scan(segment, env) : []));
  return ({ document, env }) =>
    document.text.length <= SHORT_TEXT && !matches(document.text, env) ? [] : document.collect(fact, env);
}
