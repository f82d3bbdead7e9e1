// Tables and dividers that are drawn with box characters, as terminals print them.
import type { Line } from '../../markdown/blocks/line';
import type { BlockIntent } from '../../markdown/blocks/reader';
import { rangeOf, rowOf } from '../../markdown/blocks/table';
import { nodeOf, type Node } from '../../markdown/node';
import { DIVIDER } from '../../text/drawing';
import { firstWord } from '../../text/wrapping';
import { widthOf } from '../../text/width';
import { delimiterRow } from '../tables/rows';

/** A line between two borders. `texts` are its cells with their padding. */
interface DrawnRow {
  row: Node;
  texts: string[];
}

const TOP = /^[┌╭╔┏╒][\u2500-\u257f]+\s*$/;
const BORDER = /^[├╠┣╞╟┡└╰╚┗╘][\u2500-\u257f]+\s*$/;
const ROW = /^[│║┃].*[│║┃]\s*$/;
const WALL = /[│║┃]/g;
const FIGURE = /^[^\p{L}\d\s]{0,2}\d[\d,.:]* ?\S{0,3}$/u;

function drawnRow(text: string, line: Line): DrawnRow {
  const walls = Array.from(line.rest.matchAll(WALL), ({ index }) => line.first + index);
  return { row: rowOf(text, rangeOf(line), walls), texts: line.rest.split(WALL).slice(1, -1) };
}

/** Whether the lines between two borders are one wrapped row, or a row each. */
function isOneRow(band: DrawnRow[], index: number, bandCount: number): boolean {
  const isEmpty = (cell = '') => cell.trim() === '';
  // A figure does not wrap into another.
  const isFigure = (cell = '') => FIGURE.test(cell.trim());
  const stacksFigures = ({ texts }: DrawnRow, line: number) =>
    texts.some((cell, column) => isFigure(cell) && isFigure(band[line - 1]?.texts[column]));
  if (band.some(stacksFigures)) return false;
  // A body without inner borders is many rows, unless only its first line has a first cell.
  if (bandCount < 3 && index === bandCount - 1)
    return bandCount === 2 && band.slice(1).every(({ texts }) => isEmpty(texts[0]));
  // Lines that are full in every column were wrapped only if no cell had room for the word below it.
  const hadRoom = (above = '', below: string) =>
    widthOf(`  ${above.trim()} ${firstWord(below.trim())}`) <= widthOf(above);
  return (
    band.some(({ texts }) => texts.some(isEmpty)) ||
    !band.slice(1).some(({ texts }, line) => texts.some((cell, column) => hadRoom(band[line]?.texts[column], cell)))
  );
}

/** A cell that was wrapped has its lines for children. */
function joined(rows: Node[]): Node {
  const [{ start, children: top } = nodeOf('tableRow', 0, 0)] = rows;
  const width = rows.reduce((most, { children }) => Math.max(most, children.length), 0);
  const children = Array.from({ length: width }, (_, column) => {
    const parts = rows.flatMap((row) => row.children[column] ?? []).filter((cell) => cell.start < cell.end);
    return nodeOf('tableCell', top[column]?.start ?? start, top[column]?.end ?? start, { children: parts });
  });
  return nodeOf('tableRow', start, rows.at(-1)?.end ?? start, { children });
}

export const boxTable: BlockIntent = {
  name: 'box-table',
  change: 'table',
  start(reader) {
    const { line, text } = reader;
    if (line.character <= '~' || !TOP.test(line.rest) || reader.isInQuote) return undefined;
    const bands: DrawnRow[][] = [[]];
    let last = line;
    for (
      let next;
      reader.holds((next = reader.peek(last))) && (BORDER.test(next.rest) || ROW.test(next.rest));
      last = next
    ) {
      if (BORDER.test(next.rest)) bands.push([]);
      else bands.at(-1)?.push(drawnRow(text, next));
    }
    const rows = bands
      .filter((band) => band.length > 0)
      .flatMap((band, index, all) => {
        const own = band.map(({ row }) => row);
        return own.length > 1 && isOneRow(band, index, all.length) ? joined(own) : own;
      });
    const width = rows.reduce((most, { children }) => Math.max(most, children.length), 0);
    if (width === 0) return undefined;

    reader.deviate(boxTable, { start: line.first, end: last.last });
    const [header] = rows;
    while (header && header.children.length < width) header.children.push(nodeOf('tableCell', header.end, header.end));
    // A box around text is no table.
    const lines = bands.flat().flatMap(({ row }) => row.children.filter(({ start, end }) => start < end));
    if (width === 1) for (const { start, end } of lines) reader.add(nodeOf('paragraph', start, end, { guessed: true }));
    else
      reader.add(
        nodeOf('table', line.first, last.last, { children: rows, value: delimiterRow([], width), guessed: true }),
      );
    reader.line = last;
    return 'leaf';
  },
};

export const drawnRule: BlockIntent = {
  name: 'drawn-rule',
  change: 'rule',
  start(reader) {
    const { line } = reader;
    if (line.character <= '~' || !/^(?:[─━═]{3,}|[―—–]{4,})\s*$/.test(line.rest) || reader.isInQuote) return undefined;
    // Ours is a rule's text already.
    const type = line.rest.trim() === DIVIDER ? 'paragraph' : 'thematicBreak';
    const node = reader.add(nodeOf(type, line.first, line.last, { guessed: type !== 'paragraph' }));
    if (node.guessed) reader.deviate(drawnRule, node);
    return 'leaf';
  },
};
