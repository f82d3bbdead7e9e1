// Takes leaks out of a text with the white space that would be left over, and joins no two words or numbers.
import { replacement } from '../../text/edits';
import { lineEnd, skipSpace } from '../../text/lines';
import { wouldJoin } from '../../text/wrapping';
import type { Edit, Range } from '../../types';

/** `first`: where the text starts. */
export function removalsOf(text: string, leaks: readonly Range[], first: number): Edit[] {
  let floor = first;
  /** The text that will stand before the next one. */
  let before = '';
  return leaks.map(({ start, end }) => {
    const leak = { start: Math.max(start, floor), end };
    const range = withLines(text, leak, floor, first) ?? withSpace(text, leak, floor);
    before = (before + text.slice(Math.max(floor, range.start - 2), range.start)).slice(-2);
    floor = range.end;
    const filler = wouldJoin(before, text.slice(floor, floor + 2)) ? ' ' : '';
    before += filler;
    return replacement(range, filler);
  });
}

/** Of one that starts a line or the text. An empty line after it may be all that parts two paragraphs. */
function withLines(text: string, { start, end }: Range, floor: number, first: number): Range | undefined {
  if (start !== floor && !/[\r\n]/.test(text.charAt(start - 1))) return undefined;
  const next = skipSpace(text, end);
  const isParted = start === first || /(?:\n\r?\n|\r\r)$/.test(text.slice(Math.max(0, start - 3), start));
  return isParted || (start > floor && next <= lineEnd(text, end)) ? { start, end: next } : undefined;
}

function withSpace(text: string, { start, end }: Range, floor: number): Range {
  const isBeforeStop = /^(?:[\s.,;:!?。，；]|$)/.test(text.charAt(end));
  return { start: isBeforeStop && start > floor && text[start - 1] === ' ' ? start - 1 : start, end };
}
