// A seam is a place to cut, with what it takes for the parts on both sides of it to stand alone.
import { applyEdits, covers, insertion, overlaps, replacement, shifted } from '../edits';
import { linesOf, lineStart } from '../lines';
import { listMarkerOf, marginAt, marginLength } from '../markdown/containers';
import type { Node } from '../markdown/node';
import type { Tree } from '../markdown/tree';
import type { Edit, Range } from '../types';

/** From the best kind of place to the worst. */
export const Rank = { block: 0, line: 1, sentence: 2, space: 3, grapheme: 4, forced: 5 } as const;

export interface Seam {
  /** Where the part before it ends. */
  end: number;
  /** Where the part after it starts. */
  start: number;
  rank: (typeof Rank)[keyof typeof Rank];
  /** Ends the fence or emphasis that the part before leaves open. */
  close: string;
  /** Starts it again, or repeats a table's header. Lines of it, without quote markers. */
  reopen: string;
  /** The containers that go on across the seam, outermost first. */
  containers: readonly Node[];
  /** What had to be cut as plain text. */
  broken?: Range;
}

export const plainSeam = (end: number, start: number, rank: Seam['rank'], containers: readonly Node[] = []): Seam => ({
  end,
  start,
  rank,
  containers,
  close: '',
  reopen: '',
});

/** Where a message that opens with `block` starts. Indentation that makes code, or lines up a list, stays. */
export function standaloneStart({ text }: Tree, { type, start }: Node): number {
  return type === 'paragraph' || type === 'heading' ? start : lineStart(text, start);
}

const MAX_MARGIN = 1000;

const quoteMarkers = (containers: readonly Node[]): string =>
  '> '.repeat(containers.filter(({ type }) => type === 'blockquote').length);

/** Where the text after `seam` starts, past the margin that `resumed` takes from its first line. */
export function contentStart({ text }: Tree, { start, containers }: Seam): number {
  const container = containers.findLast(({ type }) => type !== 'list');
  if (!container || start !== lineStart(text, start)) return start;
  return start + marginLength(text.slice(start, start + MAX_MARGIN), innerMargin(text, container, container));
}

/** What the part after `seam` starts with, before its own text. */
export function leadOf({ reopen, containers }: Seam): string {
  const quotes = quoteMarkers(containers);
  return quotes + reopen.replace(/\r\n?|\n/g, (ending) => ending + quotes);
}

/**
 * The text from `from` to `end` as it stands alone. A quote that goes on keeps its markers. A list item that goes on
 * has no marker any more, so its lines lose its indentation; the items after it keep their numbers.
 */
export function resumed(tree: Tree, from: Seam, end: number, close: string): string {
  const { text } = tree;
  const { start, containers } = from;
  const numbers = containers.flatMap((list) => (list.type === 'list' ? renumbering(text, list, from, end) : []));
  const edits: Edit[] = [...numbers];
  const margins = containers.map((container) => innerMargin(text, container, { start, end }));
  const lines = linesOf(text, { start, end: Math.min(end, containers[0]?.end ?? start) });
  let margin = '';

  for (const line of lines) {
    const depth = containers.findLastIndex((container) => line.start < container.end);
    const widened = numbers.find(({ item }) => item.start < line.start && line.start < item.end)?.growth ?? 0;
    const quotes = quoteMarkers(containers.slice(0, depth + 1));
    const isWholeLine = line.start > start || start === lineStart(text, start);
    const length = isWholeLine ? marginLength(line.text, margins[depth] ?? '') : 0;
    const prefix =
      line.start === start
        ? ''
        : length === line.text.length
          ? quotes.trimEnd()
          : quotes + ' '.repeat(Math.max(0, widened));
    edits.push(replacement({ start: line.start, end: line.start + length }, prefix));
    margin = quotes;
  }
  // Without an empty line, "4. Next" could not interrupt the paragraph that is left of item 3.
  for (const item of containers) {
    const endsInText = item.type === 'listItem' && item.end < end && item.children.at(-1)?.type !== 'list';
    const followsDirectly = /^[ \t]*(?:\r\n?|\n)[ \t>]*[^\s>]/.test(text.slice(item.end, item.end + 200));
    if (endsInText && followsDirectly)
      edits.push(insertion(item.end, `\n${quoteMarkers(containers.slice(0, containers.indexOf(item))).trimEnd()}`));
  }
  const body = applyEdits(
    text.slice(start, end),
    edits.sort((a, b) => a.start - b.start || a.end - b.end).map((edit) => shifted(edit, -start)),
  );
  return leadOf(from) + body + closerFor(close, from, end, margins, margin);
}

/** A closing fence comes with the margin that it would have had in the whole text. */
function closerFor(close: string, { containers }: Seam, end: number, margins: string[], quotes: string): string {
  const depth = containers.findLastIndex((container) => covers(container, end - 1));
  if (depth < 0) return close;
  return close.replace(/(?<=[\r\n])[ >]*/, (own) => quotes + own.slice(marginLength(own, margins[depth] ?? '')));
}

/** The margin of what a container holds. */
function innerMargin(text: string, { type, start, children }: Node, part: Range): string {
  const [first] = children;
  if (!first) return marginAt(text, start);
  if (type === 'list') {
    // The items of one list need not line up.
    const margins = children.filter((item) => overlaps(item, part)).map((item) => marginAt(text, item.start));
    return margins.reduce((least, margin) => (margin.length < least.length ? margin : least), margins[0] ?? '');
  }
  if (type === 'blockquote') return `${marginAt(text, start)}> `;
  return marginAt(text, first.start);
}

/** Gives the first item after the seam the number that it showed in the whole list. */
function renumbering(text: string, list: Node, from: Seam, end: number): (Edit & { item: Node; growth: number })[] {
  const index = list.children.findIndex(({ start }) => start >= from.start);
  const item = list.children[index];
  const [first, own] = [listMarkerOf(text, list).number, item && listMarkerOf(text, item).number];
  if (!item || !first || !own || own.end > end) return [];
  const number = String(Math.min(Number(text.slice(first.start, first.end)) + index, 999_999_999));
  return [{ ...replacement(own, number), item, growth: number.length - (own.end - own.start) }];
}
