// Takes the answer out of a capture of a coding agent's terminal.
import { covers, partitionPoint, removal, replacement } from '../../text/edits';
import { linesOf, type Line } from '../../text/lines';
import { kindOfLine } from '../../intent/programs/code-lines';
import { fencesIn, MAY_HOLD_FENCE } from '../../markdown/code';
import { matchRanges } from '../../markdown/markers';
import type { ParsedText } from '../../markdown/parsed-text';
import { perSegment } from '../../markdown/per-segment';
import type { Edit } from '../../types';
import { firstWord, wrappedSpace } from '../../text/wrapping';
import {
  ANSWER_DOT,
  BANNER_OR_PROMPT,
  isChromeLine,
  isStatusLine,
  isTimingLine,
  isToolCall,
  statusStart,
  TOOL_RESULT,
} from './chrome';
import { widthOf } from '../../text/width';

const ESCAPE = String.fromCharCode(27);
const BELL = String.fromCharCode(7);
const ANSI = new RegExp(
  `${ESCAPE}(?:\\[[0-?]*[ -/]*[@-~]|\\][^${BELL}${ESCAPE}]*(?:${BELL}|${ESCAPE}\\\\)|\\([A-Z])`,
  'g',
);
const MAY_BE_CAPTURE = /[⏺⎿⏵⏸]|esc to int|for shortcuts|tokens\)/;
const STARTS_BLOCK = /^(?:[-+*•◦‣⁃>|#⏺●\u2500-\u257f]|\d+[.)] |```|~~~)/;
/** No terminal is narrower, so shorter lines were broken on purpose. */
const NARROWEST_SCREEN = 56;
const PANEL_INDENT = '  ';

const signsOfCapture = perSegment(MAY_BE_CAPTURE, ({ text }) => [{ start: 0, end: text.length }]);
const fences = perSegment(MAY_HOLD_FENCE, ({ masked, blocks }) => fencesIn(masked, blocks).map(({ block }) => block));

function fenceTest(parsed: ParsedText): (offset: number) => boolean {
  const all = fences(parsed);
  return (offset) => {
    const fence = all[partitionPoint(all, ({ end }) => end <= offset)];
    return fence !== undefined && covers(fence, offset);
  };
}

/** An escape sequence is a sign of a terminal in itself. */
export function removeAnsi(parsed: ParsedText): Edit[] {
  const { document } = parsed;
  if (!document.text.includes(ESCAPE)) return [];
  const inFence = fenceTest(parsed);
  return Array.from(matchRanges(document.text, ANSI))
    .filter(({ start }) => start >= document.start && !inFence(start))
    .map(removal);
}

/** A line of the screen. `text` is without trailing blanks, and empty in a fence, which nothing here touches. */
interface ScreenLine extends Line {
  fenced: boolean;
}

export function removeChrome(parsed: ParsedText, certain: boolean): Edit[] {
  const { text, start } = parsed.document;
  if (!certain && signsOfCapture(parsed).length === 0) return [];
  const inFence = fenceTest(parsed);
  const lines = linesOf(text, { start, end: text.length }).map((line): ScreenLine => {
    const fenced = inFence(line.start + Math.max(0, line.text.trimEnd().length - 1));
    return { ...line, text: fenced ? '' : line.text.trimEnd(), fenced };
  });
  if (!certain && !isCapture(lines)) return [];

  const edits: Edit[] = [];
  const answer: (ScreenLine | undefined)[] = [];
  for (let index = 0; index < lines.length;) {
    const count = chromeLength(lines, index);
    const [first, last] = [lines[index], lines[index + count - 1]];
    // An empty line is left, so that the answers on either side stay two paragraphs.
    if (count > 0 && first && last) edits.push(removal({ start: first.start, end: last.end }));
    answer.push(count > 0 ? undefined : first);
    index += Math.max(1, count);
  }
  return [...edits, ...trimAnswer(answer)];
}

function isCapture(lines: ScreenLine[]): boolean {
  const dots = lines.filter(({ text }) => text.startsWith('⏺'));
  const hasResult = lines.some(({ text }) => TOOL_RESULT.test(text));
  return (
    (hasResult && lines.some(({ text }) => ANSWER_DOT.test(text))) ||
    dots.some(({ text }) => isToolCall(text.replace(ANSWER_DOT, ''), false)) ||
    (dots.length > 0 && lines.some(({ text }) => isTimingLine(text))) ||
    lines.some(({ text }) => isStatusLine(text) || / {4}\(?esc to interrupt\)?$/.test(text.slice(-24)))
  );
}

/** How many lines from `index` on are chrome and nothing else. */
function chromeLength(lines: ScreenLine[], index: number): number {
  const textAt = (offset: number) => lines[index + offset]?.text ?? '';
  const countWhile = (from: number, holds: (text: string, offset: number) => boolean) => {
    let count = from;
    while (index + count < lines.length && holds(textAt(count), count)) count++;
    return count;
  };
  // A tool's output is indented deeper than the panel, and may hold empty lines.
  const isOutput = (text: string, offset: number) =>
    TOOL_RESULT.test(text) || /^\s{4}/.test(text || (lines[index + offset]?.fenced ? '' : textAt(offset + 1)));
  const line = textAt(0);

  if (TOOL_RESULT.test(line)) return countWhile(1, isOutput);
  if (ANSWER_DOT.test(line)) {
    const call = countWhile(1, (text) => /^\s{4}/.test(text) && !TOOL_RESULT.test(text));
    const hasResult = TOOL_RESULT.test(textAt(call));
    if (isToolCall(line.replace(ANSWER_DOT, ''), hasResult)) return hasResult ? countWhile(call, isOutput) : 1;
  }
  if (/^\s*╭/.test(line)) {
    const inside = countWhile(1, (text) => /^\s*│/.test(text));
    const content = lines.slice(index, index + inside).map(({ text }) => text.trim());
    if (/^\s*╰/.test(textAt(inside)) && BANNER_OR_PROMPT.test(content.join('\n'))) return inside + 1;
  }
  if (/^─{20,}$/.test(line) && /^[>❯](?:\s|$)/.test(textAt(1)) && /^─{20,}$/.test(textAt(2))) return 3;
  return isChromeLine(line) ? 1 : 0;
}

/** Trims the dot, the panel's indent and the status from each line, and joins those that the screen wrapped. */
function trimAnswer(lines: (ScreenLine | undefined)[]): Edit[] {
  let inPanel = lines.every((line) => !line?.text || line.text.startsWith(PANEL_INDENT));
  const kept = lines.map((line) => {
    if (!line?.text) return undefined;
    const dot = ANSWER_DOT.exec(line.text)?.[0];
    inPanel ||= dot !== undefined;
    const from = dot?.length ?? (inPanel && line.text.startsWith(PANEL_INDENT) ? PANEL_INDENT.length : 0);
    const to = Math.max(from, statusStart(line.text));
    const hasStatus = to < line.text.length;
    return {
      line,
      from,
      to,
      hasStatus,
      text: line.text.slice(from, to),
      width: widthOf(line.text.slice(0, to)),
      isDot: dot !== undefined,
    };
  });
  const screen = kept.reduce(
    (widest, each) => (each && !/[\u2500-\u257f]/.test(each.text) ? Math.max(widest, each.width) : widest),
    NARROWEST_SCREEN,
  );

  return kept.flatMap((each, index) => {
    if (!each) return [];
    const { line, from, to, hasStatus } = each;
    const above = kept[index - 1];
    const next = each.text.trimStart();
    const status = hasStatus ? [removal({ start: line.start + to, end: line.end })] : [];
    if (above && !each.isDot && isWrapped(above.text, next, screen - above.width)) {
      const gap = {
        start: above.hasStatus ? above.line.end : above.line.start + above.to,
        end: line.start + to - next.length,
      };
      return [replacement(gap, wrappedSpace(above.text, next)), ...status];
    }
    return [...(from > 0 ? [removal({ start: line.start, end: line.start + from })] : []), ...status];
  });
}

/** Whether `below` starts with a word that did not fit in the `room` left after `above`. */
function isWrapped(above: string, below: string, room: number): boolean {
  const word = firstWord(below);
  const isProse = (line: string) => kindOfLine(line) !== 'code' && !/^\s*[#|\u2500-\u257f]/.test(line);
  return (
    widthOf(word) >= room &&
    word !== '' &&
    !STARTS_BLOCK.test(below) &&
    !/[.:!?。：！？]$/.test(above) &&
    isProse(above) &&
    isProse(below)
  );
}
