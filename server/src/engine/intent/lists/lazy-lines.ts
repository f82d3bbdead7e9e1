// A line at the margin directly under an item is more of that item's text, so a total would be the last item's.
import type { Line } from '../../markdown/blocks/line';
import type { BlockIntent, BlockReader } from '../../markdown/blocks/reader';
import { itemMarkerOf } from '../../markdown/blocks/starts';
import { rangeOf } from '../../markdown/blocks/table';
import { marginAt } from '../../markdown/containers';
import { descendants, type Node } from '../../markdown/node';
import { insertion } from '../../text/edits';
import { lineEnd, lineEndingAt } from '../../text/lines';

/** All bold, or ending in a colon: it names what follows. */
const LABEL = /^\*\*[^*]+\*\*[:：]?$|[:：](?:\*\*)?$/;
const TOTAL = /^[^:：]{1,20}[:：][* ]*\p{Sc}?\d/u;
/** As likely the end of a wrapped item. */
const LONE_WORD = /^[A-Za-z]+$/;
const UNFINISHED = /[,，、(（-]$/;
const LINES_AHEAD = 50;

const trimmed = (line: Line): string => line.rest.trimEnd();

/** Whether it stands above a list of its own. */
function labelsList(line: Line, below: Line | undefined, item: Node): boolean {
  const marker = below && below.indent < 2 ? itemMarkerOf(below) : undefined;
  return marker !== undefined && (LABEL.test(trimmed(line)) || (marker.number === 1 && (item.number ?? 1) > 1));
}

/** Whether it follows a list of single lines, of which the last is finished. */
function followsList(reader: BlockReader, line: Line, item: Node): boolean {
  const { text, paragraph, lastLine, lists } = reader;
  if (LONE_WORD.test(trimmed(line)) || lastLine.first !== paragraph?.start || LABEL.test(trimmed(lastLine)))
    return false;
  let below = reader.peek(line);
  for (let count = 0, isApart = false; below && count < LINES_AHEAD; count++, below = reader.peek(below)) {
    const marker = itemMarkerOf(below);
    if (marker ? marker.symbol === item.value && marker.number !== 1 : isApart && below.indent > 1 && !below.isBlank)
      return false;
    if (marker || (isApart && !below.isBlank)) break;
    isApart ||= below.isBlank;
  }
  const list = lists.findLast(({ children }) => children.at(-1) === item);
  const paragraphs = descendants(list?.children ?? []).filter(({ type }) => type === 'paragraph');
  const isList = paragraphs.length > 1 || TOTAL.test(line.rest);
  return isList && paragraphs.every(({ start, end }) => lineEnd(text, start) >= end);
}

export const lineAfterList: BlockIntent = {
  name: 'line-after-list',
  rule: 'broken-list',
  change: 'repair',
  text(reader) {
    const { line, lastLine, text } = reader;
    const item = reader.paragraph && reader.containers[line.depth]?.node;
    // Some models indent with wide spaces, which are text to Markdown.
    if (item?.type !== 'listItem' || line.indent > 1 || /^[\p{Ll}\s]/u.test(line.rest)) return false;
    if (UNFINISHED.test(trimmed(lastLine)) || reader.source[line.first] !== line.character) return false;
    const below = reader.peek();
    if (!labelsList(line, below, item) && !followsList(reader, line, item)) return false;

    const emptyLine = marginAt(text, line.first).trimEnd() + lineEndingAt(text, line.start);
    // Only a list that starts at 1 may follow a paragraph directly.
    const counting = below && (itemMarkerOf(below)?.number ?? 1) !== 1 ? [below] : [];
    const fix = [line, ...counting].map(({ start }) => insertion(start, emptyLine));
    if (!reader.deviate(lineAfterList, rangeOf(line), fix)) return false;
    reader.openText();
    if (counting.length > 0) reader.close(line.depth);
    return true;
  },
};
