import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { deliver } from '../../server/src/engine';
import { send } from '../../server/src/send';
import { listener } from './listener';

// A wait moves the clock, which the stand-in reads too, and takes no time.
vi.mock('node:timers/promises', () => ({ setTimeout: async (delay) => vi.setSystemTime(Date.now() + delay) }));
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'] });
  return () => vi.useRealTimers();
});

const TOKEN = 'a1b2c3d4e5f6';
const secret = 'SECf6e5d4';
const PATHS = {
  dingtalk: `/robot/send?access_token=${TOKEN}`,
  feishu: `/open-apis/bot/v2/hook/${TOKEN}`,
  wecom: `/cgi-bin/webhook/send?key=${TOKEN}`,
  'wecom-v2': `/cgi-bin/webhook/send?key=${TOKEN}`,
  telegram: `/bot1:${TOKEN}/sendMessage?chat_id=7`,
  'telegram-rich': `/bot1:${TOKEN}/sendRichMessage?chat_id=7`,
  slack: `/services/T1/B1/${TOKEN}`,
  'slack-markdown': '/api/chat.postMessage?channel=C1',
  discord: `/api/webhooks/1/${TOKEN}`,
  teams: `/workflows/${TOKEN}/triggers/manual/paths/invoke`,
  whatsapp: '/v23.0/1/messages?to=7',
};
const numbers = (count) => Array.from({ length: count }, (_, index) => `n${index}`);

/** A server that lets `handle` answer. */
async function serving(handle) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    requests.push({ url: new URL(request.url, 'http://localhost'), headers: request.headers, body });
    await handle(request, response, body, requests.length);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { address: `http://127.0.0.1:${server.address().port}`, requests, server };
}

/** Stands before a stand-in. The second request is changed by `rewrite`, and its answer is dropped if `drops`. */
const relayTo = ({ address }, { rewrite = (body) => body, drops = false } = {}) =>
  serving(async (request, response, body, count) => {
    const init = { method: 'POST', headers: { 'content-type': 'application/json' } };
    const answer = await fetch(address + request.url, { ...init, body: count === 2 ? rewrite(body) : body });
    if (drops && count === 2) response.destroy();
    else response.writeHead(answer.status).end(await answer.text());
  });

