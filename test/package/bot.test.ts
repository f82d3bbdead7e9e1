import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { folder } from '../inputs/folder';
import { startWebhook } from './dingtalk-mock';

const send = (text, { url }) =>
  promisify(execFile)(process.execPath, ['examples/bot.mjs', folder({ 'a.md': text })('a.md')], {
    env: { DINGTALK_WEBHOOK: url },
  });

test('a reply that is refused whole arrives in parts, with nothing lost', async () => {
  const paragraphs = Array.from(
    { length: 600 },
    (_, index) => `第${index}段：包裹已经从仓库发出，"预计"周五送达，请留意短信。`,
  );
  const text = paragraphs.join('\n\n');
  const webhook = await startWebhook();
  const body = JSON.stringify({ msgtype: 'markdown', markdown: { title: 'A', text } });
  expect(await (await fetch(webhook.url, { method: 'POST', body })).json()).toMatchObject({ errcode: 460101 });

  await send(text, webhook);
  expect(webhook.accepted.length).toBeGreaterThan(2);
  expect(webhook.accepted.flatMap((message) => message.text.split('\n\n'))).toEqual(paragraphs);
});

test('a refusal stops the bot, and it says which message', async () => {
  const failure = { code: 1, stderr: expect.stringContaining('Message 2 of 3 was refused') };
  await expect(send('a[MSG]b[MSG]c', await startWebhook({ sentThisMinute: 19 }))).rejects.toMatchObject(failure);
});
