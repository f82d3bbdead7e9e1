import { nodeOf, type Node } from '../../markdown/node';
import { skipSpace, skipSpaceBack } from '../../text/lines';
import { speakerOf } from '../../text/locale';
import { delimiterRow } from '../tables/rows';
import { attributeOf } from './elements';

const MAX_SPAN = 20;
/** A longer cell is not repeated, so that a table grows no faster than its source. */
const LONGEST_REPEATED = 100;

/** Whether all that it holds is elements of these names. */
function holdsOnly(text: string, { content, children }: Node, names: RegExp): boolean {
  const gaps = [...children, undefined].map((child, index) =>
    text.slice(children[index - 1]?.end ?? content?.start, child?.start ?? content?.end),
  );
  return (
    children.every(({ type, label = '' }) => type === 'element' && names.test(label)) && gaps.join('').trim() === ''
  );
}

function contentOf(type: Node['type'], text: string, { start, end, content = { start, end } }: Node): Node {
  const from = skipSpace(text, content.start, content.end);
  return nodeOf(type, from, skipSpaceBack(text, content.end, from), { guessed: true });
}

/** A table, after its caption. Nothing if some of it would be lost. */
export function tableOf(text: string, table: Node): Node[] | undefined {
  if (!holdsOnly(text, table, /^(?:caption|t(?:head|body|foot|r))$/)) return undefined;
  const groups = table.children.filter(({ label }) => label !== 'caption' && label !== 'tr');
  const allRows = table.children.flatMap((child) =>
    child.label === 'tr' ? child : groups.includes(child) ? child.children : [],
  );
  if (
    !groups.every((group) => holdsOnly(text, group, /^tr$/)) ||
    !allRows.every((row) => holdsOnly(text, row, /^t[hd]$/))
  )
    return undefined;

  // One cell across the top is the table's title.
  const [title, next] = allRows;
  const titles = title?.children.length === 1 && (next?.children.length ?? 0) > 1 ? title.children : [];
  const rows = allRows.slice(titles.length);
  const head = groups.find(({ label }) => label === 'thead')?.children.filter((row) => rows.includes(row));
  const firstOfBody = rows.findIndex(({ children }) => children.at(-1)?.label !== 'th');
  const headerRows = head?.length ?? (firstOfBody < 0 ? 1 : firstOfBody);
  const grid = gridOf(text, rows, headerRows);
  const width = grid.reduce((most, { length }) => Math.max(most, length), 0);
  const [first] = rows;
  if (width === 0 || !first) return undefined;

  const { start } = first;
  const names = Array.from({ length: width }, (_, column) => {
    const parts = [...new Set(grid.slice(0, headerRows).flatMap((cells) => cells[column] ?? []))];
    return nodeOf('tableCell', parts[0]?.start ?? start, parts[0]?.end ?? start, { children: parts });
  });
  const body = rows.slice(headerRows).map((row, index) => {
    const children = Array.from(
      grid[headerRows + index] ?? [],
      (cell?: Node) => cell ?? nodeOf('tableCell', row.start, row.start),
    );
    return nodeOf('tableRow', row.start, row.end, { children });
  });
  const header = nodeOf('tableRow', start, rows[headerRows - 1]?.end ?? start, { children: names });
  const captions = [...table.children.filter(({ label }) => label === 'caption'), ...titles];
  return [
    ...captions.map((caption) => contentOf('paragraph', text, caption)),
    nodeOf('table', start, table.end, { children: [header, ...body], value: delimiterRow([], width), guessed: true }),
  ];
}

/**
 * A name of columns stands over all that it spans, and a row's label beside all its rows. A value stands once, since a
 * reader might add it up, and the other cells that it spans point to it.
 */
function gridOf(text: string, rows: readonly Node[], headerRows: number): Node[][] {
  const grid: Node[][] = rows.map(() => []);
  const say = speakerOf(text);
  const spanOf = (cell: Node, name: string) =>
    Math.max(1, Math.min(MAX_SPAN, Number(attributeOf(text, cell, name)) || 1));
  for (const [index, row] of rows.entries()) {
    let column = 0;
    for (const element of row.children) {
      while (grid[index]?.[column] !== undefined) column++;
      const cell = contentOf('tableCell', text, element);
      const other = (value: string) => nodeOf('tableCell', cell.end, cell.end, { value });
      const isShort = cell.end - cell.start <= LONGEST_REPEATED;
      const isName = index < headerRows && isShort;
      const below = isName || (column === 0 && isShort) ? cell : other(say('(see above)', '（见上）'));
      const beside = isName ? cell : other(column === 0 ? '' : say('(same)', '（同前）'));
      const width = spanOf(element, 'colspan');
      for (const [down, cells] of grid.slice(index, index + spanOf(element, 'rowspan')).entries()) {
        cells[column] = down > 0 ? below : cell;
        for (let step = 1; step < width; step++) cells[column + step] = beside;
      }
    }
  }
  return grid;
}
