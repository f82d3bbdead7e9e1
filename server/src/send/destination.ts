// Where messages go. No message of an error here repeats the address, which is a secret.
import { OptionsError } from '../engine/errors';
import { speaker, type Locale } from '../engine/text/locale';
import type { TargetId } from '../engine/types';
import { WEBHOOKS, type Webhook } from './webhooks';

export interface Addressing {
  to: string;
  /** By default, told from the address. */
  target?: TargetId;
  /** DingTalk's or Feishu's for signing, or the token of Slack's Web API or of WhatsApp. */
  secret?: string;
  locale?: Locale;
}

export interface Destination {
  url: URL;
  webhook: Webhook;
  target: TargetId;
  secret?: string;
}

/** The kind of webhook that an address is, by its path. */
export function webhookAt(address: string): Webhook | undefined {
  const path = URL.canParse(address) ? new URL(address).pathname : '';
  return WEBHOOKS.find((webhook) => webhook.path.test(path));
}

/** Throws `OptionsError` unless messages can be sent like this. */
export function destinationOf({ to, target, secret, locale = 'en' }: Addressing): Destination {
  const say = speaker(locale);
  const wrong = (english: string, chinese: string) => new OptionsError(say(english, chinese));
  const url = URL.canParse(to) ? new URL(to) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw wrong('The address must be an http(s) one, without a user name.', '地址须为 http(s) 地址，且不含用户名。');

  // A relay has a path of its own, so the target must say what it takes.
  const webhook = webhookAt(to) ?? WEBHOOKS.find(({ targets }) => target && targets.includes(target));
  if (!webhook && target) throw wrong(`The target ${target} has no webhook.`, `目标 ${target} 没有 Webhook。`);
  if (!webhook)
    throw wrong(
      'The address is not that of a known webhook. For a relay, name the target.',
      '这个地址不是已知的 Webhook。如果是中转服务，请指定目标。',
    );
  const { targets, recipient } = webhook;
  if (target && !targets.includes(target))
    throw wrong(
      `The address takes the target ${targets.join(' or ')}, not ${target}.`,
      `这个地址对应的目标是 ${targets.join(' 或 ')}，不是 ${target}。`,
    );
  if (recipient && !url.searchParams.get(recipient))
    throw wrong(`The address must name the chat: add ?${recipient}=…`, `地址须指明会话：请加上 ?${recipient}=…`);
  const trimmed = secret?.trim();
  if (webhook.secret === 'token' && !/^[!-~]+$/.test(trimmed ?? ''))
    throw wrong('This API needs its token as the secret.', '这个 API 需要把令牌作为密钥提供。');
  return { url, webhook, target: target ?? targets[0], secret: trimmed };
}
