// A table as a list, for a screen that is narrow and draws no tables.
import { isBlockTagLine } from '../markdown/tags';
import { breakSpan, isLinked, textOf, textSpan } from '../message/spans';
import type { Item, Leaf, Span } from '../message/tree';
import type { Lowering } from './lowering';
import { bold } from './marks';
import { hasText, isTooLongToRepeat, joined, shortened, type Cells, type Row } from './rows';

const CHINESE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const SENTENCE = /\p{L}[^]*(?:\s\S+\s\S+[.!?]|[。！？])["”)）]?$/u;
/** A square of a board or an entry of a matrix. */
const SQUARE = /^(?:-?\d{0,2}|.\ufe0f?)$/u;
const EMPTY_SQUARE = '□';

/** The header as a caption, unless the items show all its names, and then one item a row. */
export function tableAsList(header: Row, body: Row[], lowering: Lowering): Leaf[] {
  if (isGrid(header, body)) return [tableAsGrid(header, body)];
  // A line such as `{% for … %}` steers the rows and is none itself.
  const steers = ({ cells: [first = [], ...rest] }: Row) =>
    !rest.some(hasText) && isBlockTagLine(textOf(first), lowering.settings.tags);
  const rows = withContinuations(body.filter(({ cells }) => cells.some(hasText)));
  const numbers = numberingOf(header, rows);
  const skipped = numbers ? 1 : 0;
  const { names, labels } = namesOf(header, skipped);
  const colon = CHINESE.test(textOf(header.leaf.spans)) ? '：' : ': ';

  // A shortened label shows no name.
  const unshown = new Set<readonly Span[] | undefined>(names.filter(hasText));
  for (const { cells } of names.length > 2 ? rows : []) {
    for (const [column, cell] of cells.slice(skipped).entries()) if (hasText(cell)) unshown.delete(labels[column]);
  }
  const caption = unshown.size === 0 ? [] : joined(names, textSpan(header.leaf, ' / '));

  const items = rows.map((row, index): Leaf => {
    const { leaf, cells } = row;
    if (steers(row)) return paragraph(leaf, cells[0] ?? []);
    const number = numbers?.[index];
    const [marker, symbol] = number === undefined ? ['- ', '-'] : [`${number}. `, '.'];
    const item: Item = { type: 'item', start: leaf.start, marker, indent: 0, symbol, number, table: header.leaf };
    const spans = itemSpans(leaf, labels, cells.slice(skipped), colon, lowering);
    return { ...paragraph(leaf, spans), containers: [...leaf.containers, item], tight: index > 0 };
  });
  return [{ ...paragraph(header.leaf, caption), heads: items.length > 0 }, ...items];
}

/** The columns' names, and their labels in each item. A long name is numbered, and its label is only its start. */
function namesOf({ leaf, cells }: Row, skipped: number): { names: Cells; labels: Cells } {
  const written = cells.slice(skipped);
  const numbered = (column: number, spans: readonly Span[]) => [textSpan(leaf, `(${column + 1}) `), ...spans];
  return {
    names: written.map((name, column) => (isTooLongToRepeat(name) ? numbered(column, name) : name)),
    labels: written.map((name, column) => (isTooLongToRepeat(name) ? numbered(column, [shortened(name, leaf)]) : name)),
  };
}

/** A row whose only text is a sentence, under the last text of the row above, is a further line of that cell. */
function withContinuations(body: Row[]): Row[] {
  const rows: Row[] = [];
  for (const { leaf, cells } of body) {
    const column = cells.findIndex(hasText);
    const [above, cell = []] = [rows.at(-1), cells[column]];
    const isAlone = column > 0 && cells.findLastIndex(hasText) === column;
    const last = isAlone && above?.cells.findLastIndex(hasText) === column ? above.cells[column] : undefined;
    if (above && hasText(last) && SENTENCE.test(textOf(cell).slice(-200))) {
      last.push(breakSpan(leaf));
      for (const span of cell) last.push(span);
      above.leaf = { ...above.leaf, end: leaf.end };
    } else rows.push({ leaf, cells });
  }
  return rows;
}

/** All cells are squares, and the first row has no letter that the others lack, so it names nothing. */
function isGrid(header: Row, body: Row[]): boolean {
  const isSquare = (cell: readonly Span[]) => SQUARE.test(textOf(cell));
  if (body.length === 0 || ![header, ...body].every(({ cells }) => cells.every(isSquare))) return false;
  const squares = new Set(body.flatMap(({ cells }) => cells.map(textOf)));
  return header.cells.map(textOf).every((name) => !/[\p{L}#№]/u.test(name) || squares.has(name));
}

function tableAsGrid(header: Row, body: Row[]): Leaf {
  const spans = [header, ...body].flatMap(({ leaf, cells }, index) => [
    ...(index > 0 ? [breakSpan(leaf)] : []),
    ...joined(
      cells.map((cell) => (hasText(cell) ? cell : [textSpan(leaf, EMPTY_SQUARE)])),
      textSpan(leaf, ' '),
    ),
  ]);
  return paragraph({ ...header.leaf, end: body.at(-1)?.leaf.end ?? header.leaf.end }, spans);
}

function itemSpans(row: Leaf, names: Cells, [first = [], ...rest]: Cells, colon: string, lowering: Lowering): Span[] {
  const named = (name: readonly Span[] | undefined, value: readonly Span[]): readonly Span[] => {
    if (!hasText(name) || !hasText(value)) return value;
    const label = textOf(name);
    const joint = label === '#' ? '' : /[:：]$/.test(label) ? ' ' : colon;
    return [...name, textSpan(row, joint), ...value];
  };
  // A cell with bold text of its own has said what matters in it.
  const lead = first.some(({ marks }) => marks.some(({ type }) => type === 'strong')) ? first : bold(first, lowering);
  if (names.length > 2) {
    return joined(
      [lead, ...rest].map((value, column) => named(names[column], value)),
      breakSpan(row),
    );
  }
  const value = joined(rest, textSpan(row, ' '));
  return [...(hasText(value) ? named(hasText(lead) ? lead : names[1], value) : lead)];
}

/** The numbers of a `#` column that counts up by one, as a list does. */
function numberingOf({ cells: [name = [], ...others] }: Row, rows: Row[]): number[] | undefined {
  if (!/^[#№]$/.test(textOf(name)) || others.length === 0 || rows.length === 0) return undefined;
  const texts = rows.map(({ cells: [first = []] }) => (first.some(isLinked) ? '' : textOf(first)));
  const first = Number(texts[0]);
  return /^\d{1,6}$/.test(texts[0] ?? '') && texts.every((text, index) => text === String(first + index))
    ? texts.map(Number)
    : undefined;
}

const paragraph = ({ start, end, containers, tight }: Leaf, spans: readonly Span[]): Leaf => ({
  type: 'paragraph',
  start,
  end,
  spans,
  containers,
  opens: 0,
  tight,
});
