import { problem } from './problem';
import type { Rule } from './rule';
import { firstLineOf, ofPlan } from './sent';

export const missingKeyword: Rule<'missing-keyword'> = {
  id: 'missing-keyword',
  summary: "A message with none of the robot's security keywords.",
  severity: 'error',
  scope: 'reply',
  check: ofPlan(({ messages }, { text, env: { settings, say } }) => {
    const { keywords } = settings;
    if (keywords.length === 0) return [];
    const list = keywords.map((keyword) => `"${keyword}"`).join(', ');
    return messages.flatMap((message, index) => {
      if (keywords.some((keyword) => message.text.includes(keyword))) return [];
      return problem(
        firstLineOf(text, message),
        say(
          `Message ${index + 1} has none of the robot's keywords, so it will be refused. Add one of: ${list}.`,
          `第 ${index + 1} 条消息不含机器人的任何关键词，会被拒收。请加入其中之一：${list}。`,
        ),
      );
    });
  }),
};
