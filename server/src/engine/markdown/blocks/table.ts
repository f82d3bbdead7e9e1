import { lineStart, skipSpace, skipSpaceBack } from '../../text/lines';
import type { Range } from '../../types';
import { nodeOf, type Node } from '../node';
import type { Line } from './line';
import type { OpenBlocks } from './open-blocks';

const DELIMITER_CELL = /^:?-+:?$/;
const ESCAPE_OR_PIPE = /\\[\\|]|\|/g;

/** The offsets of the pipes of a row that are not escaped. */
export function pipesIn(text: string, { start, end }: Range): number[] {
  const [row, pipes] = [text.slice(start, end), [] as number[]];
  ESCAPE_OR_PIPE.lastIndex = 0;
  for (let match; (match = ESCAPE_OR_PIPE.exec(row));) if (match[0] === '|') pipes.push(start + match.index);
  return pipes;
}

/** A row with its cells, which are trimmed. */
export function rowOf(text: string, { start, end }: Range, pipes = pipesIn(text, { start, end })): Node {
  const children: Node[] = [];
  let from = start;
  for (const edge of pipes.at(-1) === end - 1 ? pipes : [...pipes, end]) {
    const first = skipSpace(text, from, edge);
    if (edge > start) children.push(nodeOf('tableCell', first, skipSpaceBack(text, edge, first)));
    from = edge + 1;
  }
  return nodeOf('tableRow', start, end, { children });
}

export const rangeOf = ({ first, last }: Line): Range => ({ start: first, end: last });

/** The last line of the open paragraph. */
export const lineAbove = ({ paragraph, lastLine }: OpenBlocks): Range | undefined =>
  paragraph && { start: lastLine.first, end: paragraph.end };

/** Starts a table if the current line is the delimiter row of the one above. */
export function startsTable(open: OpenBlocks): boolean {
  const { text, line } = open;
  const above = lineAbove(open);
  if (!above || open.isLazy || open.lastLine.indent >= 4 || !/^(?=.*[|:])[-|: \t]+$/.test(line.rest)) return false;
  const [header, { children: cells }] = [rowOf(text, above), rowOf(text, rangeOf(line))];
  const isDelimiter = cells.every(({ start, end }) => DELIMITER_CELL.test(text.slice(start, end)));
  if (!isDelimiter || cells.length === 0 || cells.length !== header.children.length) return false;
  openTable(open, header, text.slice(line.first, line.last));
  return true;
}

/** The header's row reaches to the end of the current line, which is the delimiter row. */
export function openTable(open: OpenBlocks, header: Node, delimiter: string): Node {
  const { paragraph, text, line } = open;
  if (paragraph && paragraph.start >= header.start) {
    open.siblings.pop();
    open.leaf = undefined;
  } else if (paragraph && paragraph.end > header.start)
    paragraph.end = skipSpaceBack(text, lineStart(text, header.start));
  header.end = line.last;
  const table = nodeOf('table', header.start, header.end, { children: [header], value: delimiter });
  open.openLeaf(table);
  open.tables.push(table);
  return table;
}

export function addRow(table: Node, row: Node): void {
  table.children.push(row);
  table.end = row.end;
}
