// A logged request is held to the platform that it went to, whatever target is configured.
import { faultsOfText, speaker } from '../../engine/service';
import type {
  ChatRequest,
  Manner,
  Range,
  RequestFault,
  RequestText,
  RuleId,
  Settings,
  TargetId,
} from '../../engine/service';
import type { JsonPath } from '../json/outline';

export interface WebhookFault {
  rule: RuleId;
  message: string;
  /** The value in the body that it is about, or a range in the text. */
  at: JsonPath | Range;
}

/** What a reply knows of the request that it is a text of. */
export interface WebhookBody {
  target: TargetId;
  /** Of the body in its record. */
  path: JsonPath;
  text: RequestText;
  /** With the first text only, which answers for the whole body. */
  request?: ChatRequest;
  /** Where the limit is on the whole body. */
  measure?: ChatRequest['measure'];
  /** In bytes as it was sent, if the log says. */
  size?: number;
  /** Of a request that `chatmd listen` accepted: which message it shows. A `draft` vanishes by itself. */
  version?: { id: string; type: 'post' | 'edit' | 'draft' };
}

const RULE_OF: Record<RequestFault['kind'], RuleId> = {
  size: 'webhook-size',
  empty: 'webhook-empty',
  title: 'webhook-title',
  mention: 'webhook-mention',
  syntax: 'refused-message',
  shape: 'refused-message',
};

/** It was posted as it is: its mentions were meant, and it has any footer already. */
export const settingsOfRequest = (settings: Settings, { text }: { text: Manner }): Settings => ({
  ...settings,
  target: text.target,
  sender: 'direct',
  parseMode: text.parseMode ?? 'HTML',
  variant: text.variant,
  muted: text.muted,
  keep: [...settings.keep, 'mention'],
  mentions: { users: [], mobiles: [], all: false },
  footer: undefined,
  // `webhookFaults` has these, from the real body and not from the target's usual one.
  rules: { ...settings.rules, 'message-too-long': 'off', 'refused-message': 'off' },
});

/** The same for requests that are checked alike. */
export const requestKey = ({ target, text }: WebhookBody): string =>
  `request to ${target} ${text.parseMode ?? text.variant ?? ''}`;

/** `size` is that of the body, in bytes. */
export function webhookFaults({ text, request }: WebhookBody, size: number, { locale }: Settings): WebhookFault[] {
  const say = speaker(locale);
  const ofBody = request?.faults?.(say, size) ?? [];
  return [...ofBody, ...faultsOfText(text, say)].flatMap(reported);
}

/** Syntax that is only lost is left to the rules of the text. */
export function reported({ kind, refused, message, path, range }: RequestFault): WebhookFault[] {
  if (kind === 'syntax' && !refused) return [];
  return [{ rule: RULE_OF[kind], message, at: kind === 'size' ? path : (range ?? path) }];
}
