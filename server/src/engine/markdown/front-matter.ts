import type { Range } from '../types';

export interface FrontMatter extends Range {
  /** What stands between the two delimiter lines. */
  body: Range;
  closed: boolean;
}

const OPENER = /^\uFEFF?[ \t\r\n]*?^\uFEFF?---[ \t]*(?:\r\n?|\n)/my;
const CLOSER = /^(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|$(?![^]))/gm;

/** Longer text between two rules is a reply's prose, and parsing it on every keystroke would be slow. */
export const MAX_YAML_LENGTH = 65_536;

/** What has the shape of front matter at the start of `text`. Its range takes in the closer's line ending. */
export function leadingFrontMatter(text: string): FrontMatter | undefined {
  OPENER.lastIndex = 0;
  if (!OPENER.test(text)) return undefined;
  const start = (CLOSER.lastIndex = OPENER.lastIndex);
  const closer = CLOSER.exec(text);
  const end = closer ? CLOSER.lastIndex : text.length;
  return { start: 0, end, body: { start, end: closer?.index ?? end }, closed: closer !== null };
}

const KEY = /^(?:"[^"]*"|'[^']*'|[^\s"'*#>|`@[\]{}-][^:#]{0,200})[ \t]*:(?![^ \t])/;
/** Indented, a comment, an item, the end of a flow collection, or empty. */
const UNDER_KEY = /^(?:[ \t#\]}]|-(?![^ \t])|$)/;

/** The keys of `source`, if it has the shape of a YAML mapping. */
export function keysOfMapping(source: string): string[] | undefined {
  const lines = source.length > MAX_YAML_LENGTH ? [] : source.split(/\r\n?|\n/);
  const indent = lines.find((line) => /^[ \t]*[^\s#]/.test(line))?.search(/\S/);
  const outer = lines.map((line) => line.slice(indent)).filter((line) => !UNDER_KEY.test(line));
  const keys = outer.flatMap((line) => KEY.exec(line)?.[0].slice(0, -1).trim() ?? []);
  return keys.length > 0 && keys.length === outer.length ? keys : undefined;
}
