import { isDeepStrictEqual } from 'node:util';
import type { RequestFault } from '../../engine/service';
import { asText, ok, seconds, type Answer, type Api, type Body, type Call, type Endpoint } from '../api';

const MAX_POLL_SECONDS = 50;
const BOT = { id: 1, is_bot: true, first_name: 'chatmd', username: 'chatmd_bot' };

const result = (value: unknown) => ok({ ok: true, result: value });
const failure = (status: number, description: string, more = {}): Answer => ({
  status,
  body: { ok: false, error_code: status, description, ...more },
});
const badRequest = (why: string) => failure(400, `Bad Request: ${why}`);

/** Letter case means nothing in a method's name. */
const method = (names: string, endpoint: Omit<Endpoint, 'path'>): Endpoint => ({
  methods: ['POST', 'GET'],
  path: new RegExp(`^/bot(?<secret>[^/]+)/(?:${names})$`, 'di'),
  ...endpoint,
});

const message: Endpoint['accept'] = ({ body }, id, shown) =>
  result({
    message_id: Number(id),
    from: BOT,
    chat: { id: Number(body.chat_id) || -1, type: 'group', title: 'chatmd' },
    date: seconds(),
    ['caption' in body ? 'caption' : 'text']: shown(),
  });

const visible = ({ text, caption, parse_mode, rich_message, reply_markup, entities }: Body) => [
  text ?? caption ?? rich_message,
  parse_mode,
  reply_markup,
  entities,
];

const needsChat: Endpoint['conflict'] = ({ body }) =>
  asText(body.chat_id ?? body.inline_message_id)
    ? undefined
    : { answer: badRequest('chat_id is empty'), why: ['It has no "chat_id".', '缺少 "chat_id"。'] };

const unmodified: Endpoint['conflict'] = ({ body }, earlier) =>
  earlier && isDeepStrictEqual(visible(body), visible(earlier.body))
    ? {
        answer: badRequest(
          'message is not modified: specified new message content and reply markup are exactly the same as a current content and reply markup of the message',
        ),
        why: ['Telegram refuses an edit that changes nothing.', 'Telegram 拒绝没有任何改动的编辑。'],
      }
    : undefined;

const messageId = ({ body }: Call) => body.message_id ?? body.inline_message_id;

function reasonOf({ kind, path, description }: RequestFault): string {
  if (kind === 'syntax') return `can't parse entities: ${description ?? ''}`;
  if (kind === 'size') return path[0] === 'caption' ? 'message caption is too long' : 'message is too long';
  return description ?? 'message text is empty';
}

export const TELEGRAM: Api = {
  target: 'telegram',
  example: ['', 'Telegram API address', 'Telegram API 地址'],
  reads: ['json', 'form', 'query'],
  endpoints: [
    method('sendMessage|sendRichMessage', { action: 'post', conflict: needsChat, accept: message }),
    method('sendPhoto|sendDocument|sendVideo', {
      action: 'post',
      compose: ({ body }) => ({ caption: '', ...body }),
      conflict: needsChat,
      accept: message,
    }),
    method('editMessageText|editMessageCaption', {
      action: 'edit',
      id: messageId,
      conflict: unmodified,
      accept: message,
    }),
    method('sendMessageDraft|sendRichMessageDraft', {
      action: 'edit',
      id: ({ body }) => `draft ${asText(body.draft_id)}`,
      // A draft without text shows that the bot is thinking.
      compose: ({ body }) => (body.text || body.rich_message ? body : undefined),
      accept: () => result(true),
    }),
    method('deleteMessage', { action: 'delete', id: messageId, accept: () => result(true) }),
    method('getMe', { accept: () => result(BOT) }),
    method('getUpdates', {
      accept: ({ body }) => ({ ...result([]), delaySeconds: Math.min(Number(body.timeout), MAX_POLL_SECONDS) }),
    }),
    method('sendChatAction|setWebhook|deleteWebhook|setMyCommands|setMessageReaction|pinChatMessage', {
      accept: () => result(true),
    }),
  ],
  refuse: (fault) => badRequest(reasonOf(fault)),
  unreadable: () => badRequest('message text is empty'),
  throttle: {
    answer: (wait) => failure(429, `Too Many Requests: retry after ${wait}`, { parameters: { retry_after: wait } }),
  },
};
