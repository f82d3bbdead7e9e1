// A marker inside a list's item. The rest of the item keeps its indentation, and so would be code.
import type { ParsedText } from '../markdown/parsed-text';
import { defineFact } from '../markdown/segment';
import { removal } from '../text/edits';
import { lineEnd, lineStart, nextLineStart, skipSpace } from '../text/lines';
import type { Range } from '../types';
import { repairOf, type Repair } from './repair';

const CODE_INDENT = 4;

/** A marker after an item, and the column of that item's text. */
const markersAfterItems = defineFact(({ marker, blocks, text }): (Range & { column: number })[] => {
  const last = blocks.at(-1);
  const start = last?.type === 'list' ? last.children.at(-1)?.children[0]?.start : undefined;
  return marker && start !== undefined ? [{ ...marker, column: start - lineStart(text, start) }] : [];
});

export function cutItems({ document }: ParsedText): Repair[] {
  const { text } = document;
  const indentAt = (offset: number) => skipSpace(text, offset, lineEnd(text, offset)) - offset;
  return document.collect(markersAfterItems, undefined).flatMap(({ start, end, column }, index, all) => {
    const first = lineStart(text, skipSpace(text, end));
    const indent = indentAt(first);
    if (first < end || indent < Math.max(column, CODE_INDENT) || indent >= column + CODE_INDENT) return [];
    const limit = all[index + 1]?.start ?? text.length;
    const edits = [];
    for (let line = first; line < limit; line = nextLineStart(text, line)) {
      if (line + indentAt(line) === lineEnd(text, line)) continue;
      if (indentAt(line) < indent) break;
      edits.push(removal({ start: line, end: line + indent }));
    }
    return repairOf({ start, end }, edits);
  });
}
