// The recipes of docs/bots.md, run with the real SDKs against the stand-in.
import { readFileSync } from 'node:fs';
import * as lark from '@larksuiteoapi/node-sdk';
import { WebClient } from '@slack/web-api';
import { WebhookClient } from 'discord.js';
import { Bot, InputFile } from 'grammy';
import { expect, onTestFinished, test } from 'vitest';
import { streamToFeishu, streamToSlack } from '../../examples/live-cards.mjs';
import { deliver } from '../../server/src/engine';
import { listener } from '../bots/listener';

const reply =
  'Your parcel has left the depot, and it should be with you on Friday before noon.\n\n**已发货** @everyone: a < b, "c"[MSG]| a | b |\n|---|---|\n| 1 | 2 |';
const sent = (target) => deliver(reply, { target }).messages.map(({ text }) => text);
const AsyncFunction = (async () => undefined).constructor;

/** Runs the code that follows `lead` in the manual. */
function runRecipe(lead, variables) {
  const [, after] = readFileSync('docs/bots.md', 'utf8').split(lead);
  const scope = { deliver, reply, ...variables };
  return AsyncFunction(...Object.keys(scope), /```js\n([^`]+)/.exec(after)[1])(...Object.values(scope));
}

const slackAt = (address) => new WebClient('xoxb-test', { slackApiUrl: `${address}/api/` });
const feishuAt = (domain) =>
  new lark.Client({ appId: 'a', appSecret: 's', domain, loggerLevel: lark.LoggerLevel.error });

test('grammY', async () => {
  const { address, texts } = await listener();
  const bot = new Bot('1:test', { client: { apiRoot: address } });
  await bot.init();
  await runRecipe('**grammY**', { bot, chatId: 7 });
  const { message_id } = await bot.api.sendPhoto(7, new InputFile(Buffer.from('png'), 'a.png'), { caption: 'Chart' });
  await bot.api.editMessageCaption(7, message_id, { caption: 'Graph' });
  expect(texts()).toEqual([...sent('telegram'), 'Chart', 'Graph']);
  await expect(bot.api.sendMessage(7, '1.5', { parse_mode: 'MarkdownV2' })).rejects.toMatchObject({
    name: 'GrammyError',
    description: expect.stringContaining("Character '.' is reserved"),
  });
});

test('discord.js', async () => {
  const { address, heard, texts } = await listener();
  const channel = new WebhookClient({ id: '1', token: 'test' }, { rest: { api: `${address}/api` } });
  onTestFinished(() => channel.destroy());
  await runRecipe('**discord.js**', { channel });
  expect(heard.map(({ body }) => body.allowed_mentions)).toEqual([{ parse: [] }, { parse: [] }]);
  const { id } = await channel.send(deliver('a', { target: 'discord' }).messages[0].payload);
  expect(heard.at(-1).body.allowed_mentions, 'what the recipe is for').toBeUndefined();
  await channel.editMessage(id, 'b');
  expect(texts()).toEqual([...sent('discord'), 'a', 'b']);
  await expect(channel.send('a'.repeat(2001))).rejects.toMatchObject({ code: 50035, status: 400 });
});

test('@slack/web-api', async () => {
  const { address, texts } = await listener();
  const slack = slackAt(address);
  await runRecipe('**@slack/web-api**', { slack, channel: 'C1' });
  expect(texts()).toEqual(sent('slack-markdown'));
  const blocks = [{ type: 'section', text: { type: 'mrkdwn', text: 'a'.repeat(3001) } }];
  await expect(slack.chat.postMessage({ channel: 'C1', text: 'a', blocks })).rejects.toMatchObject({
    data: { error: 'invalid_blocks' },
  });
});

test("Feishu's SDK", async () => {
  const { address, texts } = await listener();
  await runRecipe("**Feishu's SDK**", { client: feishuAt(address), chatId: 'oc_1' });
  expect(texts()).toEqual(sent('feishu'));
});

test.each([
  [
    'slack-markdown',
    (tokens, address) => streamToSlack(tokens, slackAt(address), { channel: 'C1', thread_ts: '1.1' }, 0),
  ],
  ['feishu', (tokens, address) => streamToFeishu(tokens, feishuAt(address), 'oc_1', 0)],
])('a live card on %s only grows, into what deliver gives', async (target, stream) => {
  const { address, heard } = await listener();
  await stream(reply.match(/[^]{1,3}/g), address);
  const cards = new Map();
  for (const { id, verdict, texts } of heard.filter(({ verdict }) => verdict !== 'ignored')) {
    const text = texts[0]?.text ?? '';
    expect([verdict, text.startsWith(cards.get(id) ?? '')]).toEqual(['accepted', true]);
    cards.set(id, text);
  }
  expect([...cards.values()]).toEqual(sent(target));
  expect(new Set(heard.map(({ texts }) => texts[0]?.text)).size).toBeGreaterThan(5);
});

test("Slack's live card is replaced when its text proves to have been reasoning", async () => {
  const { address, texts } = await listener();
  const tokens = ['The user wants a date, so look it up. ', '\n</think>\n', 'Friday.'];
  await streamToSlack(tokens, slackAt(address), { channel: 'C1', thread_ts: '1.1' }, 0);
  expect([texts()[0], texts().at(-1)]).toEqual([expect.stringContaining('The user'), 'Friday.']);
});
