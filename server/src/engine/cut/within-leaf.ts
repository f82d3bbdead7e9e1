// Where to cut a leaf that does not fit whole.
import { blockOpenerIn } from '../markdown/escape';
import type { Leaf } from '../message/tree';
import { graphemeStarts } from '../text/graphemes';
import { lineEnd, skipSpace, skipSpaceBack } from '../text/lines';
import type { Range } from '../types';
import type { Filling } from './filling';
import { isWrap, shownBy, sliceOf, startsWithHtml, unitAround } from './slice';

export interface InnerCut {
  /** With the first part of the leaf. */
  filling: Filling;
  /** Where the rest starts. */
  rest: number;
  /** 0 for the best kind of place. */
  rank: number;
  /** The link or code span that it divides. */
  broken?: Range;
}

/** What a message may hold of `leaf` from `from` on, having `filling` already. */
export interface Room {
  leaf: Leaf;
  from: number;
  filling: Filling;
  /** A message with nothing in it. */
  empty: Filling;
  share: number;
  capacity: number;
  /** A better place is passed over if it would leave the message less full than this. */
  leastFill: number;
}

/** After a line, after a sentence (not after "Mrs.", "vs." or "e.g.", by their shape), and after a word. */
const PLACES = [
  /\n+/g,
  /(?<=[.!?]["'”’)\]]{0,2})(?<!\b(?:\d{1,2}|[A-Z][a-z]?|[B-Z]?[b-df-hj-np-tv-xz]{2}|\w\.\w)\.) +(?![a-z])|(?<=[。！？；…]["”’』」）*]{0,2})(?![。！？…"”’』」）*]) */g,
  /[ \t]+|(?<=[，、：])/g,
];
/** Within one of these, as in 12,400, a cut would change what is read. */
const WORD = /[\w.,:%$/-]/;
const LONGEST_WORD = 40;
const GRAPHEME_WINDOW = 128;

/** `mayBreak`: whether a link or a code span may be divided, and a grapheme. */
export function cutWithin(room: Room, mayBreak: boolean): InnerCut | undefined {
  const { leaf, from, filling, share } = room;
  for (let reach = longestFit(room, true), isRough = true; reach > from; isRough = false) {
    const place = bestPlace(room, reach, mayBreak);
    if (!place) return undefined;
    const filled = filling.with(sliceOf(leaf, from, place.start));
    // Closing a mark or escaping a character can make a shorter part the larger.
    if (filled.share <= share)
      return { filling: filled, rest: place.end, rank: place.rank, broken: unitAround(leaf, place.start) };
    reach = place.start - 1 - ((place.start - from) >> 5);
    if (isRough) reach = Math.min(reach, longestFit(room, false));
  }
  return undefined;
}

/** Sizes grow about evenly with the text, so a few guesses find the end. Every third halves, in case they do not. */
function longestFit({ leaf, from, filling, share, capacity }: Room, isRough: boolean): number {
  const shareAt = (end: number) => filling.with({ ...sliceOf(leaf, from, end), isRough }).share;
  const most = Math.min(shownBy(leaf).text.length, from + capacity);
  if (most === from) return from;
  let [low, lowShare] = [from, filling.share];
  let high = Math.min(most, from + 1 + Math.floor((capacity / 8) * Math.max(0, share - lowShare)));
  let highShare: number;
  // No guess goes far past the end that is sought, so that a stream, which has no more text yet, finds the same one.
  for (let stride = 1 + (capacity >> 5); (highShare = shareAt(high)) <= share; stride *= 2) {
    if (high === most) return high;
    const left = highShare > lowShare ? ((high - low) * (share - highShare)) / (highShare - lowShare) : 0;
    [low, lowShare, high] = [high, highShare, Math.min(most, high + Math.floor(left) + stride)];
  }
  for (let round = 1, step; high - low > (step = Math.max(1, (low - from) >> 7)); round++) {
    const left = ((high - low) * (share - lowShare)) / (highShare - lowShare);
    if (step > 1 && left < step) break;
    // Aiming a little short makes it likely that the guess fits, and is the last.
    const wanted = round % 3 === 0 ? (high - low) / 2 : left - ((low + left - from) >> 8);
    const guess = Math.min(high - 1, Math.max(low + step, low + Math.floor(wanted)));
    const found = shareAt(guess);
    if (found <= share) [low, lowShare] = [guess, found];
    else [high, highShare] = [guess, found];
  }
  return low;
}

/** The range is the white space that the cut takes out. */
function bestPlace(room: Room, reach: number, mayBreak: boolean): (Range & { rank: number }) | undefined {
  const { leaf, from, filling, share } = room;
  const { text } = shownBy(leaf);
  const wanted = (room.leastFill * share - filling.share) / (share - filling.share);
  const floor = from + Math.max(1, Math.floor((reach - from) * wanted));
  const isFree = (offset: number) => mayBreak || !unitAround(leaf, offset);
  const window = text.slice(from, reach + LONGEST_WORD);
  const isCode = leaf.type === 'code' || leaf.origin === 'literal';

  for (const [rank, pattern] of PLACES.entries()) {
    if (rank === 1 && isCode && !filling.isEmpty && lineFitsAlone(room)) return undefined;
    const places: Range[] = [];
    pattern.lastIndex = rank === 0 && isCode ? 1 : floor - from;
    for (const { index, 0: space } of window.matchAll(pattern)) {
      if (from + index > reach) break;
      places.push({ start: from + index, end: from + index + space.length });
    }
    const opensBlock = (offset: number) => rank > 0 && blockOpenerIn(text.slice(offset, offset + 12)) !== undefined;
    const isGood = ({ start, end }: Range) =>
      isFree(start) && !opensBlock(end) && !startsWithHtml(leaf, skipSpace(text, end));
    // A newline that is sent as it is shows as a space, and may yet end a line of code.
    const place = places.findLast((each) => isWrap(leaf, each) && isGood(each)) ?? places.findLast(isGood);
    if (place) return { start: place.start, end: rank > 0 ? skipSpace(text, place.end) : place.end, rank };
  }

  let end = reach;
  while (end > from && !isFree(end)) end--;
  const word = wordStart(text, from, end);
  // The next message has more room for it.
  if (word === from && !filling.isEmpty) return undefined;
  end = word > from && isFree(word) ? word : graphemeStart(text, from, end, mayBreak);
  const start = skipSpaceBack(text, end, from);
  if (start > from) return { start, end: skipSpace(text, end), rank: PLACES.length };
  // Only the indentation of code is left.
  return mayBreak && end > from ? { start: end, end, rank: PLACES.length } : undefined;
}

/** Whether the first line has room in the next message, and so need not be cut. */
function lineFitsAlone({ leaf, from, empty, capacity }: Room): boolean {
  const end = lineEnd(shownBy(leaf).text, from);
  return end - from <= capacity && empty.with(sliceOf(leaf, from, end)).share <= 1;
}

/** The start of the short word or number that `offset` is in, if it is in one. */
function wordStart(text: string, from: number, offset: number): number {
  if (!WORD.test(text.charAt(offset)) || !WORD.test(text.charAt(offset - 1))) return -1;
  let start = offset;
  while (start > Math.max(from, offset - LONGEST_WORD) && WORD.test(text.charAt(start - 1))) start--;
  const isKeptWhole = start === from || /[\d\p{sc=Han}]/u.test(text.slice(start - 1, offset + 1));
  return start > offset - LONGEST_WORD && isKeptWhole ? start : -1;
}

function graphemeStart(text: string, from: number, offset: number, mayBreak: boolean): number {
  if (offset === text.length) return offset;
  const whole = (at: number) => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);
  const first = Math.max(from, whole(offset - GRAPHEME_WINDOW));
  const start = first + (graphemeStarts(text.slice(first, offset + 2)).findLast((each) => first + each <= offset) ?? 0);
  return start === from && mayBreak ? whole(offset) : start;
}
