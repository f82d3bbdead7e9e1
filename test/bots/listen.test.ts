import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { describe, expect, it } from 'vitest';
import { logLine } from '../../server/src/listen';
import { chatmd } from '../cli/run';
import { folder } from '../inputs/folder';
import { caller, listener, started } from './listener';

const long = 'a'.repeat(40_000);
const card = (content) => ({ schema: '2.0', body: { elements: [{ tag: 'markdown', element_id: 'e', content }] } });
const dingtalk = (text, title = 'T') => ({ msgtype: 'markdown', markdown: { title, text } });
const [DINGTALK, FEISHU, WECOM, TELEGRAM, SLACK, DISCORD] = [
  '/robot/send?access_token=SECRET&sign=SECRET',
  '/open-apis/bot/v2/hook/SECRET',
  '/cgi-bin/webhook/send?key=SECRET',
  '/bot1:SECRET/',
  '/services/T1/B1/SECRET',
  '/api/webhooks/1/SECRET',
];
const FEISHU_APP = '/open-apis/im/v1/messages?receive_id_type=chat_id';
const [WHATSAPP, TEAMS] = ['/v23.0/1/messages', '/workflows/SECRET/triggers/manual/paths/invoke'];
const adaptive = (text) => ({
  contentType: 'application/vnd.microsoft.card.adaptive',
  content: { body: [{ type: 'TextBlock', text }] },
});
const SEND = `${TELEGRAM}sendMessage`;

const ANSWERS = [
  [DINGTALK, dingtalk('Hi'), 200, { errcode: 0 }],
  [DINGTALK, dingtalk(long), 200, { errcode: 460101 }],
  [DINGTALK, dingtalk('Hi', ''), 200, { errcode: 400402 }],
  [DINGTALK, dingtalk(' '), 200, { errcode: 400403 }],
  [DINGTALK, { msgtype: 'html' }, 200, { errcode: 400105 }],
  [DINGTALK, JSON.stringify(dingtalk('Hi')), 200, { errcode: 43004 }],
  [DINGTALK, '{"sign":"SECRET"', 200, { errcode: 40035 }],
  [FEISHU, { msg_type: 'text', content: { text: 'Hi' }, timestamp: '1', sign: 'SECRET' }, 200, { code: 0 }],
  [FEISHU, { msg_type: 'interactive', card: card(long) }, 200, { code: 9499 }],
  [FEISHU, { msg_type: 'interactive', card: card('![a](https://a.example/b.png)') }, 200, { code: 11246 }],
  [FEISHU_APP, { receive_id: 'oc_1', msg_type: 'interactive', content: card('Hi') }, 400, { code: 230001 }],
  ['/open-apis/auth/v3/tenant_access_token/internal', { app_secret: 'SECRET' }, 200, { code: 0 }],
  ['/open-apis/auth/v3/tenant_access_token/internal/', { app_secret: 'SECRET' }, 200, { code: 0 }],
  ['GET /api/chat.postMessage?token=SECRET&channel=C1&text=Hi', undefined, 200, { ok: true, message: { text: 'Hi' } }],
  [`GET ${DISCORD}`, undefined, 200, { id: '1', type: 1 }],
  [WECOM, JSON.stringify({ msgtype: 'markdown', markdown: { content: 'Hi' } }), 200, { errcode: 0 }],
  [WECOM, { msgtype: 'markdown_v2', markdown_v2: { content: long } }, 200, { errcode: 40058 }],
  [SEND, { chat_id: 1, text: '<b>Hi</b>', parse_mode: 'html' }, 200, { ok: true, result: { text: 'Hi' } }],
  [`GET ${SEND}?chat_id=1&text=a<b`, undefined, 200, { ok: true, result: { text: 'a<b' } }],
  [
    SEND,
    new URLSearchParams({ chat_id: '1', text: '磁<br> ', parse_mode: 'HTML' }),
    400,
    { description: `Bad Request: can't parse entities: Unsupported start tag "br" at byte offset 3` },
  ],
  [SEND, { chat_id: 1, text: long }, 400, { description: 'Bad Request: message is too long' }],
  [SEND, { text: 'Hi' }, 400, { description: 'Bad Request: chat_id is empty' }],
  [SLACK, new URLSearchParams({ payload: '{"text":"Hi"}' }), 200, 'ok'],
  [SLACK, { markdown_text: 'Hi' }, 400, 'no_text'],
  [SLACK, '{', 400, 'invalid_payload'],
  ['/api/chat.postMessage', new URLSearchParams({ token: 'SECRET', channel: 'C1', text: 'Hi' }), 200, { ok: true }],
  ['/api/chat.postMessage', { channel: 'C1', markdown_text: long }, 200, { ok: false, error: 'msg_too_long' }],
  [SLACK, { attachments: Array(101).fill({ text: 'a' }) }, 400, 'too_many_attachments'],
  [WHATSAPP, { text: { body: long } }, 400, { error: { code: 100, message: expect.stringContaining('at most 4096') } }],
  [WHATSAPP, { text: { body: '' } }, 400, { error: { code: 100, message: expect.stringContaining('is required') } }],
  [
    TEAMS,
    { attachments: [adaptive(long)] },
    400,
    { error: { message: expect.stringContaining('MessageSizeExceeded') } },
  ],
  [DISCORD, { content: 'Hi' }, 204, ''],
  [`${DISCORD}?wait=true`, { content: 'Hi' }, 200, { content: 'Hi' }],
  [DISCORD, { embeds: [{ title: long }] }, 400, { code: 50035, errors: { embeds: { 0: { title: {} } } } }],
  [DISCORD, {}, 400, { code: 50006 }],
  ['/other/SECRET?key=SECRET', { token: 'SECRET' }, 404, expect.stringContaining('/robot/send')],
  [`${TELEGRAM}getUpdates`, {}, 200, { ok: true, result: [] }],
  [SLACK, `{"text":"a","b":${'['.repeat(9000)}${']'.repeat(9000)}}`, 400, 'invalid_payload'],
  [`${TELEGRAM}sendDice`, {}, 404, expect.any(String)],
  ['GET /open-apis/bot/v2/hook/secret', undefined, 404, expect.any(String)],
  ['/api/webhooks/1/secret/github', {}, 404, expect.any(String)],
];

