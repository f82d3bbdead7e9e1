// The quick fix that writes what the `fillDown` option would send.
import { linesOf } from '../text/lines';
import type { Edit, Range } from '../types';

/** A row's margin and first pipe, its first cell, and the rest. */
const ROW = /^([ \t>]*\|)((?:\\.|[^\\|])*)(\|.*)$/;

/** For each row of the table that has text but an empty first cell, the first cell of the row above. */
export function fillDownEdits(text: string, table: Range): Edit[] {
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
