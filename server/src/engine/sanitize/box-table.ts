import { guardLineStart } from '../markdown/escape';
import { endOfRun, labelText, type DrawingReader, type DrawnLine } from './paragraph-lines';
import { rowsAsList, type TextRow } from './rows';
import { joinWrapped } from './wrapping';

const TOP = /^[┌╭╔┏╒][\u2500-\u257f]+$/;
const BORDER = /^[├╠┣╞╟┡└╰╚┗╘][\u2500-\u257f]+$/;
const WALL = /[│║┃]/;
const ROW = /^[│║┃].*[│║┃]$/;

/** A table drawn with box characters, as terminals print them. */
export const readBoxTable: DrawingReader = (lines, first, site) => {
  if (!TOP.test(lines[first]?.text ?? '')) return undefined;
  const last = endOfRun(lines, first, ({ text }) => BORDER.test(text) || ROW.test(text));
  const bands = bandsOf(lines.slice(first + 1, last + 1));
  if (bands.length === 0) return undefined;

  // Where borders part every row, the lines between two are one wrapped row. Otherwise only the header can be wrapped.
  const rows = bands.flatMap((band, index) =>
    bands.length > 2 || (index === 0 && bands.length === 2) || isWrapped(band, bands) ? joined(band) : band,
  );
  const labelled = rows.map(({ from, cells }) => ({ from, cells: cells.map(labelText) }));
  if (rows.some(({ cells }) => cells.length > 1)) return { kind: 'table', last, output: rowsAsList(site, labelled) };
  const output = labelled.flatMap(({ from, cells: [text] }) => (text ? { from, text: guardLineStart(text) } : []));
  return { kind: 'table', last, output };
};

/** The rows of text between each border and the next. */
function bandsOf(lines: DrawnLine[]): TextRow[][] {
  const bands: TextRow[][] = [[]];
  for (const { start, text } of lines) {
    if (BORDER.test(text)) bands.push([]);
    else
      bands.at(-1)?.push({
        from: start,
        cells: text
          .split(WALL)
          .slice(1, -1)
          .map((cell) => cell.trim()),
      });
  }
  return bands.filter((band) => band.length > 0);
}

/** A body whose only first cell is on its first line is one row too. */
const isWrapped = (band: TextRow[], bands: TextRow[][]): boolean =>
  bands.length === 2 && band.slice(1).every(({ cells }) => cells[0] === '');

function joined(band: TextRow[]): TextRow {
  const width = band.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const cells = Array.from({ length: width }, (_, column) =>
    band.map((row) => row.cells[column] ?? '').reduce(joinWrapped),
  );
  return { from: band[0]?.from ?? 0, cells };
}
