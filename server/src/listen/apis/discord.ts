import type { RequestFault } from '../../engine/service';
import { ok, type Answer, type Api, type Endpoint } from '../api';

/** A webhook, or a channel that a bot posts to. */
const WEBHOOK = String.raw`^/api(?:/v\d+)?/webhooks/(?<webhook>[^/]+)/(?<secret>[^/]+)`;
const CHANNEL = String.raw`^/api(?:/v\d+)?/channels/(?<channel>\d+)`;
const MESSAGE = [WEBHOOK, CHANNEL].map((start) => new RegExp(`${start}/messages/(?<id>[^/]+)$`, 'd'));
const NO_CONTENT: Answer = { status: 204 };

const failure = (code: number, message: string, more = {}): Answer => ({
  status: 400,
  body: { message, code, ...more },
});

const message: Endpoint['accept'] = ({ body: { content = '', embeds = [] }, parameters }, id) =>
  ok({
    id,
    type: 0,
    channel_id: parameters.channel ?? '1',
    author: { id: '1', username: 'chatmd', bot: true },
    content,
    embeds,
    timestamp: new Date().toISOString(),
  });

/** The errors mirror the body: `{ embeds: { 0: { title: { _errors } } } }`. */
function errorsAt({ path, message }: RequestFault): unknown {
  const errors = { _errors: [{ code: 'BASE_TYPE_MAX_LENGTH', message }] };
  return path.reduceRight<unknown>((inner, key) => ({ [key]: inner }), errors);
}

export const DISCORD: Api = {
  target: 'discord',
  example: ['/api/webhooks/1/test', 'Discord webhook', 'Discord Webhook'],
  reads: ['json', 'form'],
  endpoints: [
    {
      path: new RegExp(`${WEBHOOK}$`, 'd'),
      action: 'post',
      accept: (call, ...rest) =>
        /^(?:true|1)$/i.test(call.query.get('wait') ?? '') ? message(call, ...rest) : NO_CONTENT,
    },
    {
      methods: ['GET'],
      path: new RegExp(`${WEBHOOK}$`, 'd'),
      accept: ({ parameters: { webhook: id, secret: token } }) =>
        ok({ id, type: 1, token, name: 'chatmd', avatar: null, channel_id: '1', guild_id: '1', application_id: null }),
    },
    { path: new RegExp(`${CHANNEL}/messages$`), action: 'post', accept: message },
    { path: new RegExp(`${CHANNEL}/typing$`), accept: () => NO_CONTENT },
    ...MESSAGE.flatMap((path): Endpoint[] => [
      {
        methods: ['PATCH'],
        path,
        action: 'edit',
        id: ({ parameters }) => parameters.id,
        compose: ({ body }, earlier) => ({ ...earlier, ...body }),
        accept: message,
      },
      { methods: ['DELETE'], path, action: 'delete', id: ({ parameters }) => parameters.id, accept: () => NO_CONTENT },
    ]),
  ],
  refuse: (fault) =>
    fault.kind === 'empty'
      ? failure(50006, 'Cannot send an empty message')
      : failure(50035, 'Invalid Form Body', { errors: errorsAt(fault) }),
  unreadable: (isJson) =>
    isJson ? failure(50006, 'Cannot send an empty message') : failure(50109, 'The request body contains invalid JSON.'),
  throttle: {
    answer: (wait) => ({
      status: 429,
      body: { message: 'You are being rate limited.', retry_after: wait, global: false },
      headers: { 'retry-after': String(wait) },
    }),
  },
};
