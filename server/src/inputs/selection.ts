import { byPosition, disjoint, removal, replacement } from '../engine/edits';
import { lineStart } from '../engine/lines';
import type { Edit, Range } from '../engine/types';
import { embed, type Embedded } from './embedded';
import { unescapes } from './escapes';

const OPENER = /([rbfuRBFU]{1,2}|@\$?|\$@?)?(#*)("""|'''|["'`])/y;
const BEFORE_SELECTION = new RegExp(`(?<![\\w\\\\])${OPENER.source}$`);
/** A key or an assignment, selected along with its string. */
const LEAD_IN = /^\s*(?:- )?(?:(?:[\w.$ ]{1,80}?|"[^"\n]{1,80}"|'[^'\n]{1,80}') ?(?::=|=>|[:=])\s*)?\(?\s*/;
const BETWEEN_LITERALS = /\s*(?:[+.\\]\s*)?/y;
const BLOCK_HEADER = /(?:^|[:-] +)([|>])[-+\d]{0,2}[ \t]*(?:#.*)?$/;
const PROSE_LANGUAGES = new Set(['markdown', 'chat-markdown']);
const RAW_SINGLE_QUOTES = new Set(['yaml', 'toml', 'shellscript', 'powershell', 'php', 'ruby', 'sql']);

interface Quoting {
  closer: string;
  raw: boolean;
  /** Whether the quote is written twice to stand for itself. */
  doubled: boolean;
}

/**
 * The text that a program would get from the selected part of `document`: a string literal, or several joined, without
 * quotes and escapes; a YAML block without its indent. `language` is the editor's language id.
 */
export function selectedText(document: string, selection: Range, language: string): Embedded {
  const source = document.slice(selection.start, selection.end);
  const before = document.slice(Math.max(0, selection.start - 65_536), selection.start);
  const edits = PROSE_LANGUAGES.has(language)
    ? []
    : (yamlBlock(source, before, language) ?? literals(source, language) ?? partOfText(source, before, language));
  return embed(source, disjoint(edits.sort(byPosition)), selection.start);
}

function quotingOf([, prefix = '', hashes = '', quote = '']: RegExpExecArray, language: string): Quoting {
  const verbatim = prefix.includes('@') && language === 'csharp';
  const single = quote.startsWith("'") && RAW_SINGLE_QUOTES.has(language);
  return {
    closer: quote + hashes,
    raw: /r/i.test(prefix) || verbatim || single || (quote === '`' && language === 'go'),
    doubled: quote.length === 1 && (verbatim || single),
  };
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Whole literals, with nothing but punctuation after them. */
function literals(source: string, language: string): Edit[] | undefined {
  const edits: Edit[][] = [];
  let closed = 0;
  let next = LEAD_IN.exec(source)?.[0].length ?? 0;
  for (let opener; (opener = matchAt(OPENER, source, next));) {
    const quoting = quotingOf(opener, language);
    const start = next + opener[0].length;
    const body = { start, end: closerOf(source, start, quoting) };
    edits.push([removal({ start: closed, end: start })], bodyEdits(source, body, quoting, language));
    closed = body.end;
    const after = Math.min(source.length, closed + quoting.closer.length);
    next = after + (matchAt(BETWEEN_LITERALS, source, after)?.[0].length ?? 0);
  }
  if (edits.length === 0 || !/^[\s,;)\]}]*$/.test(source.slice(next))) return undefined;
  return [...edits.flat(), removal({ start: closed, end: source.length })];
}

function closerOf(source: string, start: number, { closer, raw, doubled }: Quoting): number {
  for (let offset = start; offset < source.length; offset++) {
    if ((!raw && source[offset] === '\\') || (doubled && source.startsWith(closer + closer, offset))) offset++;
    else if (source.startsWith(closer, offset)) return offset;
  }
  return source.length;
}

function bodyEdits(source: string, body: Range, { closer, raw, doubled }: Quoting, language: string): Edit[] {
  const quotes = doubled ? matches(source, body, new RegExp(closer + closer, 'g')) : [];
  return [
    ...(raw ? [] : unescapes(source, body)),
    ...quotes.map((range) => replacement(range, closer)),
    ...(language === 'yaml' ? flowFolds(source, body) : []),
    // Java, Swift and C# drop a text block's indent, and Python programs nearly always do so themselves.
    ...(closer.length >= 3 ? indents(source, body) : []),
  ];
}

/** A selection that leaves the quotes out. With real line breaks and no quote before it, it is taken as written. */
function partOfText(source: string, before: string, language: string): Edit[] {
  const whole = { start: 0, end: source.length };
  const opener = BEFORE_SELECTION.exec(before.slice(-16));
  if (opener) return bodyEdits(source, whole, quotingOf(opener, language), language);
  if (!/[\r\n]/.test(source.trim()) && language !== 'yaml') return unescapes(source, whole);
  return indents(source, whole, lastLine(before));
}

/** A block scalar, selected with its header or without. */
function yamlBlock(source: string, before: string, language: string): Edit[] | undefined {
  if (language !== 'yaml') return undefined;
  const [firstLine = '', header = ''] = /^\s*(.*)(?:\r\n?|\n)?/.exec(source) ?? [];
  const own = BLOCK_HEADER.exec(header)?.[1];
  const style = own ?? enclosingStyle(before + firstLine.trimEnd());
  if (!style) return undefined;
  const body = { start: own ? firstLine.length : 0, end: source.length };
  const removed = indents(source, body, own ? '' : lastLine(before));
  const folds = style === '>' ? blockFolds(source, body, removed) : [];
  return [removal({ start: 0, end: body.start }), ...folds, ...removed];
}

/** The style of the block that the last line of `text` is in: the nearest header among its less indented ancestors. */
function enclosingStyle(text: string): string | undefined {
  let depth = Infinity;
  for (const line of text.split(/\r\n?|\n/).reverse()) {
    const indent = line.search(/\S/);
    if (indent < 0 || indent >= depth) continue;
    const style = depth === Infinity ? undefined : BLOCK_HEADER.exec(line.trim())?.[1];
    if (style) return style;
    depth = indent;
  }
  return undefined;
}

function matches(source: string, { start, end }: Range, pattern: RegExp): Range[] {
  return Array.from(source.slice(start, end).matchAll(pattern), ({ 0: text, index }) => ({
    start: start + index,
    end: start + index + text.length,
  }));
}

/** Removes the indent that all lines share. `lead` is the first line up to the body; without it, that line has no say. */
function indents(source: string, body: Range, lead?: string): Edit[] {
  const all = matches(source, body, /^[ \t]*/gm);
  const outside = (start: number) => (start > body.start ? 0 : (lead?.search(/\S|$/) ?? Infinity));
  const shared = all
    .filter(({ end }) => end < body.end && !/[\r\n]/.test(source.charAt(end)))
    .reduce((least, { start, end }) => Math.min(least, outside(start) + end - start), Infinity);
  return all.flatMap(({ start, end }) => {
    const length = Math.min(end - start, shared - outside(start));
    return length > 0 ? removal({ start, end: start + length }) : [];
  });
}

const lastLine = (text: string): string => text.slice(lineStart(text, text.length));

/** In a `>` block, the first break between two unindented lines is a space, or nothing if blank lines follow. */
function blockFolds(source: string, body: Range, removed: Edit[]): Edit[] {
  const textStarts = new Map(removed.map(({ start, end }) => [start, end]));
  const lines = matches(source, body, /^.*\S.*$/gm);
  const isFlush = ({ start }: Range) => /\S/.test(source.charAt(textStarts.get(start) ?? start));
  return lines.flatMap((line, index) => {
    const next = lines[index + 1];
    if (!next || !isFlush(line) || !isFlush(next)) return [];
    const end = line.end + (source.startsWith('\r\n', line.end) ? 2 : 1);
    return replacement({ start: line.end, end }, end === next.start ? ' ' : '');
  });
}

/** In a quoted YAML scalar, one break is a space, and each further one a newline. */
function flowFolds(source: string, body: Range): Edit[] {
  return matches(source, body, /(?:\r?\n[ \t]*)+/g).map((range) => {
    const breaks = source.slice(range.start, range.end).split('\n').length - 1;
    return replacement(range, '\n'.repeat(breaks - 1) || ' ');
  });
}
