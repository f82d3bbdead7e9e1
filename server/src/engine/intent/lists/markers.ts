// What the markers of a list say: its numbers, and signs that would all be drawn as one bullet.
import type { Line } from '../../markdown/blocks/line';
import type { BlockIntent, BlockReader } from '../../markdown/blocks/reader';
import { marginAt } from '../../markdown/containers';
import type { Node } from '../../markdown/node';
import { hasBlockTag } from '../../markdown/tags';
import { insertion, replacement } from '../../text/edits';
import { lineEndingAt, lineStart } from '../../text/lines';

/** CommonMark's own way to end a list. */
const LIST_END = '<!-- -->';

function keepNumbers(reader: BlockReader, items: Node[], intent: BlockIntent, isSure: boolean): void {
  const { text } = reader;
  const digits = items.map(({ start }) => /^\d+/.exec(text.slice(start, start + 9))?.[0] ?? '');
  const numbers = digits.map(Number);
  // Who writes "1." for every item up to the last leaves the counting to Markdown.
  const last = numbers.at(-1) ?? 0;
  const run = numbers.findLastIndex((number) => number !== last) + 1;
  const uncounted = last <= 1 && run < numbers.length - 1 ? run : Infinity;
  let [shown, isChanged] = [(numbers[0] ?? 0) - 1, false];
  for (const [index, item] of items.entries()) {
    const number = numbers[index] ?? 0;
    if (++shown !== number && index < uncounted) {
      const range = { start: item.start, end: item.start + (digits[index]?.length ?? 0) };
      const line = marginAt(text, item.start) + LIST_END + lineEndingAt(text, item.start);
      const fix = [insertion(lineStart(text, item.start), line)];
      if (!isSure) reader.doubt(intent, range, fix, [shown, number]);
      const isFollowed = isSure && reader.deviate(intent, range, fix, [shown, number]);
      isChanged ||= isFollowed;
      if (isFollowed || !isSure) shown = number;
    }
    if (isChanged) item.number = shown;
  }
}

/** An item shows the number that was written. A text that is sent byte for byte cannot make it, and so is not `sure`. */
export function writtenNumber(isSure: boolean): BlockIntent {
  const intent: BlockIntent = {
    name: 'written-number',
    rule: 'broken-list',
    change: 'repair',
    finish(reader) {
      const { text, source } = reader;
      for (const { children, start, end } of reader.lists) {
        // A template's branches may each have the same number.
        if (children.length < 2 || children[0]?.number === undefined) continue;
        if (text !== source && hasBlockTag(source.slice(start, end))) continue;
        keepNumbers(reader, children, intent, isSure);
      }
    },
  };
  return intent;
}

const SIGNED = /^[+-] +\S/;
const BEFORE_FIGURE = /^[+-] +\p{Sc}?\d/u;
const FIGURE = /^(?:- +)?\p{Sc}?\d[\d,.]* *$/u;
const MOST_SIGNED = 200;
const MOST_WITHOUT_PLUS = 10;

/** The lines from the current one on that begin with a sign which is meant as one. `isLoose`: with one empty line between any. */
function signedLines(reader: BlockReader, isLoose: boolean): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined = reader.line;
  let hasPlus = false;
  while (reader.holds(line) && line.column === reader.line.column && SIGNED.test(line.rest)) {
    hasPlus ||= line.character === '+';
    if (lines.push(line) > (hasPlus ? MOST_SIGNED : MOST_WITHOUT_PLUS)) return [];
    line = reader.peek(line);
    if (isLoose && line?.isBlank) line = reader.peek(line);
  }
  const signs = new Set(lines.map(({ character }) => character));
  const haveFigures = lines.every(({ rest }) => BEFORE_FIGURE.test(rest));
  const isSum = reader.paragraph && FIGURE.test(reader.lastLine.rest) && lines.every(({ rest }) => FIGURE.test(rest));
  // An item that holds more than its line is one of a real list, and some models write + for an inner bullet.
  const isList =
    (line !== undefined && !line.isBlank && line.column > reader.line.column) ||
    (reader.line.depth > 0 && !haveFigures);
  return isSum || (!isList && signs.has('+') && (signs.has('-') || haveFigures)) ? lines : [];
}

/** `+` before a figure, or beside a line with `-`, is a sign. So is the `-` of a sum in a column. */
export const signedLine: BlockIntent = {
  name: 'signed-line',
  rule: 'broken-list',
  change: 'repair',
  start(reader) {
    const { line } = reader;
    if ((line.character !== '+' && line.character !== '-') || line.indent >= 4) return undefined;
    const isNextItem = reader.containers[line.depth]?.node.value === line.character;
    const { justOpened } = reader;
    const signsItem =
      justOpened?.type === 'listItem' && BEFORE_FIGURE.test(line.rest) && !/^. +\d+[.)] /.test(line.rest);
    if (!signsItem && (isNextItem || justOpened)) return undefined;
    const loose = signsItem ? [line] : signedLines(reader, true);
    const lines = loose.length > 0 ? loose : signedLines(reader, false);
    const fix = lines.map(({ first, character }) => replacement({ start: first, end: first + 1 }, `\\${character}`));
    if (lines.length === 0 || !reader.deviate(signedLine, { start: line.first, end: line.first + 1 }, fix))
      return undefined;
    if (reader.isLazy) reader.close(line.depth);
    for (const each of lines) {
      if (each !== line && reader.peek()?.isBlank) reader.close(line.depth);
      reader.addText(each);
    }
    return 'leaf';
  },
};

/** `007.` would show as 7. */
export const leadingZero: BlockIntent = {
  name: 'leading-zero',
  rule: 'broken-list',
  change: 'repair',
  start(reader) {
    const { line } = reader;
    const digits = line.character === '0' && line.indent < 4 && /^0\d{1,8}(?=[.)] )/.exec(line.rest)?.[0];
    if (!digits) return undefined;
    const end = line.first + digits.length;
    const fix = [replacement({ start: end, end }, '\\')];
    if (!reader.deviate(leadingZero, { start: line.first, end: end + 1 }, fix)) return undefined;
    reader.addText(line);
    return 'leaf';
  },
};
