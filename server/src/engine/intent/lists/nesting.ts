// Which list an item belongs to.
import type { BlockIntent } from '../../markdown/blocks/reader';
import { itemMarkerOf, openItem } from '../../markdown/blocks/starts';
import { marginAt, marginLength } from '../../markdown/containers';
import type { Node } from '../../markdown/node';
import { insertion, removal } from '../../text/edits';
import { linesOf, lineStart } from '../../text/lines';
import type { Edit, Range } from '../../types';

/** An edit for each line of `range` that has text, at the column where the range starts. */
function forEachLine(text: string, { start, end }: Range, edit: (offset: number, line: Range) => Edit): Edit[] {
  const margin = marginAt(text, start);
  return linesOf(text, { start: lineStart(text, start), end }).flatMap((line) => {
    const offset = line.start + marginLength(line.text, margin);
    return offset < line.end ? edit(offset, line) : [];
  });
}

/** An item that stands further in than a numbered one, but not as far as its text, belongs under it. */
export const shallowItem: BlockIntent = {
  name: 'shallow-item',
  rule: 'broken-list',
  change: 'repair',
  start(reader) {
    const { line, text } = reader;
    const parent = reader.containers[line.depth];
    if (parent?.node.number === undefined || line.column <= parent.column || line.indent >= parent.width)
      return undefined;
    const marker = itemMarkerOf(line);
    // Numbers may be out of line by one, as when they are aligned to the right.
    if (!marker || (marker.number !== undefined && (marker.number !== 1 || line.column === parent.column + 1)))
      return undefined;
    const { first, indent } = line;
    const spaces = ' '.repeat(parent.width - indent);
    const item: Node = parent.node;
    const fix = () => forEachLine(text, { start: first, end: item.end }, (offset) => insertion(offset, spaces));
    if (!reader.deviate(shallowItem, { start: first, end: first + marker.length }, fix, [parent.width]))
      return undefined;
    line.takeColumns((parent.width = indent));
    line.depth++;
    openItem(reader, marker);
    return 'container';
  },
};

/** An item that is indented with no list around it, as after a marker, is not code. */
export const indentedItem: BlockIntent = {
  name: 'indented-item',
  rule: 'broken-list',
  change: 'repair',
  start(reader) {
    const { line, text, leaf, blocks } = reader;
    const marker = line.indent >= 4 && line.depth === 0 && leaf?.type !== 'code' ? itemMarkerOf(line) : undefined;
    if (!marker || line.last === line.first + marker.length) return undefined;
    const isNext = blocks.at(-1)?.type === 'list' && reader.deviations.some(({ intent }) => intent === indentedItem);
    // Under a line that is indented too, it is more of some program's text.
    const isText = leaf && (reader.isLazy || reader.lastLine.column >= 4 || (marker.number ?? 1) !== 1);
    if (isText && !isNext) return undefined;
    const { first } = line;
    const index = blocks.length;
    const fix = () =>
      forEachLine(text, { start: first, end: blocks[index]?.end ?? first }, (end, { start }) =>
        removal({ start, end }),
      );
    const range = { start: first, end: first + marker.length };
    if (isNext ? reader.silences.has(indentedItem.rule, range) : !reader.deviate(indentedItem, range, fix))
      return undefined;
    openItem(reader, marker);
    return 'container';
  },
};
