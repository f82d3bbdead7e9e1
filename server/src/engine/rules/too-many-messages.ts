import type { Settings } from '../options/settings';
import { platformName, TARGETS } from '../targets';
import { closedUp, type Say } from '../text/locale';
import { problem } from './problem';
import type { Rule } from './rule';
import { firstLineOf, ofPlan } from './sent';

/** Where a platform states no rate, this many still flood a chat. */
const FLOOD = 20;

export const tooManyMessages: Rule<'too-many-messages'> = {
  id: 'too-many-messages',
  summary: 'More messages than a robot may send in a minute.',
  severity: 'warning',
  scope: 'reply',
  check: ofPlan(({ messages }, { text, env: { say, settings } }) => {
    const { rate } = TARGETS[settings.target];
    const { maxMessages } = settings;
    const most = rate ? Math.min(rate.perMinute, maxMessages ?? Infinity) : (maxMessages ?? FLOOD);
    const firstTooMany = messages[most];
    if (!firstTooMany) return [];
    const harm = harmOf(most, settings, say);
    const message = say(
      `This reply is sent as ${messages.length} messages. ${harm} Use fewer markers, or shorten the reply.`,
      `这条回复会分成 ${messages.length} 条消息。${harm}请减少分条标记或缩短回复。`,
    );
    return [problem(firstLineOf(text, firstTooMany), message)];
  }),
};

function harmOf(most: number, { target, maxMessages }: Settings, say: Say): string {
  const { rate } = TARGETS[target];
  if (most === maxMessages) return say(`"maxMessages" allows ${most}.`, `"maxMessages" 只允许 ${most} 条。`);
  if (!rate) return say(`Over ${most} flood a chat, and may be throttled.`, `超过 ${most} 条会刷屏，还可能被限流。`);
  const label = platformName(target, say);
  const penalty = rate.penalty ? say(...rate.penalty) : '';
  return say(
    `${label} throttles a bot that sends over ${most} a minute${penalty}.`,
    closedUp(`${label} 机器人每分钟发送超过 ${most} 条会被限流${penalty}。`),
  );
}
