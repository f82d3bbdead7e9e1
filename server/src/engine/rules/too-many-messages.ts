import { problem, type Rule } from './rule';
import { firstLineOf, ofPlan } from './sent';

const MAX_MESSAGES = 20;

export const tooManyMessages: Rule<'too-many-messages'> = {
  id: 'too-many-messages',
  summary: 'More messages than a robot may send in a minute.',
  severity: 'warning',
  scope: 'reply',
  check: ofPlan(({ messages }, { text, setup: { say, settings } }) => {
    const firstTooMany = messages[MAX_MESSAGES];
    if (!firstTooMany) return [];
    const harm =
      settings.target === 'dingtalk'
        ? say(
            `A DingTalk custom robot that sends over ${MAX_MESSAGES} a minute is throttled for 10 minutes.`,
            `钉钉自定义机器人每分钟发送超过 ${MAX_MESSAGES} 条会被限流 10 分钟。`,
          )
        : say(
            `Over ${MAX_MESSAGES} flood a chat, and may be throttled.`,
            `超过 ${MAX_MESSAGES} 条会刷屏，还可能被限流。`,
          );
    const message = say(
      `This reply is ${messages.length} messages. ${harm} Use fewer markers, or shorten the reply.`,
      `这条回复共 ${messages.length} 条消息。${harm}请减少分条标记或缩短回复。`,
    );
    return [problem(firstLineOf(text, firstTooMany), message)];
  }),
};
