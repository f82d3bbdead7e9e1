// A custom bot's webhook, and an app's messages and cards.
import type { Say } from '../../text/locale';
import { field, isRecord, jsonValue, stringField } from '../../text/unknown';
import { noText, refusal, textIn, tooBig, tooMany, unknownType } from '../request';
import type { Body, ChatRequest, Receiver, RequestFault } from '../request';
import { isText } from '../rows';
import { nodesIn, postRows, rowsIn } from './feishu-content';

const target = 'feishu';
const MAX_BODY = { webhook: 20_000, app: 30 * 1024, appText: 150 * 1024 };
const MAX_TABLES = 5;
const MAX_ELEMENTS = 200;
const TYPES = /^(?:interactive|text|post|image|share_chat|share_user|file|audio|media|sticker|system)$/;

/** Only a card of version 2.0 is limited. Inside a string, the quotes of `"tag":` would be escaped. */
const elementCount = (card: Body) => (card.schema === '2.0' ? JSON.stringify(card).split('"tag":').length - 1 : 0);

function read(body: Body): ChatRequest {
  // A webhook's body has an object there, and an app's a string that holds JSON.
  const key = 'card' in body ? 'card' : 'content';
  const json = stringField(body, key);
  const content = json === undefined ? body[key] : jsonValue(json);
  const type = stringField(body, 'msg_type') ?? '';
  const variant = field(content, 'schema') === '2.0' ? undefined : 'card-1.0';
  const found =
    type === 'text' ? textIn(content, [], ['text'], { target, parseMode: 'none' }) : rowsIn(content, [], variant);
  const texts = found
    .filter(isText)
    .map((each) =>
      json === undefined ? { ...each, path: [key, ...each.path] } : { ...each, path: [key], inner: each.path },
    );
  const isFromApp = 'receive_id' in body || (key === 'content' && json !== undefined && type === 'interactive');
  const max = !isFromApp ? MAX_BODY.webhook : type === 'text' ? MAX_BODY.appText : MAX_BODY.app;

  function faults(say: Say, size: number): RequestFault[] {
    if (!TYPES.test(type)) return [unknownType('msg_type', target, say)];
    if (!isRecord(content) || (isFromApp && json === undefined)) {
      const why = isFromApp
        ? say(`an app's "${key}" must be a string that holds JSON.`, `应用消息的 "${key}" 必须是内容为 JSON 的字符串。`)
        : say(`"${key}" must be an object.`, `"${key}" 必须是对象。`);
      return [refusal('shape', [key], target, say, why)];
    }
    const tables =
      type === 'interactive'
        ? texts.flatMap(({ text, variant }) => (variant ? [] : nodesIn(text, 'table', '|'))).length
        : 0;
    return [
      ...(type === 'text' && texts.length === 0 ? [noText([key, 'text'], target, say)] : []),
      ...tooMany(
        type === 'interactive' ? elementCount(content) : 0,
        MAX_ELEMENTS,
        say('elements', '个元素'),
        [key],
        target,
        say,
      ),
      ...tooBig(body, [key], size, max, target, say),
      ...tooMany(tables, MAX_TABLES, say('tables', '个表格'), [key], target, say).map((fault) => ({
        ...fault,
        description: 'ErrCode: 11310; ErrMsg: card table number over limit',
      })),
    ];
  }

  const title =
    stringField(content, 'header', 'title', 'content') ?? stringField(content, 'config', 'summary', 'content');
  const rows = type === 'post' ? postRows(content) : found;
  return { target, title, texts, rows, faults, measure: (size) => ({ size, limit: max, unit: 'utf8' }) };
}

export const feishu: Receiver = {
  recognises: (body) => body.msg_type === 'interactive' && ('card' in body || 'content' in body),
  read,
};
