import { linesOf } from '../lines';
import type { Range } from '../types';
import { countMarks, lineLimit, MAX_LINE_MARKS } from './limits';
import { fromMdast, NO_NODES, type Node } from './node';
import { remarkInline, type Labels } from './remark';

/** Longer than any DingTalk message, so a paragraph that can be sent whole is parsed whole. */
const MAX_BATCH_LENGTH = 20_000;
const MAY_HOLD_MARKUP = /[*_[<~`\\&@]|[ \t][\r\n]|:\/\/|www\./i;

/** Whether `parseInline` reads all of `text` at once, and so sees markup that spans any of its lines. */
export const fitsOneBatch = (text: string): boolean =>
  text.length <= MAX_LINE_MARKS || (text.length <= MAX_BATCH_LENGTH && countMarks(text) <= MAX_LINE_MARKS);

/** The inline nodes of one block's content, placed at `offset`. A line past a limit yields none. */
export function parseInline(text: string, offset = 0, labels?: Labels): Node[] {
  if (!MAY_HOLD_MARKUP.test(text)) {
    return [{ type: 'text', start: offset, end: offset + text.length, children: NO_NODES, value: text }];
  }
  return batchesOf(text).flatMap(({ start, end }) =>
    remarkInline(text.slice(start, end), labels).children.flatMap(
      (paragraph) => fromMdast(paragraph, offset + start, 'inline').children,
    ),
  );
}

/** remark is quadratic in a paragraph's length and marks, so a huge one goes to it some lines at a time. */
function batchesOf(text: string): Range[] {
  if (fitsOneBatch(text)) return [{ start: 0, end: text.length }];
  const batches: Range[] = [];
  let batch: Range | undefined;
  let marks = 0;
  for (const line of linesOf(text)) {
    if (lineLimit(line.text)) {
      batch = undefined;
      continue;
    }
    const added = countMarks(line.text);
    marks += added;
    if (!batch || marks > MAX_LINE_MARKS || line.end - batch.start > MAX_BATCH_LENGTH) {
      batches.push((batch = { start: line.start, end: line.end }));
      marks = added;
    }
    batch.end = line.end;
  }
  return batches;
}
