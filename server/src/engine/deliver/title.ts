import { matchRanges } from '../markdown/markers';
import { findTags, type TagMode } from '../markdown/tags';
import type { Environment } from '../markdown/parsed-text';
import { isBreakTag } from '../message/tags';
import type { Leaf, Span } from '../message/tree';
import { graphemeStarts } from '../text/graphemes';

const MAX_LENGTH = 20;
/** As in `**提示：**明天`, which CommonMark leaves as asterisks. */
const FAILED_BOLD = /(?<![\w)])\*\*(?=\S)([^*]+)(?<=\S)\*\*/g;
const FIGURE = /\p{Sc}?\d+(?:[,.:]\d+)*[%万亿千百kKM]*/gu;
/** Any white space but a single blank. */
const UNEVEN_SPACE = /[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu;
const LEAST_ROOM = MAX_LENGTH - ' (10/10)'.length;
/** As much of a line as a title can come from. */
const REACH = 400;
/** No derived title is larger in any unit, or however it is encoded. */
export const LARGEST_TITLE = '字'.repeat(MAX_LENGTH);

export function titleLineOf(leaves: readonly Leaf[], { settings, say }: Environment): string {
  return (
    withoutLongOpeningTags(firstLineOf(leaves).replace(FAILED_BOLD, '$1'), settings.tags) || say('Message', '消息')
  );
}

/** A tag is never cut, so one that may not fit would leave nothing of the title. */
function withoutLongOpeningTags(line: string, mode: TagMode): string {
  const [tag] = findTags(line, mode);
  return tag?.start === 0 && tag.end >= LEAST_ROOM
    ? withoutLongOpeningTags(line.slice(tag.end).replace(/^[\s,，:：]+/, ''), mode)
    : line;
}

/** A title has no styles, so a struck price would pass for the true one, and a spoiler would show. */
const isInTitle = ({ type, marks }: Span): boolean =>
  type !== 'html' && type !== 'tag' && marks.every((mark) => mark.type !== 'strike' && mark.type !== 'spoiler');

/** The first line that says something. */
function firstLineOf(leaves: readonly Leaf[]): string {
  const saysSomething = (line: string) => /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(line);
  const endsLine = ({ type, text }: Span) => type === 'break' || (type === 'html' && isBreakTag(text));
  for (const { spans } of leaves) {
    let line = '';
    for (const span of spans) {
      if (line.length >= REACH || (endsLine(span) && saysSomething(line))) break;
      if (endsLine(span)) line = '';
      else if (isInTitle(span)) line += span.text.slice(0, REACH);
    }
    if (saysSomething(line)) return line.replace(UNEVEN_SPACE, ' ').trim().toWellFormed();
  }
  return '';
}

/** At most 20 characters with `place`, such as " (2/3)". It is cut between graphemes, outside template tags and figures. */
export function titleOf(line: string, place: string, mode: TagMode): string {
  const room = MAX_LENGTH - place.length;
  if (line.length <= room) return line + place;
  // "$1,234…" is another sum. A figure that opens the line is cut all the same, or nothing would be left.
  const start = line.slice(0, 2 * MAX_LENGTH);
  const figures = /\d/.test(start) ? Array.from(matchRanges(start, FIGURE)).filter((figure) => figure.start > 0) : [];
  const wholes = [...findTags(line, mode), ...figures];
  const isFree = (offset: number) => !wholes.some((whole) => whole.start < offset && offset < whole.end);
  const end = graphemeStarts(line.slice(0, MAX_LENGTH + 2)).findLast((offset) => offset < room && isFree(offset));
  return `${line.slice(0, end).trimEnd()}…${place}`;
}
