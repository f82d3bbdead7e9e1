// A logged request is held to the platform that it went to, whatever target is configured.
import {
  closedUp,
  isUnit,
  platformName,
  sizeLabel,
  sizeOf,
  figure,
  speaker,
  TARGETS,
  type Range,
  type Say,
  type Settings,
  type TargetId,
} from '../../engine/service';
import type { JsonPath } from '../json/outline';

export interface WebhookFault {
  rule: 'webhook-size' | 'webhook-empty' | 'webhook-title' | 'webhook-mention';
  message: string;
  /** The value in the body that it is about, or a range in the text. */
  at: JsonPath | Range;
}

/** A request to a chat platform, which has rules of its own. */
export interface WebhookBody {
  target: TargetId;
  /** Of the body in its record. */
  path: JsonPath;
  value: Record<string, unknown>;
  /** What the platform's limit counts: `text`, or else the whole body. An excess is reported `at` this value. */
  limited?: { at: JsonPath; text?: string };
  faults?: (say: Say) => WebhookFault[];
}

/** The same for requests that have the same settings. */
export const requestKey = ({ target }: WebhookBody): string => `request to ${target}`;

/** Its mentions were meant, and it has any footer already. */
export const settingsOfRequest = (settings: Settings, { target }: WebhookBody): Settings => ({
  ...settings,
  target,
  keep: [...settings.keep, 'mention'],
  mentions: { users: [], mobiles: [], all: false },
  footer: undefined,
});

/** `written` is the JSON of the body as the log has it. */
export function webhookFaults(body: WebhookBody, written: string, settings: Settings): WebhookFault[] {
  return [...(body.faults?.(speaker(settings.locale)) ?? []), ...oversize(body, written, settings)];
}

function oversize({ target, value, limited }: WebhookBody, written: string, settings: Settings): WebhookFault[] {
  const [limit] = TARGETS[target].limits;
  if (!limited || !limit || !isUnit(limit.unit)) return [];
  const { max, unit } = limit;
  // Indentation is the logger's doing, but escapes are likely the sender's.
  const size = sizeOf(limited.text ?? written.replace(/[\r\n]\s*/g, ''), unit);
  if (size <= max) return [];
  const say = speaker(settings.locale);
  const label = platformName(target, say);
  const found = sizeLabel({ size, unit }, settings);
  const advice =
    limited.text === undefined && sizeOf(JSON.stringify(value), unit) <= max
      ? say('It would fit without \\u escapes and spacing.', '去掉 \\u 转义和空白即可容纳。')
      : say('Send it as several messages.', '请分成多条消息发送。');
  const what = limit.json ? say('This body', '请求体') : say('This text', '正文');
  const message = say(
    `${what} is ${found}, and ${label} refuses more than ${figure(max)}. ${advice}`,
    closedUp(`${what}有 ${found}，超过了 ${label} 的上限 ${figure(max)}，会被拒收。${advice}`),
  );
  return [{ rule: 'webhook-size', message, at: limited.at }];
}
