// What bots send to chat platforms, and what DingTalk sends to a bot.
import {
  field,
  isRecord,
  readRequest,
  receiveRequest,
  speaker,
  stringField,
  TARGET_IDS,
} from '../../../engine/service';
import type { ChatRequest } from '../../../engine/service';
import type { JsonPath } from '../../json/outline';
import { textAt, textsOf } from '../content';
import { said, type Shape, type Turn } from '../turn';
import type { WebhookBody } from '../webhook';

const INBOUND_KEYS = ['msgId', 'conversationId', 'senderId', 'senderNick', 'sessionWebhook', 'originalMsgId'];

/** An outbound text message has `text.content` too, but a `msgtype` and nothing about a sender. */
const inbound: Shape = (value) => {
  const hasSender = INBOUND_KEYS.some((key) => key in value);
  const isInbound =
    stringField(value, 'text', 'content') === undefined
      ? hasSender && value.msgtype === 'richText'
      : hasSender || value.msgtype === undefined || field(value, 'text', 'isReplyMsg') !== undefined;
  return isInbound ? [{ role: 'inbound', payload: value }] : undefined;
};

/** A reply for each text. A request that is refused for having none is one blank reply. */
function turnsOf(
  request: ChatRequest,
  path: JsonPath,
  { size, version }: Pick<WebhookBody, 'size' | 'version'> = {},
): Turn[] {
  const { target, texts, faults, measure } = request;
  const [fault] = texts.length > 0 ? [] : (faults?.(speaker('en'), size ?? 0) ?? []);
  const shown = fault ? [{ text: '', path: fault.path, target }] : texts;
  if (shown.length === 0) return [{ role: 'action' }];
  return shown.map((text, index) => ({
    role: 'assistant',
    ...textAt(text.text, [...path, ...text.path], 'inner' in text ? text.inner : undefined),
    webhook: { target: text.target, path, text, size, version, measure, request: index === 0 ? request : undefined },
  }));
}

const requestBody: Shape = (value, path) => {
  const request = readRequest(value);
  return request && turnsOf(request, path);
};

function versionOf({ verdict, id, action, path }: Record<string, unknown>): WebhookBody['version'] {
  if (verdict !== 'accepted' || typeof id !== 'string') return undefined;
  return { id, type: /MessageDraft$/i.test(String(path)) ? 'draft' : action === 'edit' ? action : 'post' };
}

/** A line of `chatmd listen --out`, which says where the request went and what became of it. */
const heardRequest: Shape = (line, path) => {
  const { verdict, status, method, cause, target, body, size } = line;
  if (typeof verdict !== 'string' || typeof status !== 'number' || typeof method !== 'string') return undefined;
  const platform = TARGET_IDS.find((id) => id === target);
  const bytes = typeof size === 'number' ? size : undefined;
  const request = platform && (body === undefined ? { target: platform, texts: [] } : readRequest(body, platform));
  if (!request || (verdict !== 'accepted' && verdict !== 'refused')) return [{ role: 'action' }];
  // The body alone does not show that it was unreadable, or an edit that changed nothing.
  const found = cause && body && receiveRequest(body, { locale: 'en', platform, size: bytes })?.faults;
  if (typeof cause !== 'string' || (Array.isArray(found) && found.some(({ refused }) => refused)))
    return turnsOf(request, [...path, 'body'], { size: bytes, version: versionOf(line) });
  const faults = () => [{ kind: 'shape', refused: true, message: cause, path: [] } as const];
  return turnsOf({ ...request, faults }, [...path, 'body'], { size: bytes });
};

/** DingTalk's work notification, which a robot's limits do not bind, and a `msgParam` before it was made a string. */
const dingtalkParameters: Shape = (value, path) => {
  if (value.msgtype === 'action_card')
    return said(textsOf(field(value, 'action_card', 'markdown'), [...path, 'action_card', 'markdown']));
  const { msgKey, msgParam } = value;
  return msgKey && isRecord(msgParam) ? said(textsOf(msgParam.text, [...path, 'msgParam', 'text'])) : undefined;
};

export const PLATFORM_SHAPES = [heardRequest, requestBody, inbound, dingtalkParameters];
