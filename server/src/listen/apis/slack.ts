import { listField, stringField, type RequestFault } from '../../engine/service';
import { asText, ok, seconds, type Answer, type Api, type Body, type Call, type Endpoint } from '../api';

const MAX_EDITED_BYTES = 4000;

const failure = (error: string) => ok({ ok: false, error });
const retryAfter = (wait: number) => ({ 'retry-after': String(wait) });

function errorOf({ kind, path: [key, index] }: RequestFault): string {
  if (kind === 'empty') return 'no_text';
  if (key === 'blocks') return 'invalid_blocks';
  if (key === 'attachments') return index === undefined ? 'too_many_attachments' : 'invalid_attachments';
  return 'msg_too_long';
}

const webhook: Api = {
  target: 'slack',
  example: ['/services/T0/B0/test', 'Slack webhook', 'Slack Webhook'],
  reads: ['any-json', 'form'],
  endpoints: [
    {
      path: /^\/services\/(?<secret>.+)$/d,
      action: 'post',
      // Only the Web API knows `markdown_text`.
      compose: ({ body }) => ({ ...body, markdown_text: undefined }),
      accept: () => ok('ok'),
    },
  ],
  refuse: (fault) => ({ status: 400, body: errorOf(fault) }),
  unreadable: () => ({ status: 400, body: 'invalid_payload' }),
  throttle: { answer: (wait) => ({ status: 429, body: 'rate_limited', headers: retryAfter(wait) }) },
};

/** A message's id is its time, to the microsecond. */
const newTs = ({ serial }: Call) => `${seconds()}.${String(serial % 1e6).padStart(6, '0')}`;
const ownTs = ({ body }: Call) => body.ts;

const accept: Endpoint['accept'] = ({ body: { channel, text } }, ts): Answer =>
  ok({ ok: true, channel, ts, message: { type: 'message', text, ts } });

const needsChannel: Endpoint['conflict'] = ({ body }) =>
  body.channel
    ? undefined
    : { answer: failure('invalid_arguments'), why: ['It has no "channel".', '缺少 "channel"。'] };

const tooLongToEdit: Endpoint['conflict'] = ({ body }) =>
  Buffer.byteLength(asText(body.text)) > MAX_EDITED_BYTES
    ? {
        answer: failure('msg_too_long'),
        why: [
          'Slack is reported to refuse an edit of over 4,000 bytes.',
          '据报告，Slack 会拒绝超过 4,000 字节的编辑。',
        ],
      }
    : undefined;

/** A stream may start without text, and then shows nothing yet. */
function appended({ body }: Call, earlier: Body | undefined): Body | undefined {
  const chunks = listField(body, 'chunks').map((chunk) => stringField(chunk, 'text'));
  const text = [earlier?.markdown_text, body.markdown_text, ...chunks].map(asText).join('');
  return text.trim() ? { channel: body.channel, markdown_text: text } : undefined;
}

const webApi: Api = {
  target: 'slack',
  example: ['/api/', 'Slack Web API address', 'Slack Web API 地址'],
  methods: ['GET', 'POST'],
  reads: ['json', 'form', 'query'],
  endpoints: [
    { path: /^\/api\/chat\.post(?:Message|Ephemeral)$/, action: 'post', id: newTs, conflict: needsChannel, accept },
    { path: /^\/api\/chat\.update$/, action: 'edit', id: ownTs, conflict: tooLongToEdit, accept },
    { path: /^\/api\/chat\.delete$/, action: 'delete', id: ownTs, accept },
    {
      path: /^\/api\/chat\.startStream$/,
      action: 'post',
      id: newTs,
      compose: appended,
      conflict: needsChannel,
      accept,
    },
    { path: /^\/api\/chat\.(?:append|stop)Stream$/, action: 'edit', id: ownTs, compose: appended, accept },
    { path: /^\/api\/auth\.test$/, accept: () => ok({ ok: true, user_id: 'U0', team_id: 'T0', bot_id: 'B0' }) },
  ],
  refuse: (fault) => failure(errorOf(fault)),
  unreadable: (isJson) => failure(isJson ? 'invalid_arguments' : 'invalid_json'),
  throttle: { answer: (wait) => ({ ...failure('ratelimited'), status: 429, headers: retryAfter(wait) }) },
};

export const SLACK = [webhook, webApi];
