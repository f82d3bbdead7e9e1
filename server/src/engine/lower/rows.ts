// A table's rows, as the forms that stand in for a table read them.
import { textOf, textSpan } from '../message/spans';
import type { Leaf, Span } from '../message/tree';
import { graphemeStarts } from '../text/graphemes';

export type Cells = readonly (readonly Span[])[];

export interface Row {
  leaf: Leaf;
  cells: Cells;
}

export const hasText = (cell?: readonly Span[]): cell is Span[] => cell !== undefined && cell.length > 0;

export const joined = (parts: Cells, joint: Span): Span[] =>
  parts.filter(hasText).flatMap((part, index) => (index > 0 ? [joint, ...part] : part));

/** The most that is repeated for each row, in characters of text and of addresses. */
const MAX_REPEATED = 80;
const SHORTENED = 20;

export function isTooLongToRepeat(cell: readonly Span[]): boolean {
  const lengthOf = ({ text, url = '', marks }: Span) =>
    marks.reduce((sum, { opener, closer }) => sum + opener.length + closer.length, text.length + url.length);
  return cell.reduce((sum, span) => sum + lengthOf(span), 0) > MAX_REPEATED;
}

/** The start of a cell's text, with nothing that was struck out or hidden. */
export function shortened(cell: readonly Span[], leaf: Leaf): Span {
  const isShown = ({ type, marks }: Span) =>
    type !== 'tag' && marks.every((mark) => mark.type !== 'strike' && mark.type !== 'spoiler');
  const text = textOf(cell.filter(isShown)).replace(/\s+/g, ' ');
  const end = graphemeStarts(text.slice(0, 4 * SHORTENED))[SHORTENED];
  return textSpan(
    leaf,
    text.length <= MAX_REPEATED || end === undefined ? text.slice(0, MAX_REPEATED) : `${text.slice(0, end).trimEnd()}…`,
  );
}
