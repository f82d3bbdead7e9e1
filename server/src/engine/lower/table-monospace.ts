import { spansOfLines, textOf } from '../message/spans';
import type { Leaf, Span, Table } from '../message/tree';
import type { Row } from './rows';
import { widthOf } from '../text/width';

/** The columns of monospace text that a phone shows without wrapping. */
const PHONE_WIDTH = 32;
const GUTTER = '  ';
/** The names and the hyphens, each with its line break. */
const HEADER_SPANS = 4;

/** Code has no links, line breaks or spoilers, and a struck price would be read as the true one. */
const needsMore = ({ type, marks }: Span): boolean =>
  (type !== 'text' && type !== 'code' && type !== 'cell') ||
  marks.some((mark) => mark.type === 'link' || mark.type === 'strike' || mark.type === 'spoiler');

/** The table as aligned code, if that fits a phone and loses nothing. */
export function tableAsCode(
  { start, end, header: { delimiter = '' } }: Table,
  header: Row,
  body: Row[],
): Leaf | undefined {
  const widths: number[] = [];
  const rows: { leaf: Leaf; texts: string[] }[] = [];
  for (const { leaf, cells } of [header, ...body]) {
    if (leaf.spans.some(needsMore)) return undefined;
    const texts = cells.map(textOf);
    if (texts.some((text) => text.length > 2 * PHONE_WIDTH || text.includes('\t'))) return undefined;
    for (const [column, text] of texts.entries()) widths[column] = Math.max(widths[column] ?? 1, widthOf(text));
    if (widths.reduce((sum, width) => sum + GUTTER.length + width) > PHONE_WIDTH) return undefined;
    rows.push({ leaf, texts });
  }
  if (body.length === 0 || widths.length < 2) return undefined;

  const endsRight = (delimiter.match(/:?-+:?/g) ?? []).map((hyphens) => /^-+:$/.test(hyphens));
  const aligned = (text: string, column: number) => {
    const padding = ' '.repeat((widths[column] ?? 0) - widthOf(text));
    return endsRight[column] ? padding + text : text + padding;
  };
  const lines = rows.map(({ leaf, texts }) => ({
    start: leaf.start,
    end: leaf.end,
    text: texts.map(aligned).join(GUTTER).trimEnd(),
  }));
  const hyphens = {
    start: header.leaf.end,
    end: header.leaf.end,
    text: widths.map((width) => '-'.repeat(width)).join(GUTTER),
  };
  const { containers, tight } = header.leaf;
  const spans = spansOfLines(lines.toSpliced(1, 0, hyphens));
  return { type: 'code', start, end, spans, columnNames: spans.slice(0, HEADER_SPANS), containers, opens: 0, tight };
}
