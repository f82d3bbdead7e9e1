// A cut repeats a table's header and a link's address. A long one is said once, or it would crowd out the text.
import { textSpan } from '../message/spans';
import type { Leaf, Mark } from '../message/tree';
import type { Filling } from './filling';
import { marksAt } from './slice';

/** Any less is always repeated, in characters of source. */
const LONG = 200;

/** The header of the table that `first` is a row of, if a message that starts with that row is to do without it. */
export function oversizedHeader(first: Leaf, empty: Filling): Leaf | undefined {
  const header = first.delimiter === undefined ? first.header : first;
  if (!header || header.end - header.start <= LONG) return undefined;
  // Where it stands anyway it may fill the message, and where it is repeated, half.
  return empty.with(header).share > (header === first ? 1 : 0.5) ? header : undefined;
}

/** A row as a line of text. Its offsets stay, since a cell's edge is one character either way. */
export function rowAsText(row: Leaf): Leaf {
  const spans = row.spans.map((span) => (span.type === 'cell' ? textSpan(span, '|') : span));
  return {
    ...row,
    type: 'paragraph',
    spans,
    written: undefined,
    header: undefined,
    delimiter: undefined,
    before: undefined,
    after: undefined,
  };
}

/** The leaf without a long `<font>` that a cut at `offset` would open again. */
export function withoutLongFonts(leaf: Leaf, offset: number): Leaf {
  const isLong = ({ type, opener }: Mark) => type === 'font' && opener.length > LONG;
  if (offset === 0 || !marksAt(leaf, offset).some(isLong)) return leaf;
  return { ...leaf, spans: leaf.spans.map((span) => ({ ...span, marks: span.marks.filter((mark) => !isLong(mark)) })) };
}

export const isInLongLink = (leaf: Leaf, offset: number): boolean =>
  marksAt(leaf, offset).some(({ type, closer }) => type === 'link' && closer.length > LONG);
