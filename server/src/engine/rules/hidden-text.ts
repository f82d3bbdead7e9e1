import { matchRanges } from '../markdown/markers';
import { perSegment } from '../markdown/per-segment';
import { skipSpace, skipSpaceBack } from '../text/lines';
import type { ChangeKind } from '../types';
import { problem } from './problem';
import type { Rule } from './rule';
import { ofPlan } from './sent';

/** A comment that says something and is no ignore comment, or a link definition that is used as one. */
const HIDDEN = /<!--(?!\s*(?:chatmd-|-->))[^]*?(?:-->|$)|^\s*\[[^\]]*\]:\s*(?:#|<>)\s.*/g;

/** A wider change, such as a table's, takes in those of its text. */
const MAY_HIDE: ChangeKind[] = ['html', 'reference', 'table', 'heading', 'repair'];
const SHOWN_OPENER = /(?:<|&lt;|&#60;).?!--/;

/** What no printer's escapes change. */
const lettersOf = (text: string): string => text.replace(/&#?\w+;|[^\p{L}\d]/gu, '');

/** Few replies have one, which spares the others a pass over all their changes. */
const commentsOutsideCode = perSegment(/<!--|\]:/, (segment) =>
  Array.from(matchRanges(segment.text, /<!--|\]:\s*[#<]/g)).filter(({ start }) => !segment.isCode(start)),
);

export const hiddenText: Rule<'hidden-text'> = {
  id: 'hidden-text',
  summary: 'A comment, which is not sent.',
  severity: 'info',
  scope: 'reply',
  check: ofPlan(function* (plan, parsed) {
    // Cleaning may have taken a fence away, or a definition.
    const { cleaned = parsed, cleanings } = plan;
    if (commentsOutsideCode(cleaned).length === 0 && !cleanings.some(({ kind }) => kind === 'reference')) return;
    const { text } = parsed;
    const { say } = parsed.env;
    const message = say(
      'This comment is not sent. To show it, put it in a code span.',
      '这段注释不会被发送。如果要显示它，请放进行内代码。',
    );
    let reached = 0;
    for (const change of plan.changesOf((kind) => MAY_HIDE.includes(kind))) {
      const shown = SHOWN_OPENER.test(change.text) ? lettersOf(change.text) : undefined;
      for (const { index, 0: source } of text.slice(change.start, change.end).matchAll(HIDDEN)) {
        const [start, end] = [change.start + index, change.start + index + source.length];
        if (start >= reached && !shown?.includes(lettersOf(source)))
          yield problem({ start: skipSpace(text, start), end: skipSpaceBack(text, (reached = end)) }, message);
      }
    }
  }),
};
