import { OptionsError } from '../errors';
import { excessesOf } from '../markdown/excesses';
import { describeLimit } from '../markdown/limits';
import { problem, type Rule } from './rule';
import { firstLineOf } from './sent';

/** Enough to point at what was skipped. */
const SHOWN_LENGTH = 80;

export const inputLimit: Rule<'input-limit'> = {
  id: 'input-limit',
  summary: 'Text past a limit, which is not checked.',
  severity: 'warning',
  scope: 'any',
  check({ text, document, setup: { say, settings } }, outcome) {
    const plan = settings.kind === 'reply' ? outcome.plan() : undefined;
    if (plan instanceof OptionsError)
      return [problem(firstLineOf(text, { start: document.start, end: text.length }), plan.message)];

    const excesses = excessesOf(document);
    if (document.text.length < text.length)
      excesses.push({ start: document.text.length, end: text.length, limit: 'document' });
    const unchecked = say(
      ' What is past the limit is not checked, and the text cannot be split.',
      '超出的部分不会被检查，文本也无法分条。',
    );
    const fence = say(' If it is code or data, put it in a fence.', '如果是代码或数据，请放进代码围栏。');
    return excesses.map(({ start, end, limit }) =>
      problem(
        { start, end: Math.min(end, start + SHOWN_LENGTH) },
        describeLimit(limit, say) + unchecked + (limit === 'document' ? '' : fence),
      ),
    );
  },
};
