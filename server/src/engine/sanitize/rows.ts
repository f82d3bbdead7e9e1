// A table as a list, for a screen that is narrow and draws no tables.
import { guardLineStart } from '../markdown/escape';
import { parseInline } from '../markdown/inline';
import { isBlockTagLine } from '../markdown/tags';
import type { OutputLine, Site } from './rewrite';

export interface TextRow {
  from: number;
  /** Inline Markdown. */
  cells: string[];
}

const BREAK_AT_EDGE = /^(?:<br\s*\/?>\s*)+|(?:<br\s*\/?>\s*){1,9}$/gi;

/** A caption with the header words that no item will show, then one item a row. */
export function rowsAsList({ syntax, settings }: Site, [header, ...body]: TextRow[]): OutputLine[] {
  if (!header) return [];
  const names = header.cells.map(tidy);
  const rows = body
    .map(({ from, cells }) => ({ from, cells: cells.map(tidy) }))
    .filter(({ cells }) => cells.some(Boolean));
  const isWide = names.length > 2;
  const unshown = names.filter(
    (name, column) => name && (column === 0 || !isWide || !rows.some(({ cells }) => cells[column])),
  );
  const caption = rows.length > 0 ? withColon(unshown.join(' / ')).trimEnd() : unshown.join(' / ');
  const lines = caption
    ? [guardLineStart(caption), ''].slice(0, rows.length > 0 ? 2 : 1).map((text) => ({ from: header.from, text }))
    : [];

  let lead = '';
  for (const { from, cells } of rows) {
    const [first = '', ...rest] = cells;
    // A line such as `{% for … %}` steers the rows and is none itself.
    if (!rest.some(Boolean) && isBlockTagLine(first, settings.tags)) {
      lines.push({ from, text: first });
      continue;
    }
    lead = first ? bold(first) : lead;
    const values = rest.flatMap((value, index) =>
      value ? (isWide ? withColon(names[index + 1] ?? '') : '') + value : [],
    );
    const parts = isWide ? [lead, ...values] : [[lead, values.join(' ')].filter(Boolean).join(': ')];
    const item = parts.filter(Boolean).map(guardLineStart).join(syntax.lineBreak);
    for (const [index, text] of item.split('\n').entries())
      lines.push({ from, text: (index === 0 ? '- ' : '  ') + text });
  }
  return lines;
}

const tidy = (cell: string): string => cell.replace(BREAK_AT_EDGE, '').trim();

const withColon = (name: string): string => (name === '' ? '' : /[:：]\**$/.test(name) ? `${name} ` : `${name}: `);

function bold(text: string): string {
  if (!/[*\\]|__/.test(text)) return `**${text}**`;
  const isBold = (candidate: string) => {
    const [node, another] = parseInline(candidate);
    return node?.type === 'strong' && !another;
  };
  // A cell with bold text of its own has said what matters in it.
  if (parseInline(text).some(({ type }) => type === 'strong')) return text;
  return [`**${text}**`, `__${text}__`].find(isBold) ?? text;
}