it.each(ANSWERS.map((row, index) => [index, ...row]))(
  'answers case %i, at %s, and keeps no secret',
  async (_, path, body, status, answer) => {
    const { call, heard } = await listener();
    expect(await call(path, body)).toMatchObject({ status, answer });
    expect(heard).toHaveLength(1);
    expect(JSON.stringify(heard) + logLine(heard[0])).not.toMatch(/secret/i);
  },
);

it("refuses the GET of a web page's picture", async () => {
  const { call, texts } = await listener();
  const { status } = await call('GET /api/chat.postMessage?channel=C1&text=Hi', undefined, {
    'sec-fetch-site': 'cross-site',
  });
  expect([status, texts()]).toEqual([403, []]);
});

it('reads a form with a file', async () => {
  const { call, texts } = await listener();
  const form = new FormData();
  form.set('payload_json', '{"content":"图表"}');
  form.set('files[0]', new Blob([new Uint8Array(2 ** 21)]), 'chart.png');
  expect(await call(DISCORD, form)).toMatchObject({ status: 204 });
  expect(texts()).toEqual(['图表']);
});

describe('an edit has the id of its message, and its whole text', () => {
  const expectOneMessage = ({ heard, texts }, expected) => {
    expect(texts()).toEqual(expected);
    expect(new Set(heard.flatMap(({ id }) => id ?? [])).size).toBe(1);
  };

  it('on Telegram, which refuses one that changes nothing', async () => {
    const bot = await listener();
    const { message_id } = (await bot.call(SEND, { chat_id: 1, text: 'a' })).answer.result;
    const edit = () => bot.call(`${TELEGRAM}editMessageText`, { chat_id: 1, message_id, text: 'a b' });
    await edit();
    expect((await edit()).answer.description).toContain('message is not modified');
    expectOneMessage(bot, ['a', 'a b']);
  });

  it("in Slack's stream", async () => {
    const bot = await listener();
    const { ts } = (await bot.call('/api/chat.startStream', { channel: 'C1' })).answer;
    await bot.call('/api/chat.appendStream', { channel: 'C1', ts, markdown_text: '**a' });
    await bot.call('/api/chat.stopStream', { channel: 'C1', ts, chunks: [{ type: 'markdown_text', text: '** b' }] });
    expectOneMessage(bot, ['**a', '**a** b']);
  });

  it('on Discord', async () => {
    const bot = await listener();
    const { id } = (await bot.call(`${DISCORD}?wait=true`, { content: 'a', embeds: [{ title: 'T' }] })).answer;
    await bot.call(`PATCH ${DISCORD}/messages/${id}`, { content: 'b' });
    expectOneMessage(bot, ['a', 'T', 'b', 'T']);
  });

  it("in Feishu's card, whose sequence must rise", async () => {
    const bot = await listener();
    const cards = '/open-apis/cardkit/v1/cards';
    const { data } = (await bot.call(cards, { type: 'card_json', data: JSON.stringify(card('…')) })).answer;
    await bot.call(FEISHU_APP, {
      receive_id: 'oc_1',
      msg_type: 'interactive',
      content: JSON.stringify({ type: 'card', data }),
    });
    const edit = (content) => bot.call(`PUT ${cards}/${data.card_id}/elements/e/content`, { content, sequence: 1 });
    await edit('a');
    expect((await edit('a b')).answer.code).toBe(300317);
    expectOneMessage(bot, ['…', 'a']);
  });

  it("in DingTalk's card", async () => {
    const bot = await listener();
    for (const isFull of [true, false, true])
      await bot.call('PUT /v1.0/card/streaming', { outTrackId: 'x', content: 'a', isFull });
    expectOneMessage(bot, ['a', 'aa', 'a']);
  });
});

