import { problem } from './problem';
import type { Rule } from './rule';
import { firstLineOf, ofPlan } from './sent';

export const nothingSent: Rule<'nothing-sent'> = {
  id: 'nothing-sent',
  summary: 'A reply of which no text is left to send.',
  severity: 'warning',
  scope: 'reply',
  check: ofPlan(({ messages }, { text, document, env: { say } }) => {
    if (messages.length > 0 || !/\S/.test(text.slice(document.start))) return [];
    const message = say(
      'Nothing is sent: all of this reply is reasoning, a tool call, comments or markers. Was it cut off before its answer?',
      '不会发送任何消息：这条回复里只有思考过程、工具调用、注释或分条标记。它是否在回答之前就被截断了？',
    );
    return [problem(firstLineOf(text, { start: document.start, end: text.length }), message)];
  }),
};
