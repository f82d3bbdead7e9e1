// A table's empty first cells, which its author may have meant as merged with the one above.
import { linesOf } from '../text/lines';
import type { Say } from '../text/locale';
import type { Edit, Range } from '../types';
import { problem, type Problem } from './problem';

/** A row's margin and first pipe, its first cell, and the rest. */
const ROW = /^([ \t>]*\|)((?:\\.|[^\\|])*)(\|.*)$/;

/** For each row of the table that has text but an empty first cell, the first cell of the row above. */
function fillDownEdits(text: string, table: Range): Edit[] {
  const edits: Edit[] = [];
  let above = '';
  for (const line of linesOf(text, table).slice(2)) {
    const [, margin = '', cell, rest = ''] = ROW.exec(line.text) ?? [];
    const start = line.start + margin.length;
    if (cell?.trim() !== '') above = cell?.trim() ?? '';
    else if (above && /[^\s|]/.test(rest)) edits.push({ start, end: start + cell.length, text: ` ${above} ` });
  }
  return edits;
}

/** One note a table, with the quick fix that writes what `fillDown` would send. */
export function emptyFirstCells(text: string, table: Range, say: Say): Problem[] {
  const edits = fillDownEdits(text, table);
  const [first] = edits;
  if (!first) return [];
  const message = say(
    'This first cell is empty, so its row is sent without one. If it means the cell above, use the quick fix or set "fillDown".',
    '这个首列单元格是空的，该行发送时不带首列。如果它表示与上一行相同，请使用快速修复或设置“fillDown”。',
  );
  const title = say('Fill each empty first cell from the row above', '用上一行的内容填充空白的首列单元格');
  return [problem({ start: first.start - 1, end: first.end + 1 }, message, { title, edits, safe: false })];
}
