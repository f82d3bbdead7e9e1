// Lines that were meant as the rows of a table, read as their author read them.
import type { Line } from '../../markdown/blocks/line';
import { pipesIn, rowOf } from '../../markdown/blocks/table';
import type { Node } from '../../markdown/node';
import type { Range } from '../../types';

/** A span that starts or ends at a cell's edge is two stray delimiters in neighbouring cells. */
const CODE_OR_FORMULA =
  /(?<![`\\])(`{1,3})(?!`| +\|)[^`]+(?<!\| +)\1(?!`)|\$(?![\s\d])[^$]+(?<!\s)\$(?!\d)|\\\(.+?\\\)|\(\w[^()|]{0,40}(?<! )\|(?! )[^()|]{1,40}\)/g;
const DASHES = /[—–－]/g;

/** A row in which a pipe in a code span, a formula or `P(A|B)` parts no cells, and those pipes. */
export function meantRow(text: string, range: Range): { row: Node; quoted: number[] } {
  const source = text.slice(range.start, range.end);
  const quoted = Array.from(source.length > 10_000 ? [] : source.matchAll(CODE_OR_FORMULA)).flatMap(
    ({ index, 0: span }) => pipesIn(text, { start: range.start + index, end: range.start + index + span.length }),
  );
  const pipes = pipesIn(text, range);
  return {
    row: rowOf(text, range, quoted.length > 0 ? pipes.filter((pipe) => !quoted.includes(pipe)) : pipes),
    quoted,
  };
}

export const delimiterRow = (cells: string[], width: number): string =>
  `|${Array.from({ length: width }, (_, column) => cells[column] ?? '---').join('|')}|`;

/** The cells of a line that was meant as a delimiter row, with hyphens for any other dashes. */
export function delimiterCells(line?: Line): string[] | undefined {
  const row = line && /[-—–－:|]/.test(line.character) ? line.rest.trimEnd() : '';
  if (!row.includes('|') || !/^[-—–－:|+ \t]+$/.test(row)) return undefined;
  const cells = row
    .replace(DASHES, '-')
    .replace(/^\||\|$/g, '')
    .split(/[|+]/);
  return cells.every((cell) => /^:?-+:?$/.test(cell.trim())) ? cells : undefined;
}

export const cellCountOf = (text: string, { first, last }: Line): number =>
  meantRow(text, { start: first, end: last }).row.children.length;
