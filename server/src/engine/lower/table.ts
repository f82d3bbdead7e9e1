import { runsBetween, onOneLine } from '../message/spans';
import type { Leaf, Table } from '../message/tree';
import { lowerInline } from './inline';
import type { Lowering } from './lowering';
import { tableAsList } from './table-list';
import { tableAsCode } from './table-monospace';

const SPACED_ROW = /^\| .*[ -]\|$/;
const CRAMPED_PIPE = /[^ \\]\||(?<!\\)\|[^ ]/;

export function lowerTable(table: Table, lowering: Lowering): Leaf[] {
  const { draws, isVerbatim, record, settings, target } = lowering;
  const [header, rows] = [lowerInline(table.header, lowering), table.rows.map((row) => lowerInline(row, lowering))];
  if (!draws('table')) {
    record('table', table);
    const withCells = (leaf: Leaf) => ({ leaf, cells: runsBetween('cell', leaf.spans) });
    const [names, body] = [withCells(header), rows.map(withCells)];
    // Not `draws`: to keep the author's fences is no reason to write new ones.
    const code = target.draws.includes('code') ? tableAsCode(table, names, body) : undefined;
    return code ? [code] : tableAsList(names, body, settings.tags);
  }
  const isKept = isVerbatim || settings.keep.includes('table');
  const drawn = (row: Leaf) =>
    isKept ? row : spaced(draws('break-tag') ? row : { ...row, spans: onOneLine(row.spans) });
  const head = drawn(header);
  return [head, ...rows.map((row) => ({ ...drawn(row), header: head }))];
}

/** Platforms document their tables with a space inside each pipe. */
function spaced(row: Leaf): Leaf {
  const isSpaced = (line: string) => SPACED_ROW.test(line) && !CRAMPED_PIPE.test(line);
  const { written = '', delimiter } = row;
  if (delimiter === undefined) return isSpaced(written) ? row : { ...row, written: undefined };
  const hyphens = isSpaced(delimiter) ? delimiter : `| ${delimiter.match(/:?-+:?/g)?.join(' | ') ?? ''} |`;
  return { ...row, delimiter: hyphens, written: undefined };
}
