import { insertion } from '../text/edits';
import { lineEndingAt, lineStart, skipSpace } from '../text/lines';
import { figure } from '../text/locale';
import type { ParsedText } from '../markdown/parsed-text';
import { unitName } from '../text/units';
import type { Fix } from '../types';
import { problem, quickFix } from './problem';
import type { Rule } from './rule';
import { firstLineOf, ofPlan } from './sent';

const SHOWN_LENGTH = 20;

/** A marker closes nothing, so it is offered only where the cut needs nothing closed. */
function markerFixes({ text, env, document }: ParsedText, offset: number): Fix[] {
  const {
    enabled,
    markers: [marker],
  } = env.settings.chunking;
  const inMarkup = document
    .pathTo(offset)
    .some(({ type, start }) => start < offset && !/^(?:list|paragraph|text)$/.test(type));
  if (!enabled || marker === undefined || inMarkup) return [];
  const ending = lineEndingAt(text, offset);
  const before = lineStart(text, offset) === offset ? '' : ending;
  return [
    quickFix(env.say(`Write ${marker} here`, `在这里写入 ${marker}`), insertion(offset, before + marker + ending)),
  ];
}

export const messageTooLong: Rule<'message-too-long'> = {
  id: 'message-too-long',
  summary: 'A message that is cut or refused because of its size.',
  severity: 'info',
  scope: 'reply',
  check: ofPlan((plan, parsed) => {
    const { text, env } = parsed;
    const { say } = env;
    return plan.splits
      .filter(({ kind }) => kind === 'size')
      .flatMap(({ start, next }) => {
        const gauge = plan.messages[next - 1]?.gauge;
        if (gauge?.limit === undefined) return [];
        const limit = `${figure(gauge.limit)} ${unitName(gauge.unit, say, gauge.limit)}`;
        const message = say(
          `Message ${next} would pass the limit of ${limit}, so it is cut here. To choose the place yourself, write a marker.`,
          `第 ${next} 条消息会超过 ${limit}的上限，因此在这里切分。如想自己选择位置，请写入分条标记。`,
        );
        const shown = firstLineOf(text, { start, end: Math.min(text.length, skipSpace(text, start) + SHOWN_LENGTH) });
        return problem(shown, message, ...markerFixes(parsed, start));
      });
  }),
};