it.each([true, false])('throttles only on request: %s', async (throttle) => {
  const { call, texts } = await listener({ throttle });
  for (let count = 0; count < 21; count++) await call(DINGTALK, dingtalk('Hi'));
  expect(texts()).toHaveLength(throttle ? 20 : 21);
});

it.each([
  [{ origin: 'https://a.example' }, undefined, 403],
  [{ origin: 'null' }, undefined, 403],
  [{ 'sec-fetch-site': 'cross-site' }, undefined, 403],
  [{ host: 'a.example:8787' }, undefined, 403],
  [{ host: '127.0.0.1.a.example' }, '127.0.0.1', 403],
  [{ host: 'chatmd:8787' }, undefined, 403],
  [{ host: 'chatmd:8787' }, '127.0.0.1', 200],
  [{ host: 'localhost:8787' }, undefined, 200],
])('answers %j, with the host %s, by %i', async (headers, host, status) => {
  const { address, texts } = await listener({ host });
  const [response] = await once(request(address + SLACK, { method: 'POST', headers }).end('{"text":"Hi"}'), 'response');
  expect([response.resume().statusCode, texts().length]).toEqual([status, status === 200 ? 1 : 0]);
});

it('refuses a body over 1 MB, and goes on', async () => {
  const { call } = await listener();
  expect(await call(SLACK, { text: 'a'.repeat(2 ** 20) })).toMatchObject({
    status: 413,
    answer: expect.stringContaining('1 MB'),
  });
  expect(await call(SLACK, { text: 'a' })).toMatchObject({ status: 200 });
});

describe('the command', () => {
  it('prints its address and a line a request, and leaves a log that check reads after a kill', async () => {
    const at = folder({ 'bot.jsonl': '{"role":"user","content":"no line ending"}' });
    const { child, closed, nextLine } = started(['listen', '--port', '0', '--out', 'bot.jsonl'], { cwd: at() });
    const address = await nextLine();
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const call = caller(address);
    await call(SEND, { chat_id: 1, text: 'a<br>\u001b[2J', parse_mode: 'HTML' });
    expect(await nextLine()).toMatch(/refused {2}400 POST \/bot\*\*\*\/sendMessage {2}"a<br>␛\[2J" .* no <br> tag\.$/);
    await call(DINGTALK, { ...dingtalk('Hi'), at: { atUserIds: ['u1'] } });
    expect(await nextLine()).toMatch(/accepted .* webhook-mention: /);
    await call(DINGTALK, JSON.stringify(dingtalk('字'.repeat(4000))).replaceAll('字', '\\u5b57'), {
      'content-type': 'application/json',
    });
    await call(WECOM, { msgtype: 'text', text: { content: '| a |\n|-|\n**b' } });
    await call(WECOM, '{"msgtype": markdown}');
    await call(`${TELEGRAM}getMe`);
    await call('/other');
    child.kill('SIGKILL');
    await closed;

    expect(readFileSync(at('bot.jsonl'), 'utf8')).not.toContain('SECRET');
    const { stdout, stderr } = chatmd(at, ['check', 'bot.jsonl', '--format', 'json']);
    expect(stderr).toBe('');
    expect(stdout.match(/(?<="rule":")[\w-]+/g)).toEqual([
      'refused-message',
      'webhook-mention',
      'webhook-size',
      'refused-message',
    ]);
    expect(stdout).toContain('at character 13');
  });

  it('says when its port is taken, or its log cannot be written', async () => {
    const { address } = await listener();
    const failure = (words) => ({ status: 2, stderr: expect.stringContaining(words) });
    expect(chatmd(folder({}), ['listen', '--port', new URL(address).port])).toMatchObject(failure('--port 0'));
    expect(chatmd(folder({}), ['listen', '--port', '0', '--out', 'no/a.jsonl'])).toMatchObject(failure('cannot write'));
  });
});
