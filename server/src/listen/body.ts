// A request's body, in the encodings that the platforms' clients use.
import { isRecord, jsonValue } from '../engine/service';
import type { Api, Body } from './api';

/** A form has strings only, so it gives these as JSON. */
const JSON_FIELDS = new Set(['blocks', 'attachments', 'chunks', 'mrkdwn', 'rich_message', 'reply_markup', 'entities']);
/** Slack's and Discord's field for the whole body. */
const WHOLE_FIELDS = ['payload', 'payload_json'];

type Field = [name: string, value: string | { filename: string }];

/** Nothing if `api` would not read it. */
export function bodyOf(bytes: Buffer, contentType: string, query: URLSearchParams, { reads }: Api): Body | undefined {
  const ofQuery = reads.includes('query') ? ofForm([...query]) : {};
  if (bytes.length === 0) return ofQuery;
  const json = jsonIn(bytes);
  if (json) return reads.includes('any-json') || /\bjson\b/i.test(contentType) ? { ...ofQuery, ...json } : undefined;
  const fields = reads.includes('form') ? fieldsOf(bytes.toString(), contentType) : undefined;
  return fields && { ...ofQuery, ...ofForm(fields) };
}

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

export function jsonIn(bytes: Buffer): Body | undefined {
  const value = jsonValue(new TextDecoder().decode(bytes));
  return isRecord(value) ? value : undefined;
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
