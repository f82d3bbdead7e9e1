import { insertion } from '../text/edits';
import { lineEnd, lineEndingAt, skipSpace } from '../text/lines';
import { marginAt } from '../markdown/containers';
import { gluedFences } from '../clean/glued-fences';
import { nestedFences } from '../clean/nested-fences';
import { wrapperOf } from '../clean/wrapper';
import { fencesIn, MAY_HOLD_FENCE } from '../markdown/code';
import { perSegment } from '../markdown/per-segment';
import { problem, quickFix } from './problem';
import type { Rule } from './rule';

const openFences = perSegment(MAY_HOLD_FENCE, (segment, { say }) =>
  fencesIn(segment.masked, segment.blocks).flatMap(({ block, fence }) => {
    if (fence.closing) return [];
    const { text } = segment;
    const closer = lineEndingAt(text, block.end) + marginAt(text, block.start) + fence.run;
    const found = problem(
      fence.opening,
      say(
        `This code block is never closed, so all that follows shows as code. End it with ${fence.run}.`,
        `这个代码块没有结束，后面的内容都会显示为代码。请用 ${fence.run} 结束它。`,
      ),
      quickFix(say('Close the fence', '补上结束围栏'), insertion(lineEnd(text, block.end), closer)),
    );
    return { ...found, length: block.end - block.start };
  }),
);

export const unclosedFence: Rule<'unclosed-fence'> = {
  id: 'unclosed-fence',
  summary: 'A code fence that runs to the end of the text.',
  severity: 'warning',
  scope: 'any',
  check(parsed) {
    const { text } = parsed.document;
    // A fence that its list item or quote ends does no harm, and one with a known cause is reported by that rule.
    const last = openFences(parsed).at(-1);
    const isCutShort = text.length < parsed.text.length;
    if (!last || isCutShort || skipSpace(text, last.start + last.length) < text.length) return [];
    return gluedFences(parsed).length + nestedFences(parsed).length > 0 || wrapperOf(parsed) ? [] : [last];
  },
};
