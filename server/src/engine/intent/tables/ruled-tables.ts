// Rows of pipes between lines of hyphens, as a program prints a table. Markdown makes headings of them.
import type { Line } from '../../markdown/blocks/line';
import type { BlockIntent, BlockReader } from '../../markdown/blocks/reader';
import { rangeOf } from '../../markdown/blocks/table';
import { nodeOf } from '../../markdown/node';
import { removal, replacement } from '../../text/edits';
import { delimiterRow, meantRow, cellCountOf } from './rows';

const isRuler = (line?: Line): line is Line =>
  line !== undefined && /[-=+]/.test(line.character) && /^(?=.*(?:--|==))(?!.*\+\+)[-=+]{3,}[ \t]*$/.test(line.rest);

/** The rows under `ruler`, and the further rulers among them. */
function bodyUnder(reader: BlockReader, ruler: Line, width: number): { rows: Line[]; rulers: Line[]; last: Line } {
  const body = { rows: [] as Line[], rulers: [] as Line[], last: ruler };
  for (let line; reader.holds((line = reader.peek(body.last))); body.last = line) {
    const isAlike = Math.abs(line.rest.length - ruler.rest.length) <= 2;
    if (line.rest.includes('|') && cellCountOf(reader.text, line) === width) body.rows.push(line);
    else if (isRuler(line) && isAlike && body.rows.at(-1) === body.last) body.rulers.push(line);
    else break;
  }
  return body;
}

export const ruledTable: BlockIntent = {
  name: 'ruled-table',
  rule: 'broken-table',
  change: 'repair',
  start(reader) {
    const { line, text } = reader;
    const top = isRuler(line) ? line : undefined;
    const header = top ? reader.peek() : line;
    if (line.depth > 0 || line.indent >= 4 || !header?.rest.includes('|') || reader.leaf?.type === 'table')
      return undefined;
    const ruler = reader.peek(header);
    if (!isRuler(ruler) || /^(?:[-+*>#]|\d+[.)]) /.test(header.rest)) return undefined;
    const width = cellCountOf(text, header);
    const crossings = ruler.rest.trim().slice(1, -1).split('+').length - 1;
    if (width < 2 || (crossings > 0 && crossings !== width - 1)) return undefined;
    const { rows, rulers, last } = bodyUnder(reader, ruler, width);
    // One line with pipes under a title with pipes may be a name and its contact details.
    if (rows.length < (top || crossings > 0 || header.character === '|' ? 1 : 2)) return undefined;

    const delimiter = delimiterRow([], width);
    // A frame leaves an empty line, which keeps the text beyond it out of the table.
    const unframed = (frame: Line) =>
      removal(frame === last ? rangeOf(frame) : { start: frame.start, end: reader.peek(frame)?.start ?? 0 });
    const fix = [
      ...(top ? [reader.leaf ? removal(rangeOf(top)) : unframed(top)] : []),
      replacement(rangeOf(ruler), delimiter),
      ...rulers.map(unframed),
    ];
    if (!reader.deviate(ruledTable, rangeOf(ruler), fix)) return undefined;
    const children = [header, ...rows].map((each) => meantRow(text, rangeOf(each)).row);
    reader.add(nodeOf('table', line.first, last.last, { children, value: delimiter, guessed: true }));
    reader.line = last;
    return 'leaf';
  },
};
