// Tables that GFM does not read as they were meant.
import type { Line } from '../../markdown/blocks/line';
import type { BlockIntent, BlockReader } from '../../markdown/blocks/reader';
import { addRow, lineAbove, openTable, pipesIn, rangeOf, rowOf } from '../../markdown/blocks/table';
import { marginAt } from '../../markdown/containers';
import type { Intent } from '../../markdown/deviation';
import { nodeOf, type Node } from '../../markdown/node';
import { insertion, removal, replacement } from '../../text/edits';
import { lineEndingAt } from '../../text/lines';
import type { Edit, Range } from '../../types';
import { delimiterCells, delimiterRow, meantRow, cellCountOf } from './rows';

const named = (name: string): Intent => ({ name, rule: 'broken-table', change: 'repair' });
const pipeInCode = named('pipe-in-code');
const unfitDelimiter = named('unfit-delimiter');
const tableUnderItem = named('table-under-item');
const lineUnderTable = named('line-under-table');
const secondDelimiter = named('second-delimiter');

const WHOLE_ROW = /^\|.+\|[ \t]*$/;

const emptyLineBefore = (text: string, line: Line): Edit[] => [
  insertion(line.start, marginAt(text, line.first).trimEnd() + lineEndingAt(text, line.start)),
];

/** A template's tags may stand for any number of cells or rows. */
const hasTags = ({ text, source }: BlockReader, { start, end }: Range): boolean =>
  text.slice(start, end) !== source.slice(start, end);

const keepsPipes = (reader: BlockReader, [start = 0, ...others]: number[]): boolean =>
  reader.deviate(
    pipeInCode,
    { start, end: start + 1 },
    [start, ...others].map((pipe) => insertion(pipe, '\\')),
  );

/** Whether the current line is meant as the delimiter row of the one above, and now is. */
function opensTable(reader: BlockReader, above: Range): boolean {
  const { text, line, lastLine } = reader;
  const cells = delimiterCells(line);
  if (!cells || pipesIn(text, above).length === 0 || hasTags(reader, above)) return false;
  const { row, quoted } = meantRow(text, above);
  const width = row.children.length;
  const isFit = cells.length === width && !/[—–－+]/.test(line.rest);
  const delimiter = isFit ? line.rest.trimEnd() : delimiterRow(cells, width);
  if (!isFit) {
    const first = reader.peek();
    const details = [width, cells.length];
    // If the header is the odd one out, nobody can tell which columns its cells name.
    if (first?.rest.includes('|') && cells.length !== width && cellCountOf(text, first) !== width) {
      reader.doubt(unfitDelimiter, rangeOf(line), [], details);
      return false;
    }
    if (!reader.deviate(unfitDelimiter, rangeOf(line), [replacement(rangeOf(line), delimiter)], details)) return false;
  }
  if (quoted.length > 0 && !keepsPipes(reader, quoted)) return false;
  if (reader.isLazy) {
    const isApart = lastLine.depth === line.depth && above.start > (reader.paragraph?.start ?? 0);
    if (!isApart || !reader.deviate(tableUnderItem, above, emptyLineBefore(text, lastLine))) return false;
  } else if (isFit && quoted.length === 0) return false;
  openTable(reader, row, delimiter).guessed = true;
  return true;
}

/** Whether the current line, which GFM takes for a row of `table`, has been read otherwise. */
function takesRow(reader: BlockReader, table: Node): boolean {
  const { text, line } = reader;
  const [header = table] = table.children;
  const range = rangeOf(line);
  const pipes = pipesIn(text, range);
  if (pipes.length === 0) {
    // Text between rows is a wrapped cell or the name of a section, and one column needs no pipes.
    const below = reader.peek();
    const isBetween = reader.holds(below) && below.rest.includes('|') && !delimiterCells(reader.peek(below));
    if (
      isBetween ||
      hasTags(reader, range) ||
      header.children[0]?.end === table.start + text.slice(table.start).search(/[ \t]*[\r\n]/)
    )
      return false;
    if (!reader.deviate(lineUnderTable, range, emptyLineBefore(text, line))) return false;
    reader.openText();
    return true;
  }
  if (delimiterCells(line)?.every((cell) => cell.includes('---'))) {
    return reader.deviate(secondDelimiter, range, [removal({ start: table.end, end: range.end })]);
  }
  const width = header.children.length;
  if (pipes.length < width || rowOf(text, range, pipes).children.length <= width) return false;
  const { row, quoted } = meantRow(text, range);
  if (quoted.length === 0 || row.children.length > width || !keepsPipes(reader, quoted)) return false;
  addRow(table, { ...row, guessed: true });
  return true;
}

