// Signs that start a line of text, where Markdown would start a block with them and hide them.
import type { Line } from '../../markdown/blocks/line';
import type { BlockIntent, BlockReader } from '../../markdown/blocks/reader';
import { rangeOf } from '../../markdown/blocks/table';
import { insertion, replacement } from '../../text/edits';

const FIGURE = String.raw`\p{Sc}?\d`;
const COMPARES = new RegExp(`^>(?:= ?)?${FIGURE}(?!\\d*[.)] )`, 'u');
/** `> 1. Step` is a quoted list, and a date or a time opens a quoted sentence. */
const MAY_COMPARE = new RegExp(String.raw`^> ${FIGURE}(?!\d*[.)] |\d{3}[\p{L}/-]|\d?:\d)`, 'u');
const THRESHOLD = new RegExp(String.raw`^> ${FIGURE}[\d,.]* ?[\p{L}%℃]{0,3}[:：]`, 'u');
const OTHER_BOUND = new RegExp(`^(?:<=?|[≤≥＜]) ?${FIGURE}`, 'u');
const LINES_AHEAD = 5;

function isComparison(reader: BlockReader, line: Line): boolean {
  if (reader.isLazy && reader.containers[line.depth]?.node.type === 'blockquote') return false;
  if (COMPARES.test(line.rest)) return true;
  if (!MAY_COMPARE.test(line.rest)) return false;
  let below = reader.peek(line);
  if (below?.character === '>' && !MAY_COMPARE.test(below.rest)) return false;
  if (THRESHOLD.test(line.rest)) return true;
  const opensItem = reader.justOpened !== undefined && !reader.isInQuote;
  if (opensItem || (reader.paragraph && OTHER_BOUND.test(reader.lastLine.rest))) return true;
  for (let count = 0; below && !below.isBlank && count < LINES_AHEAD; count++, below = reader.peek(below)) {
    if (OTHER_BOUND.test(below.rest)) return true;
  }
  return false;
}

/** `>= 18` is no quote. With a space, as in `> 90`, it must open an item, be a label, or stand near a line such as `< 60`. */
export const comparison: BlockIntent = {
  name: 'comparison',
  rule: 'accidental-emphasis',
  change: 'repair',
  start(reader) {
    const { line } = reader;
    if (line.character !== '>' || line.indent >= 4 || !isComparison(reader, line)) return undefined;
    const sign = { start: line.first, end: line.first + 1 };
    return reader.deviate(comparison, sign, [insertion(line.first, '\\')]) ? 'text' : undefined;
  },
};

/** Five fields of a schedule, of which the first two would be bullets or a rule. */
export const schedule: BlockIntent = {
  name: 'schedule',
  rule: 'accidental-emphasis',
  change: 'repair',
  start(reader) {
    const { line } = reader;
    const fields = line.character === '*' && /^\* \*(?: [*\d][\d*/,-]*){3}(?! \*|\S)/.exec(line.rest)?.[0];
    if (!fields || line.indent >= 4) return undefined;
    const range = { start: line.first, end: line.first + fields.length };
    return reader.deviate(schedule, range, [replacement(range, fields.replaceAll('*', '\\*'))], ['*'])
      ? 'text'
      : undefined;
  },
};

/** `[Alice]: hello` would define a link, and vanish once `[Alice]` is written. An address has more than a word. */
export const labelledLine: BlockIntent = {
  name: 'labelled-line',
  change: 'reference',
  start(reader) {
    const { line } = reader;
    if (line.character !== '[' || reader.paragraph || reader.source !== reader.text) return undefined;
    if (!/^\[[^[\]^][^[\]]*\]:[ \t]*[^\s/#<.:]+[.:]?[ \t]*$/.test(line.rest) || line.indent >= 4) return undefined;
    reader.deviate(labelledLine, rangeOf(line));
    reader.openText({ guessed: true });
    // A definition under it would be more of its text, and show.
    if (/^\[[^[\]]+\]:[ \t]*\S*[/#<]/.test(reader.peek()?.rest ?? '')) reader.close(line.depth);
    return 'leaf';
  },
};
