// Code that a model wrote without a fence gets one, before Markdown can read its comments as headings.
import { insertion, replacement } from '../edits';
import { isBlank, linesOf } from '../lines';
import { fenceFor, fenceOf } from '../markdown/code';
import { kindOfLine, type LineKind } from '../markdown/code-like';
import { marginAt } from '../markdown/containers';
import type { Document } from '../markdown/document';
import { pathTo } from '../markdown/node';
import { defineFact, type Segment } from '../markdown/segment';
import type { Range } from '../types';
import { DIVIDER } from './divider';
import type { Rewrite } from './rewrite';

interface SortedLine extends Range {
  /** `frame`: a long line of hyphens or box strokes. `wall`: what no program runs through, such as a fence or a marker. */
  kind: LineKind | 'blank' | 'frame' | 'wall';
  /** Without the margin. */
  text: string;
  /** The margin of the list item or quote that the line is in. */
  margin: string;
  /** Whether Markdown already does right by it, or its author plainly wrote Markdown: then it starts no program. */
  settled: boolean;
  /** Whether an HTML block began on an earlier line. A fence here would be part of that block. */
  inHtml: boolean;
}

const FRAME = /^ {0,3}(?:-{5,}|[─━═―–—_]{5,})[ \t]*$/;
const LIST_ITEM = /^ {0,3}(?:[-+*]|\d+[.)]) /;
const OPEN_ENDED = /[\\{([,]$/;
const HTTP_HEADER = /^[A-Z][\w-]*: \S/;
const BLOCK_QUOTES = /"""|'''|\/\*|\*\//g;

const sortedLines = defineFact((segment: Segment): SortedLine[] => {
  const { masked, blocks, reading } = segment;
  const lines = linesOf(masked).map(({ start, end, text: whole }): SortedLine => {
    const path = pathTo(blocks, start + whole.trimEnd().length - 1);
    const leaf = path.at(-1);
    const inside = path.at(-2)?.children[0];
    const fullMargin = inside ? marginAt(masked, inside.start) : '';
    const margin = whole.startsWith(fullMargin) ? fullMargin : '';
    const text = whole.slice(margin.length);
    const isWall =
      (leaf && (leaf.type === 'table' || fenceOf(masked, leaf))) ||
      (text.trimStart() !== '' && /^[ \t]*\u00a0/.test(text));
    const kind = isWall
      ? 'wall'
      : isBlank(text)
        ? 'blank'
        : FRAME.test(text) && text.trim() !== DIVIDER
          ? 'frame'
          : kindOfLine(text);
    return {
      start,
      end,
      text,
      margin,
      kind,
      settled: leaf?.type === 'code' || text.endsWith('  ') || LIST_ITEM.test(text),
      inHtml: leaf?.type === 'html' && leaf.start < start,
    };
  });
  const last = lines.at(-1);
  // The last line is the next segment's first, unless a marker cuts it short.
  if (last?.start === masked.length) lines.pop();
  return reading.marker
    ? [...lines, { ...reading.marker, kind: 'wall', text: '', margin: '', settled: true, inHtml: false }]
    : lines;
});

export function fencePrograms(document: Document): Rewrite[] {
  const lines = document.collect(sortedLines, undefined);
  const rewrites: Rewrite[] = [];
  let free = 0;
  for (let index = 0; index < lines.length; index++) {
    const found = framedAt(lines, index) ?? unframedAt(lines, index, free);
    const span = found && { start: outsideHtml(lines, found.start, free), end: found.end };
    const first = span && lines[span.start];
    if (!span || !first) continue;
    rewrites.push(fenced(document.text, first, lines.slice(span.start, span.end)));
    free = span.end;
    index = span.end - 1;
  }
  return rewrites;
}

/** The line that opened the HTML block around `index`, unless there is none or an earlier program has taken it. */
function outsideHtml(lines: SortedLine[], index: number, free: number): number {
  for (let opener = index; opener >= free; opener--) {
    const line = lines[opener];
    if (line && !line.inHtml && line.kind !== 'blank') return opener;
  }
  return index;
}

const isIndented = ({ text }: SortedLine): boolean => /^[ \t]/.test(text);

/** A program between two frames: mostly code, though its comments and strings may read as prose. */
function framedAt(lines: SortedLine[], start: number): Range | undefined {
  const opening = lines[start];
  if (opening?.kind !== 'frame') return undefined;
  const count = { code: 0, comment: 0, neutral: 0, prose: 0 };
  let quoted = false;
  for (let index = start + 1; ; index++) {
    const line = lines[index];
    if (!line || line.kind === 'wall') return undefined;
    if (line.kind === 'blank' || (line.kind === 'frame' && (quoted || line.text.trim()[0] !== opening.text.trim()[0])))
      continue;
    if (line.kind === 'frame' && (isBanner(lines, index) || isBanner(lines, index - 2))) continue;
    if (line.kind === 'frame') {
      const total = count.code + count.comment + count.neutral + count.prose;
      const isProgram = count.code > 0 && count.code >= 4 * count.prose && 5 * (count.code + count.comment) >= total;
      return isProgram && !endsInProse(lines, index) ? { start, end: index + 1 } : undefined;
    }
    const kind = line.kind === 'prose' && (quoted || isIndented(line)) ? 'neutral' : line.kind;
    // A section that opens with a sentence or a numbered title is no program, whatever follows.
    const isFirst = count.code + count.comment + count.neutral === 0;
    if (isFirst && (kind === 'prose' || /^\d+[.)] /.test(line.text))) return undefined;
    count[kind]++;
    for (const [mark] of line.text.matchAll(BLOCK_QUOTES))
      quoted = mark.includes('*') ? mark === '/*' && /^\s*\/\*/.test(line.text) : !quoted;
  }
}

/** In SQL and Lua a line of hyphens is a comment, and two of them set off a title. */
const isBanner = (lines: SortedLine[], top: number): boolean =>
  lines[top]?.kind === 'frame' && lines[top + 1]?.kind === 'comment' && lines[top + 2]?.kind === 'frame';

function endsInProse(lines: SortedLine[], closing: number): boolean {
  const last = lines[lines[closing - 1]?.kind === 'blank' ? closing - 2 : closing - 1];
  return last?.kind === 'prose' && !isIndented(last);
}

/** Two adjacent lines of code, and then all that is plainly part of the same program, across empty lines too. */
function unframedAt(lines: SortedLine[], index: number, free: number): Range | undefined {
  const [line, next] = [lines[index], lines[index + 1]];
  if (line?.kind !== 'code' || line.settled) return undefined;
  const above = index > free ? lines[index - 1] : undefined;
  const isSeed =
    (next &&
      !LIST_ITEM.test(next.text) &&
      (next.kind === 'code' || next.kind === 'comment' || (continues(line, next) && next.kind !== 'prose'))) ||
    // Above a single command, "# Install" is a heading and "# install it" a comment.
    (above?.kind === 'comment' && !above.settled && !/^# [^a-z]/.test(above.text));
  if (!isSeed) return undefined;

  let end = endOfGroup(lines, index);
  for (let group = nextGroup(lines, end); group !== undefined; group = nextGroup(lines, end)) end = group;
  let start = index;
  for (let earlier = index - 1; earlier >= free; earlier--) {
    const { kind, margin, text } = lines[earlier] ?? line;
    if (margin !== line.margin || LIST_ITEM.test(text)) break;
    if (kind === 'code' || (kind === 'comment' && (start === earlier + 1 || !text.startsWith('# ')))) start = earlier;
    else if (kind !== 'blank') break;
  }
  return { start, end };
}

function continues(previous: SortedLine, line: SortedLine): boolean {
  if (line.kind === 'blank' || line.kind === 'frame' || line.kind === 'wall') return false;
  if (OPEN_ENDED.test(previous.text.trimEnd()) && previous.kind === 'code') return true;
  if (HTTP_HEADER.test(line.text) && (HTTP_HEADER.test(previous.text) || /^[A-Z]+[ /]/.test(previous.text)))
    return true;
  if (LIST_ITEM.test(line.text) && !isIndented(line)) return false;
  return line.kind === 'code' || line.kind === 'comment' || (isIndented(line) && !/^\s*[•◦‣⁃]/.test(line.text));
}

/** The index after the last of the adjacent lines that go on from `first`. */
function endOfGroup(lines: SortedLine[], first: number): number {
  let end = first + 1;
  for (let [previous, line] = [lines[first], lines[end]]; previous && line; [previous, line] = [line, lines[++end]]) {
    const bridges = line.kind === 'neutral' && !LIST_ITEM.test(line.text) && lines[end + 1]?.kind === 'code';
    if (!continues(previous, line) && !bridges) break;
  }
  return end;
}

/** The end of the group after the empty lines at `from`, if that group is code from its first line to its last. */
function nextGroup(lines: SortedLine[], from: number): number | undefined {
  let first = from;
  while (lines[first]?.kind === 'blank') first++;
  const [previous, line] = [lines[from - 1], lines[first]];
  if (first === from || !previous || !line || !continues(previous, line) || !line.margin.startsWith(previous.margin))
    return undefined;
  const end = endOfGroup(lines, first);
  const group = lines.slice(first, end);
  const isWhole = !/^(?:prose|neutral)$/.test(lines[end]?.kind ?? '');
  return isWhole &&
    (group.some(({ kind }) => kind === 'code') || group.every((each) => isIndented(each) && each.kind !== 'prose'))
    ? end
    : undefined;
}

function fenced(text: string, first: SortedLine, lines: SortedLine[]): Rewrite {
  const last = lines.at(-1) ?? first;
  const range = { start: first.start, end: last.end };
  // A line outside the first one's container would end a fence inside it.
  const stays = lines.every((line) => line.kind === 'blank' || text.startsWith(first.margin, line.start));
  const fence = (stays ? first.margin : '') + fenceFor(text.slice(range.start, range.end));
  // A marker on the last line must not be left on the closing fence's.
  const closer = fence + (/^[\r\n]?$/.test(text.charAt(range.end)) ? '' : '\n');
  const edits =
    first.kind === 'frame'
      ? [replacement(first, fence), replacement(last, closer)]
      : [insertion(range.start, `${fence}\n`), insertion(range.end, `\n${closer}`)];
  return { kind: 'code', ...range, edits };
}