describe.each(Object.entries(PATHS))('%s', (target, path) => {
  const options = ({ address }) => ({ to: address + path, target, secret });

  it('takes a long reply whole and in order', async () => {
    const bot = await listener();
    const reply = numbers(800).map((name) => `${name}：包裹已经发出，"预计"周五送达。Your parcel has shipped`);
    const messages = await send(reply.join('\n\n'), options(bot));
    expect(messages.length).toBeGreaterThan(1);
    expect(bot.texts()).toEqual(messages.map(({ text }) => text));
    expect(bot.texts().join().match(/n\d+/g)).toEqual(numbers(800));
  });

  it('stops at a refusal, and says which messages went', async () => {
    const bot = await listener();
    const relay = await relayTo(bot, {
      rewrite: (body) => body.replaceAll('n1', target === 'slack' ? '' : 'a'.repeat(50_000)),
    });
    const message = expect.stringMatching(/^Message 2 was refused by .*\(HTTP \d+: .* Message 1 was sent\.$/);
    await expect(send('n0[MSG]n1[MSG]n2', options(relay))).rejects.toMatchObject({
      outcome: 'refused',
      sent: 1,
      message,
    });
    expect(bot.texts()).toEqual(['n0']);
  });

  it('sends nothing twice when the connection drops', async () => {
    const bot = await listener();
    const relay = await relayTo(bot, { drops: true });
    await expect(send('n0[MSG]n1[MSG]n2', options(relay))).rejects.toMatchObject({ outcome: 'unclear', sent: 1 });
    expect(bot.texts()).toEqual(['n0', 'n1']);
  });

  it('keeps to the rate, and waits when others used it up', async () => {
    const bot = await listener({ throttle: true });
    const { payload } = deliver('other', { target }).messages[0];
    while (bot.heard.at(-1)?.verdict !== 'throttled') await bot.call(path, { ...payload, channel: 'C1' });
    const others = bot.heard.splice(0).length;
    await send(numbers(others + 1).join('[MSG]'), options(bot));
    expect(bot.texts()).toEqual(numbers(others + 1));
    expect(bot.heard[0].verdict).toBe('throttled');
    expect(bot.heard.filter(({ verdict }) => verdict === 'throttled').length).toBe(1);
  });
});

it('signs for DingTalk and Feishu, gives a token to Slack, and names itself to Discord', async () => {
  const bot = await listener();
  const { address, requests } = await relayTo(bot);
  for (const target of ['dingtalk', 'feishu', 'slack-markdown', 'discord'])
    await send('a', { to: address + PATHS[target], secret });
  const [dingtalk, feishu, slack, discord] = requests;
  const hmac = (key, text) => createHmac('sha256', key).update(text).digest('base64');
  const [milliseconds, seconds] = [Date.now(), Math.floor(Date.now() / 1000)];
  expect(Object.fromEntries(dingtalk.url.searchParams)).toEqual({
    access_token: TOKEN,
    timestamp: String(milliseconds),
    sign: hmac(secret, `${milliseconds}\n${secret}`),
  });
  expect(JSON.parse(feishu.body)).toMatchObject({
    timestamp: String(seconds),
    sign: hmac(`${seconds}\n${secret}`, ''),
  });
  expect(slack.headers.authorization).toBe(`Bearer ${secret}`);
  expect(discord.headers['user-agent']).toMatch(/^DiscordBot \(.+, [\d.]+\)$/);
  expect(JSON.stringify(discord)).not.toContain(secret);
});

it("leaves room for Feishu's signature in a full message", async () => {
  const bot = await listener();
  await send('a'.repeat(50_000), { to: bot.address + PATHS.feishu, secret, title: 'T' });
  expect(bot.texts().join('')).toHaveLength(50_000);
});

it.each([
  [200, '{"errcode":"0"}', undefined, 1],
  [200, '{"errcode":130101}', 'throttled', 4],
  [200, '{"errcode":660026}', 'throttled', 4],
  [429, '', 'throttled', 4],
  [200, '<html>Welcome</html>', 'unclear', 1],
  [502, '{"errcode":410100}', 'unclear', 1],
  [307, '', 'refused', 1],
  [404, `Cannot POST ${PATHS.dingtalk} with ${secret}`, 'refused', 1],
])('takes %i %s for %s, after %i requests', async (status, body, outcome, count) => {
  const { address, requests } = await serving((_, response) => response.writeHead(status, { location: '/' }).end(body));
  const result = await send('a', { to: address + PATHS.dingtalk, secret }).catch((error) => error);
  expect([result.outcome, requests.length]).toEqual([outcome, count]);
  expect(result.stack ?? '').not.toMatch(new RegExp(`${TOKEN}|${secret}`));
});

it('knows that nothing went when nobody listens', async () => {
  const { address, server } = await serving(() => undefined);
  await once(server.close(), 'close');
  await expect(send('a', { to: address + PATHS.slack })).rejects.toMatchObject({ outcome: 'unreachable', sent: 0 });
});

it.each([
  ['', {}, 'not that of a known webhook'],
  ['', { target: 'text' }, 'has no webhook'],
  [PATHS.slack, { target: 'discord' }, 'takes the target slack, not discord'],
  ['/bot1/sendMessage', {}, 'add ?chat_id='],
  [PATHS['slack-markdown'], {}, 'needs its token'],
  [PATHS.slack, { titel: 'a' }, 'titel'],
])('sends nothing to "%s" with %j', async (path, options, words) => {
  const { address, heard } = await listener();
  await expect(send('a', { to: address + path, ...options })).rejects.toThrow(words);
  expect(heard).toEqual([]);
});

it('keeps replies that are sent at once apart', async () => {
  const { address, texts } = await listener();
  await Promise.all(['a[MSG]b', 'c[MSG]d'].map((reply) => send(reply, { to: address + PATHS.slack })));
  expect(texts()).toEqual(['a', 'b', 'c', 'd']);
});

it('sends each message of a stream before it reads on, and stops when told', async () => {
  const { address, texts } = await listener();
  const stop = new AbortController();
  async function* tokens() {
    yield 'a[MSG]b';
    expect(texts()).toEqual(['a']);
    stop.abort();
  }
  const sending = send(tokens(), { to: address + PATHS.slack, signal: stop.signal });
  await expect(sending).rejects.toMatchObject({ outcome: 'aborted', sent: 1 });
});
