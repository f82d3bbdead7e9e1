import { unwrapping } from '../clean/wrapper';
import { repairProblem } from './problem';
import type { Rule } from './rule';

export const wrappedReply: Rule<'wrapped-reply'> = {
  id: 'wrapped-reply',
  summary: 'A reply that stands wholly inside a "markdown" fence.',
  severity: 'warning',
  scope: 'reply',
  check(parsed) {
    const { say } = parsed.env;
    const message = say(
      'The whole reply is inside a code fence, which would show it as raw Markdown. It is sent without the fence.',
      '整条回复都在代码围栏里，会显示成 Markdown 源码。发送时会去掉围栏。',
    );
    return unwrapping(parsed).map((wrapper) => repairProblem(wrapper, message, say('Remove the fence', '去掉围栏')));
  },
};
