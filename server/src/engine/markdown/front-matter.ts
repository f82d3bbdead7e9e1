import { isMap, parseDocument } from 'yaml';
import type { Range } from '../types';

export interface FrontMatter extends Range {
  /** What stands between the two delimiter lines. */
  body: Range;
  closed: boolean;
}

const OPENER = /^\uFEFF?[ \t\r\n]*?^\uFEFF?---[ \t]*(?:\r\n?|\n)/my;
const CLOSER = /^(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|$(?![^]))/gm;

/** Longer text between two rules is a reply's prose, and parsing it on every keystroke would be slow. */
const MAX_YAML_LENGTH = 65_536;

/** What has the shape of front matter at the start of `text`. Its range takes in the closer's line ending. */
export function leadingFrontMatter(text: string): FrontMatter | undefined {
  OPENER.lastIndex = 0;
  if (!OPENER.test(text)) return undefined;
  const start = (CLOSER.lastIndex = OPENER.lastIndex);
  const closer = CLOSER.exec(text);
  const end = closer ? CLOSER.lastIndex : text.length;
  return { start: 0, end, body: { start, end: closer?.index ?? end }, closed: closer !== null };
}

/** The YAML mapping that `source` holds, if it holds one. */
export function yamlMapping(source: string): Record<string, unknown> | undefined {
  if (source.length > MAX_YAML_LENGTH) return undefined;
  try {
    const document = parseDocument(source.replace(/\r(?!\n)/g, '\n'), { uniqueKeys: false, logLevel: 'silent' });
    const isMapping = document.errors.length === 0 && isMap(document.contents);
    return isMapping ? (document.toJS() as Record<string, unknown>) : undefined;
  } catch {
    // Too many aliases, or nesting that overflows the stack: not front matter that anyone meant.
    return undefined;
  }
}
