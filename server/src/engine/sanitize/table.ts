import type { Node } from '../markdown/node';
import { rewrite, rewriteAsLines, treatmentOf, type Rewrite, type Site } from './rewrite';
import { rowsAsList } from './rows';

export function rewriteTable(site: Site, table: Node): Rewrite[] {
  const { tree } = site;
  const treatment = treatmentOf('table', site);
  if (treatment === 'keep') return [];
  const rows = tree.rows(table);

  if (treatment === 'draw') {
    return rows.flatMap((row) => {
      const source = tree.masked.slice(row.start, row.end);
      if (/^\|.*\|$/.test(source) && !/[^ \\]\||(?<!\\)\|[^ ]/.test(source)) return [];
      return rewrite('spacing', row, `| ${row.cells.map((cell) => tree.source(cell)).join(' | ')} |`);
    });
  }
  const texts = rows
    .filter((_, index) => index !== 1)
    .map(({ start, cells }) => ({ from: start, cells: cells.map((cell) => tree.source(cell).replaceAll('\\|', '|')) }));
  return [rewriteAsLines('table', site, table, table, rowsAsList(site, texts))];
}
