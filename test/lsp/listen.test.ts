import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { pageOf, previewOf } from './preview/pages';
import { startSession } from './session';

const TOKEN = '123:SECRET';

async function listening() {
  const session = await startSession();
  const ask = (name, params = {}) => session.connection.sendRequest(`chatMarkdown/${name}`, params);
  const { address } = await ask('listen', { action: 'start', port: 0 });
  async function telegram(method, body) {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' } };
    const url = `${address}/bot${TOKEN}/${method}`;
    return (await fetch(url, { ...request, body: JSON.stringify({ chat_id: 1, parse_mode: 'HTML', ...body }) })).json();
  }
  const conversation = async () => pageOf(await ask('conversation'));
  return { session, ask, address, telegram, conversation };
}

test('offers the addresses, and then shows each message as its reader sees it', async () => {
  const { session, address, telegram, conversation } = await listening();
  expect((await conversation()).words).toContain(`${address}/robot/send`);
  await telegram('getMe', {});
  await telegram('sendMessage', { text: '<b>Disk</b> is **full**' });
  const { sections, isLive } = await conversation();
  expect([sections.length, isLive]).toEqual([2, true]);
  expect(sections[1].blocks[0].html).toMatch(/<strong>Disk<\/strong> is .*\*\*full\*\*/);
  expect(sections[1].html).toContain('foreign-syntax');
  expect(session.received('$/chatMarkdown/listening').at(-1)).toEqual({ address, messages: 1, failed: 0 });
});

test('an edit changes its message in place, unless it is refused', async () => {
  const { session, ask, telegram, conversation } = await listening();
  const { message_id } = (await telegram('sendMessage', { text: 'Draft' })).result;
  const second = (await telegram('sendMessage', { text: 'Second' })).result;
  await telegram('editMessageText', { message_id, text: 'Final' });
  await telegram('editMessageText', { message_id, text: 'a<br>b' });
  await telegram('deleteMessage', { message_id: second.message_id });
  const [, ...entries] = (await conversation()).words.split(/\n(?=Telegram)/);
  expect(entries).toEqual([
    expect.stringMatching(/edited[^]*Final$/),
    expect.stringMatching(/deleted[^]*Second$/),
    expect.stringMatching(/Not edited\..*br.*a&lt;br&gt;b/),
  ]);
  const log = session.open('untitled:log', await ask('conversationLog'), 'jsonl');
  expect((await previewOf(log)).words).toContain('Final');
});

test('the retries of a refused message are one entry, and a message that is sent twice is two', async () => {
  const { telegram, conversation } = await listening();
  for (const text of ['a<br>', 'Hi', 'a<br>', 'Hi', 'a<br>', 'b<br>']) await telegram('sendMessage', { text });
  const { sections } = await conversation();
  expect(sections.slice(1).map(({ html }) => /tried \d+ times/.exec(html)?.[0])).toEqual([
    'tried 3 times',
    undefined,
    undefined,
    undefined,
  ]);
});

test('shows no secret, and a bot cannot write into the page', async () => {
  const { ask, address, telegram, conversation } = await listening();
  await telegram('sendMessage', { text: '<img src=x onerror=alert(1)>', extra: '</div><script>' });
  await fetch(`${address}/nowhere`, { method: 'POST' });
  const { parts, words } = await conversation();
  expect(words).toMatch(/Not delivered[^]*Wrong address/);
  expect(parts.join('')).not.toMatch(/SECRET|<img|<script/);
  expect(await ask('conversationLog')).not.toContain('SECRET');
});

test('keeps the latest messages, as a log that the preview reads', async () => {
  const { session, ask, telegram, conversation } = await listening();
  for (let number = 1; number <= 202; number++) await telegram('sendMessage', { text: `Number ${number}.` });
  const { words } = await conversation();
  expect(words).toMatch(/Only the last 200[^]*Number 3\.[^]*Number 202\.$/);
  expect(words).not.toContain('Number 2.');
  const log = session.open('untitled:log', await ask('conversationLog'), 'jsonl');
  expect((await previewOf(log)).words).toMatch(/^200 /);
});

test('stops, and keeps the conversation until it is cleared', async () => {
  const { ask, telegram } = await listening();
  await telegram('sendMessage', { text: 'Hi' });
  expect(await ask('listen', { action: 'stop' })).toEqual({ messages: 1, failed: 0 });
  expect(await ask('listen', { action: 'clear' })).toEqual({ messages: 0, failed: 0 });
});

test('takes another port when its own is in use, and only one for two starts', async () => {
  const other = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => other.close());
  await once(other, 'listening');
  const { port } = other.address();
  const { connection } = await startSession();
  const start = () => connection.sendRequest('chatMarkdown/listen', { action: 'start', port });
  const [first, second] = await Promise.all([start(), start()]);
  expect(first.address).toBe(second.address);
  expect(new URL(first.address).port).not.toBe(String(port));
});
