import { runsBetween, onOneLine } from '../message/spans';
import type { Leaf, Span, Table } from '../message/tree';
import type { Target } from '../targets/target';
import { lowerInline } from './inline';
import type { Lowering } from './lowering';
import { hasText, isTooLongToRepeat, shortened } from './rows';
import { tableAsList } from './table-list';
import { tableAsCode } from './table-monospace';

const SPACED_ROW = /^\| .*[ -]\|$/;
const CRAMPED_PIPE = /[^ \\]\||(?<!\\)\|[^ ]/;

export function lowerTable(table: Table, lowering: Lowering): Leaf[] {
  const { draws, isVerbatim, record, settings, target } = lowering;
  const isKept = isVerbatim || settings.keep.includes('table');
  const header = lowerInline(table.header, lowering);
  const written = table.rows.map((row) => lowerInline(row, lowering));
  const rows = settings.fillDown ? filledDown(header, written) : written;
  if (!draws('table') || !(isKept || canDraw([header, ...rows], target))) {
    record('table', table);
    const withCells = (leaf: Leaf) => ({ leaf, cells: runsBetween('cell', leaf.spans) });
    const [names, body] = [withCells(header), rows.map(withCells)];
    // Not `draws`: to keep the author's fences is no reason to write new ones.
    const code = target.draws.includes('code') ? tableAsCode(table, names, body) : undefined;
    return code ? [code] : tableAsList(names, body, lowering);
  }
  const drawn = (row: Leaf) =>
    isKept ? row : spaced(draws('break-tag') ? row : { ...row, spans: onOneLine(row.spans) });
  const head = drawn(header);
  return [head, ...rows.map((row) => ({ ...drawn(row), header: head }))];
}

/** Not with too many columns, nor with a pipe in a cell where no escape works. */
function canDraw(rows: Leaf[], { dialect, maxColumns = Infinity }: Target): boolean {
  const takesNoPipe = dialect.printer === 'markdown' && dialect.escapes === 'none';
  return rows.every(
    ({ spans }) =>
      spans.filter(({ type }) => type === 'cell').length < maxColumns &&
      !(takesNoPipe && spans.some(({ text }) => text.includes('|'))),
  );
}

/** Each row that has text but an empty first cell gets the first cell of the row above. */
function filledDown(header: Leaf, rows: Leaf[]): Leaf[] {
  let above: readonly Span[] = [];
  return rows.map((row) => {
    const [first = [], ...rest] = runsBetween('cell', row.spans);
    if (first.length > 0) above = isTooLongToRepeat(first) ? [shortened(first, header)] : first;
    const isFilled = first.length === 0 && above.length > 0 && rest.some(hasText);
    return isFilled ? { ...row, spans: [...above, ...row.spans], written: undefined } : row;
  });
}

/** Platforms document their tables with a space inside each pipe. */
function spaced(row: Leaf): Leaf {
  const isSpaced = (line: string) => SPACED_ROW.test(line) && !CRAMPED_PIPE.test(line);
  const { written = '', delimiter } = row;
  if (delimiter === undefined) return isSpaced(written) ? row : { ...row, written: undefined };
  const hyphens = isSpaced(delimiter) ? delimiter : `| ${delimiter.match(/:?-+:?/g)?.join(' | ') ?? ''} |`;
  return { ...row, delimiter: hyphens, written: undefined };
}
