// Code that a model wrote without a fence, whose comments Markdown would read as headings.
import type { Line } from '../../markdown/blocks/line';
import type { BlockIntent, BlockReader } from '../../markdown/blocks/reader';
import { itemMarkerOf, opensFence } from '../../markdown/blocks/starts';
import { nodeOf } from '../../markdown/node';
import { bareLine, kindOfLine } from './code-lines';
import { framedProgram, isFrame, isQuotedAfter } from './frames';

/** Adjacent lines, which are taken whole or not at all. */
interface Block {
  last: Line;
  lines: number;
  code: number;
  /** The lines that are not plainly part of a program. */
  others: number;
}

/** What a program has left open, in which anything may stand. */
interface Nesting {
  brackets: number;
  quoted: boolean;
}

/** No line of code starts as an item, a bold word, a quote, a row or a Chinese sentence does. */
const MAY_START = /^(?:[a-z_$@{["'/%.]|<[\w!?]|#(?!#)|--[ a-z]|[A-Z](?![a-z]+[,:]? [^=:+<{(-]))/;
/** Under a comment in small letters, a few words that start with one are a command. */
const COMMAND = /^[a-z][\w.-]* [ -~]+$/;
/** Some models indent with wide spaces, which are text to Markdown. What they set off so ends with that indentation. */
const WIDE_INDENT = /^\s/;
const HTTP_HEADER = /^[A-Z][\w-]*: \S/;
/** After this many lines, a block has shown what it is. */
const ENOUGH_LINES = 40;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** The block at `first`, unless prose stands among its code. A sentence may end it. */
function blockAt(reader: BlockReader, first: Line, nesting: Nesting): Block | undefined {
  const margin = reader.line.column;
  const block: Block = { last: first, lines: 0, code: 0, others: 0 };
  const isSetOff = WIDE_INDENT.test(reader.line.rest);
  const isScript = /^# [a-z]/.test(reader.line.rest);
  let [hasEnded, goesOn, read] = [false, false, 0];
  for (let line: Line | undefined = first; reader.holds(line) && !line.isBlank; line = reader.peek(line)) {
    const isInside = nesting.brackets > 0 || nesting.quoted || goesOn || line.column > margin;
    if (opensFence(line) || (isFrame(line) && !nesting.quoted) || /^[•◦‣⁃]/.test(line.rest)) break;
    if (!isInside && /^>(?: |$)/.test(line.rest)) break;
    if (isSetOff && !WIDE_INDENT.test(line.rest)) break;
    const own = kindOfLine(line.rest);
    const kind = own === 'neutral' && isScript && COMMAND.test(line.rest) ? 'code' : own;
    if (++read === ENOUGH_LINES && (hasEnded || block.code === 0)) break;
    if (hasEnded && kind === 'code' && read < ENOUGH_LINES) return undefined;
    hasEnded ||= !isInside && (kind === 'prose' || itemMarkerOf(line) !== undefined);
    if (hasEnded && read > ENOUGH_LINES) break;
    if (hasEnded) continue;

    const bare = kind === 'comment' ? '' : bareLine(line.rest);
    const isHeader = HTTP_HEADER.test(line.rest) && /^[A-Z]+[ /]/.test(first.rest);
    block.lines++;
    block.last = line;
    if (kind === 'code') block.code++;
    else if (kind !== 'comment' && !isHeader && !(isInside && (kind !== 'prose' || block.code > 0))) block.others++;
    if (kind === 'code' || nesting.brackets > 0)
      nesting.brackets = Math.max(0, nesting.brackets + count(bare, /[{[(]/g) - count(bare, /[}\])]/g));
    nesting.quoted = isQuotedAfter(line.rest, nesting.quoted);
    goesOn = kind === 'code' && /[\\,]$/.test(bare);
  }
  return block.lines > 0 && 2 * block.others <= block.lines ? block : undefined;
}

/** The last line of the program that starts on the current one: blocks of code, of which one has two lines or more. */
function endOfProgram(reader: BlockReader): Line | undefined {
  const { line } = reader;
  const nesting = { brackets: 0, quoted: false };
  let last: Line | undefined;
  let isConvincing = false;
  for (let first: Line | undefined = line, blocks = 0; reader.holds(first) && (isConvincing || blocks < 3); blocks++) {
    const isInside = nesting.brackets > 0 || nesting.quoted || first.column > line.column;
    const block = blockAt(reader, first, nesting);
    // Between empty lines, "# Usage" is a heading.
    if (!block || (block.code === 0 && !isInside && (first.character === '#' || block.others > 0))) break;
    if (block.code > 0 || isInside) last = block.last;
    // Above a single command, "# Install" is a heading and "# install it" a comment.
    const isTitled = first === line && block.lines === 2 && /^# [^a-z]/.test(line.rest);
    isConvincing ||= block.code > 0 && block.lines - block.others > 1 && !isTitled;
    first = reader.peek(block.last);
    if (!first?.isBlank) break;
    while (first?.isBlank) first = reader.peek(first);
  }
  return isConvincing ? last : undefined;
}

/** The first and the last line of a Git conflict, and of a LaTeX document. */
const BOUNDS = [
  ['<<<<<<< ', '>>>>>>> '],
  ['\\documentclass', '\\end{document}'],
] as const;

function lastLineOf(reader: BlockReader, [opener, closer]: (typeof BOUNDS)[number]): Line | undefined {
  const stops = (line: Line) => line.rest.startsWith(opener) || line.rest.startsWith(closer) || opensFence(line);
  let line = reader.peek();
  while (reader.holds(line) && !stops(line)) line = reader.peek(line);
  return line?.rest.startsWith(closer) ? line : undefined;
}

/** Whether the current line could be the first of a program. One may follow the line that introduces it. */
function mayStart(reader: BlockReader): boolean {
  const { line, paragraph, lastLine } = reader;
  // Who ends a line with two spaces writes Markdown.
  if (!MAY_START.test(line.rest.trimStart()) || line.rest.endsWith('  ')) return false;
  // "where:" leads equations as often as it is a key.
  if (/^[a-z]+:$/.test(line.rest) && !/^(?:- |[\w./-]+:|#)/.test(reader.peek()?.rest ?? '')) return false;
  const kind = kindOfLine(line.rest);
  if (kind !== 'code' && kind !== 'comment') return false;
  if (!paragraph) return true;
  const introduces = /[:：.。](?:\*\*)?\s*$/.test(lastLine.rest) || lastLine.first === paragraph.start;
  return introduces && kindOfLine(lastLine.rest) !== 'code';
}

export const program: BlockIntent = {
  name: 'program',
  change: 'code',
  start(reader) {
    const { line, leaf } = reader;
    const framed = isFrame(line) && !reader.isInQuote ? framedProgram(reader) : undefined;
    const bounds = BOUNDS.find(([opener]) => line.rest.startsWith(opener));
    if (!framed && !bounds && (line.indent >= 4 || leaf?.type === 'table' || !mayStart(reader))) return undefined;
    if (reader.isInQuote || reader.justOpened) return undefined;
    const last = framed?.last ?? (bounds ? lastLineOf(reader, bounds) : endOfProgram(reader));
    if (!last) return undefined;
    const content = { start: framed ? framed.first.start : line.first, end: last.last };
    const node = reader.add(nodeOf('code', line.first, (framed?.frame ?? last).last, { content, guessed: true }));
    reader.deviate(program, node);
    reader.line = framed?.frame ?? last;
    return 'leaf';
  },
};
