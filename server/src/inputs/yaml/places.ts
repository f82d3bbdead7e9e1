// What the place of a string in a program's configuration says about how it is rendered and sent.
import { field, listField, PARSE_MODES, stringField, TARGET_IDS } from '../../engine/service';
import type { ParseMode, SenderId, TargetId } from '../../engine/service';
import type { JsonPath } from '../json/outline';

export interface Place {
  sender: SenderId;
  /** Absent for a string that the program renders, but that is no message for a chat that we know. */
  to?: { target: TargetId; parseMode: ParseMode };
  /** The files whose blocks it may call, as the configuration names them. */
  globs: string[];
}

/** By the type of a receiver: the platform, and the key of its message. */
const CHANNELS: Partial<Record<string, [target: string, key: string]>> = {
  telegram: ['telegram', 'message'],
  slack: ['slack', 'text'],
  discord: ['discord', 'message'],
  wechat: ['wecom', 'message'],
  wecom: ['wecom', 'message'],
  dingding: ['dingtalk', 'message'],
  msteamsv2: ['teams', 'text'],
};

const valueAt = (root: unknown, keys: JsonPath): unknown =>
  keys.reduce(
    (holder, key) => (Array.isArray(holder) ? (holder[Number(key)] as unknown) : field(holder, String(key))),
    root,
  );

/** Of the string at `keys` in `root`. A Helm chart's values and the operator's resources hold the same keys further down. */
export function placeOf(root: unknown, keys: JsonPath): Place | undefined {
  const at = keys.lastIndexOf('receivers');
  if (at < 0) return inDingTalkAdapter(root, keys);
  const [, index, list = '', item, key] = keys.slice(at);
  const type = /^(\w+?)(?:_c|C)onfigs$/.exec(String(list))?.[1];
  if (type !== undefined) {
    const config = valueAt(root, keys.slice(0, at + 4));
    return {
      sender: 'alertmanager',
      to: addresseeOf(type, key, config),
      globs: globsIn(valueAt(root, keys.slice(0, at))),
    };
  }
  if (list !== 'settings' || !keys.includes('contactPoints') || index === undefined) return undefined;
  const receiver = valueAt(root, keys.slice(0, at + 2));
  return {
    sender: 'grafana',
    to: addresseeOf(stringField(receiver, 'type') ?? '', item, field(receiver, 'settings')),
    globs: [],
  };
}

function inDingTalkAdapter(root: unknown, keys: JsonPath): Place | undefined {
  const isMessage = keys[0] === 'default_message' || (keys[0] === 'targets' && keys[2] === 'message');
  if (!isMessage) return undefined;
  const to = keys.at(-1) === 'text' ? ({ target: 'dingtalk', parseMode: 'HTML' } as const) : undefined;
  return { sender: 'prometheus-webhook-dingtalk', to, globs: globsIn(root) };
}

const globsIn = (config: unknown): string[] =>
  listField(config, 'templates').filter((glob) => typeof glob === 'string');

function addresseeOf(type: string, key: string | number | undefined, config: unknown): Place['to'] {
  const [platform, messageKey] = CHANNELS[type.toLowerCase()] ?? [];
  const target = TARGET_IDS.find((id) => id === platform);
  if (!target || key !== messageKey) return undefined;
  const setting = (...names: string[]) =>
    names.map((name) => stringField(config, name)).find((value) => value !== undefined);
  if (target === 'telegram') {
    const mode = (setting('parse_mode', 'parseMode') ?? 'HTML').toLowerCase();
    return { target, parseMode: PARSE_MODES.find((each) => each.toLowerCase() === mode) ?? 'none' };
  }
  // Alertmanager's WeCom message and Grafana's DingTalk link are plain text, unless the receiver says otherwise.
  const kind =
    setting('message_type', 'messageType', 'msgtype', 'msgType') ??
    (type === 'wechat' || type === 'dingding' ? 'text' : '');
  return { target, parseMode: kind === 'text' || kind === 'link' ? 'none' : 'HTML' };
}