export const nearTable: BlockIntent = {
  ...named('near-table'),
  text(reader) {
    const { leaf } = reader;
    if (leaf?.type === 'table') return !reader.isLazy && takesRow(reader, leaf);
    const above = lineAbove(reader);
    return above !== undefined && opensTable(reader, above);
  },
};

/** An empty line ends a table. A template's loop leaves one after each row, and some models write them too. */
export const spacedRows: BlockIntent = {
  ...named('spaced-rows'),
  after(reader) {
    const { text, leaf, line } = reader;
    if (!leaf || line.character !== '|' || line.depth > 0 || !WHOLE_ROW.test(line.rest)) return;
    let [gap, next] = [undefined as Line | undefined, reader.peek()];
    for (; next?.isBlank; next = reader.peek(next)) gap = next;
    if (!gap || !next || !WHOLE_ROW.test(next.rest)) return;
    const isTable = leaf.type === 'table';
    const isDelimiter = (each?: Line) => delimiterCells(each) !== undefined && each?.rest.includes('--');
    let below = reader.peek(next);
    while (below?.isBlank) below = reader.peek(below);
    const known = reader.deviations.findLast(({ intent, start }) => intent === spacedRows && start >= leaf.start);
    const width = isTable ? (leaf.children[0]?.children.length ?? 0) : cellCountOf(text, line);
    // A value with a pipe in it makes a row too long. The rows around it show that it belongs.
    const isAmongRows =
      isTable && (known !== undefined || (below?.character === '|' && cellCountOf(text, below) === width));
    if (isAmongRows ? cellCountOf(text, next) < width : cellCountOf(text, next) !== width) return;
    if (isTable ? isDelimiter(next) || delimiterCells(below) : leaf.start < line.first || !isDelimiter(next)) return;

    const edit = removal({ start: line.end + lineEndingAt(text, next.start).length, end: next.start });
    known?.fix.push(edit);
    if (known?.sure ?? reader.deviate(spacedRows, { start: next.first, end: next.first + 1 }, [edit]))
      reader.line = gap;
  },
};

/** GFM drops the cells that the header has none for. */
export const overlongRow: BlockIntent = {
  ...named('overlong-row'),
  finish(reader) {
    const { text } = reader;
    const filledWidth = ({ children }: Node) => children.findLastIndex(({ start, end }) => start < end) + 1;
    for (const table of reader.tables) {
      const [header, ...body] = table.children;
      const width = header?.children.length ?? 0;
      const first = body.find((row) => filledWidth(row) > width);
      if (!header || !first || hasTags(reader, table)) continue;
      const missing = body.reduce((most, row) => Math.max(most, filledWidth(row)), 0) - width;
      const added = (end: number, cell: string) =>
        (/(?<!\\)\|$/.test(text.slice(end - 2, end)) ? '' : ' |') + cell.repeat(missing);
      const namesEnd = header.start + text.slice(header.start, header.end).search(/[ \t]*[\r\n]/);
      const fix = [insertion(namesEnd, added(namesEnd, ' |')), insertion(header.end, added(header.end, '---|'))];
      if (!reader.deviate(overlongRow, first, fix, [first.children.length, width])) continue;
      for (let count = 0; count < missing; count++) header.children.push(nodeOf('tableCell', namesEnd, namesEnd));
      Object.assign(table, { guessed: true, value: (table.value ?? '') + added(header.end, '---|') });
    }
  },
};
