// A marker inside emphasis, a link or a table, which would leave raw markup on both sides.
import { InlineReader } from '../markdown/inline/reader';
import { lastBlockOf, pathTo, type Node } from '../markdown/node';
import type { ParsedText } from '../markdown/parsed-text';
import { defineFact } from '../markdown/segment';
import { insertion, removal } from '../text/edits';
import { countLineEndings, lineStart, nextLineStart, skipSpace, skipSpaceBack } from '../text/lines';
import { Memo } from '../text/memo';
import type { Edit, Range } from '../types';
import { repairOf, type Repair } from './repair';

/** The range is the marker's. */
export interface CutMarkup extends Repair {
  /** `link`: it is mended by moving the marker. */
  kind: 'emphasis' | 'link' | 'table';
  /** The edits that put the marker after the markup, relative to it. */
  move?: Edit[];
}

/** How far to either side of a marker its markup is looked for. */
const REACH = 600;
const BLANK_LINE = /(?:\r\n|\n|\r(?!\n))[ \t]*[\r\n]/;
const TABLE_GOES_ON = /^(?:\r\n?|\n)?[^\r\n]*\|[^\r\n]*(?![^\r\n])(?!(?:\r\n?|\n)[ \t|:]*-[-|: \t]*(?![^\r\n]))/;
const WIDTHS: Partial<Record<Node['type'], number>> = { strong: 2, emphasis: 1, delete: 2 };

/** A marker that follows a table, or else prose that may have markup open, which is `lead` long. */
const suspects = defineFact((segment): (Range & { lead?: number; header?: string })[] => {
  const { marker, masked } = segment;
  const block = marker && lastBlockOf(segment.blocks);
  if (!marker || !block || countLineEndings(masked.slice(block.end)) > 1) return [];
  if (block.type === 'table' && segment.blocks.includes(block) && block.end < marker.start) {
    return [
      {
        ...marker,
        header: segment.source({ start: block.start, end: nextLineStart(masked, block.children[0]?.end ?? 0) }),
      },
    ];
  }
  if (block.type === 'table' || (block.type === 'paragraph' && masked[lineStart(masked, block.end)] === '|'))
    return [marker];
  const mayBeOpen = (block.type === 'paragraph' || block.type === 'heading') && /[*_[~]/.test(segment.source(block));
  return mayBeOpen ? [{ ...marker, lead: Math.min(REACH, marker.start - block.start) }] : [];
});

/** The emphasis and links that would hold the marker if it were a letter, outermost first. The text before starts at 0. */
function markupAround({ document }: ParsedText, before: string, after: string): Node[] {
  // Tildes or stars that end a message, as in 好的~~, open nothing.
  if (/[\p{L}\p{N}][*~]+$/u.test(before)) return [];
  const read = (text: string) => new InlineReader(text, { hooks: document.grammar.inlines }).read();
  const closed = read(before);
  // A closer that touches the marker does its work, though it would not before a letter.
  const isClosed = (node: Node) =>
    pathTo(closed, node.start).some(({ type, start }) => type === node.type && start === node.start);
  const path = pathTo(read(`${before}x${after}`), before.length).filter((node) => !isClosed(node));
  const isMarkup = ({ type, start }: Node) =>
    (type in WIDTHS || /^(?:link|image)$/.test(type)) && /[*_[~!]/.test(before.charAt(start));
  return path.every(isMarkup) ? path : [];
}

/** Removes a marker, and its line if it stands alone on one. */
export function markerRemoval(text: string, { start, end }: Range): Edit {
  const startsLine = /^[\r\n]?$/.test(text.charAt(start - 1));
  const lineEnding = startsLine ? (/^(?:\r\n?|\n)/.exec(text.slice(end, end + 2))?.[0] ?? '') : '';
  return removal({ start, end: end + lineEnding.length });
}

/** Closes the emphasis before the marker and opens it again after. A side that has no words loses its delimiters. */
function inMarkup(text: string, marker: Range, path: Node[], lead: number): CutMarkup {
  const base = marker.start - lead;
  const [start, end] = [base + (path[0]?.start ?? 0), marker.end + (path[0]?.end ?? 0) - lead - 1];
  const move = repairOf(marker, [markerRemoval(text, marker), insertion(end, text.slice(marker.start, marker.end))]);
  if (path.some(({ type }) => !(type in WIDTHS))) return { ...move, kind: 'link' };
  const opener = path.map((node) => text.charAt(base + node.start).repeat(WIDTHS[node.type] ?? 0)).join('');
  const [last, next] = [skipSpaceBack(text, marker.start, start), skipSpace(text, marker.end, end)];
  const edits = [
    last - start === opener.length
      ? removal({ start, end: last })
      : insertion(last, Array.from(opener).reverse().join('')),
    end - next === opener.length ? removal({ start: next, end }) : insertion(next, opener),
  ];
  return { ...repairOf(marker, edits), kind: 'emphasis', move: move.edits };
}

/** `header`: the table's first two lines, if the marker stands on a line of its own below them. */
function inTable(text: string, marker: Range, header?: string): CutMarkup {
  const isOwnLine = header !== undefined && /[\r\n]/.test(text.charAt(marker.end));
  return {
    ...repairOf(marker, isOwnLine ? [insertion(nextLineStart(text, marker.end), header)] : [], isOwnLine),
    kind: 'table',
  };
}

const paths = new WeakMap<ParsedText, Memo<Node[]>>();

export function cutMarkup(parsed: ParsedText): CutMarkup[] {
  return parsed.once(cutMarkup, () => {
    const { text, env, document } = parsed;
    if (document.markers().length === 0) return [];
    const memo = paths.get(parsed) ?? new Memo<Node[]>(env.pace);
    paths.set(parsed, memo);
    const found = document.collect(suspects, undefined).flatMap(({ start, end, lead, header }) => {
      const [after = ''] = text.slice(end, end + REACH).split(BLANK_LINE, 1);
      if (lead === undefined) return TABLE_GOES_ON.test(after) ? inTable(text, { start, end }, header) : [];
      const before = text.slice(start - lead, start);
      const path = /[*_\])~]/.test(after)
        ? memo.get(`${before}\0${after}`, () => markupAround(parsed, before, after))
        : [];
      return path.length > 0 ? inMarkup(text, { start, end }, path, lead) : [];
    });
    memo.endRound();
    return env.settings.chunking.mode === 'literal' ? found.map((each) => ({ ...each, sure: false })) : found;
  });
}
