// A request's body, in the encodings that the platforms' clients use.
import { isRecord, jsonValue, type Say } from '../engine/service';
import { parseJson } from '../inputs/json/parse';
import type { Api, Body } from './api';

/** A form has strings only, so it gives these as JSON. */
const JSON_FIELDS = new Set(['blocks', 'attachments', 'chunks', 'mrkdwn', 'rich_message', 'reply_markup', 'entities']);
/** Slack's and Discord's field for the whole body. */
const WHOLE_FIELDS = ['payload', 'payload_json'];
const MAX_DEPTH = 100;

type Field = [name: string, value: string | { filename: string }];

/** Nothing if `api` would not read it. */
export function bodyOf(bytes: Buffer, contentType: string, query: URLSearchParams, { reads }: Api): Body | undefined {
  const text = new TextDecoder().decode(bytes);
  const own = (): unknown => {
    if (text === '') return {};
    if (/^\s*\{/.test(text)) return (reads.includes('any-json') || /\bjson\b/i.test(contentType)) && jsonValue(text);
    const fields = reads.includes('form') && fieldsOf(text, contentType);
    return fields && ofForm(fields);
  };
  const given = own();
  if (!isRecord(given)) return undefined;
  const body = { ...(reads.includes('query') && ofForm([...query])), ...given };
  return isTooDeep(body) ? undefined : body;
}

/** Why `bodyOf` gave nothing. It quotes none of the body, which may hold a signature. */
export function whyUnread(bytes: Buffer, say: Say): { isJson: boolean; cause: string } {
  const text = new TextDecoder().decode(bytes);
  const value = jsonValue(text);
  if (isRecord(value) && !isTooDeep(value)) {
    const header = '"Content-Type: application/json"';
    return { isJson: true, cause: say(`The body needs the header ${header}.`, `请求须带请求头 ${header}。`) };
  }
  const fault = value === undefined && parseJson(text, false).fault;
  const cause = fault
    ? say(
        `The body is not valid JSON: ${fault.reason}, at character ${fault.start + 1}.`,
        `请求体不是有效的 JSON：第 ${fault.start + 1} 个字符处${fault.chineseReason}。`,
      )
    : say(
        `The body must be a JSON object of at most ${MAX_DEPTH} levels.`,
        `请求体须为 JSON 对象，最多 ${MAX_DEPTH} 层。`,
      );
  return { isJson: false, cause };
}

const isTooDeep = (value: unknown, depth = 1): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth > MAX_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1)));

/** Node's own `formData()` refuses the parts that grammY writes, whose headers have no spaces. */
function fieldsOf(text: string, contentType: string): Field[] | undefined {
  if (/^application\/x-www-form-urlencoded/i.test(contentType)) return [...new URLSearchParams(text)];
  const boundary = /^multipart\/form-data;.*\bboundary="?([^";]+)/i.exec(contentType)?.[1];
  if (boundary === undefined) return undefined;
  return `\r\n${text}`.split(`\r\n--${boundary}`).flatMap((part): Field[] => {
    const end = part.indexOf('\r\n\r\n');
    const parameter = (key: string) => new RegExp(`; *${key}="?([^";\r]*)`, 'i').exec(part.slice(0, end))?.[1];
    const [name, filename] = [parameter('name'), parameter('filename')];
    if (end < 0 || name === undefined) return [];
    return [[name, filename === undefined ? part.slice(end + 4) : { filename }]];
  });
}

/** Of a file, only the name is kept. */
function ofForm(entries: Field[]): Body {
  const files = entries.flatMap(([, value]) => (typeof value === 'string' ? [] : value));
  const fields = entries.flatMap(([key, value]): [string, unknown][] => {
    if (typeof value !== 'string') return [];
    const whole = WHOLE_FIELDS.includes(key) && jsonValue(value);
    if (whole !== false) return isRecord(whole) ? Object.entries(whole) : [];
    return [[key, JSON_FIELDS.has(key) ? (jsonValue(value) ?? value) : value]];
  });
  return { ...(files.length > 0 && { attachments: files }), ...Object.fromEntries(fields) };
}
