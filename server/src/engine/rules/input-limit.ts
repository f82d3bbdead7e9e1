import { OptionsError } from '../errors';
import { describeLimit } from '../markdown/limits';
import { defineFact } from '../markdown/segment';
import type { Range } from '../types';
import { problem } from './problem';
import type { Rule } from './rule';
import { firstLineOf } from './sent';

/** Enough to point at what was skipped. */
const SHOWN_LENGTH = 80;

const tooDeep = defineFact((segment) => segment.tooDeep);

export const inputLimit: Rule<'input-limit'> = {
  id: 'input-limit',
  summary: 'Text past a limit, which is not checked.',
  severity: 'warning',
  scope: 'any',
  check({ text, document, excess, env: { say, settings } }, sending) {
    const plan = settings.kind === 'reply' ? sending.plan() : undefined;
    if (plan instanceof OptionsError)
      return [problem(firstLineOf(text, { start: document.start, end: text.length }), plan.message)];

    const shown = ({ start, end }: Range) => ({ start, end: Math.min(end, start + SHOWN_LENGTH) });
    const literal = sending.isReply
      ? say(
          ' It is sent as literal text. If it is code or data, put it in a fence.',
          '它将按原样文字发送。如果是代码或数据，请放进代码围栏。',
        )
      : say(' If it is code or data, put it in a fence.', '如果是代码或数据，请放进代码围栏。');
    const found = document
      .collect(tooDeep, undefined)
      .map((line) => problem(shown(line), describeLimit('nesting', say) + literal));
    if (!excess) return found;
    const rest = sending.isReply
      ? say(' The rest is not checked, and the text cannot be sent.', '其余部分不会被检查，文本也无法发送。')
      : say(' The rest is not checked.', '其余部分不会被检查。');
    return [
      ...found,
      problem(shown({ start: document.text.length, end: text.length }), describeLimit(excess.limit, say) + rest),
    ];
  },
};
