// Sends a reply to a DingTalk group through a custom robot.
// Usage: DINGTALK_WEBHOOK=URL node bot.mjs reply.chat.md
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { deliver } from 'chat-markdown';

const webhook = process.env.DINGTALK_WEBHOOK;
const [file] = process.argv.slice(2);
if (!webhook || !file) {
  console.error('Usage: DINGTALK_WEBHOOK=URL node bot.mjs FILE');
  process.exit(2);
}

// A model's own words are no template, so {{ … }} in them is sanitized like any other text.
const { messages } = deliver(readFileSync(file, 'utf8'), { target: 'dingtalk', tags: 'off' });

for (const [index, { payload, title }] of messages.entries()) {
  // A robot that sends more than 20 messages in a minute is throttled for ten.
  if (index > 0 && index % 20 === 0) await setTimeout(60_000);

  // Sizes are measured on JSON.stringify's output. An encoder that escapes Chinese would double it.
  const body = JSON.stringify(payload);
  const response = await fetch(webhook, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  const { errcode, errmsg } = response.ok ? await response.json() : { errcode: response.status, errmsg: response.statusText };
  if (errcode !== 0) {
    console.error(`Message ${index + 1} of ${messages.length} was refused: ${errcode} ${errmsg}`);
    process.exit(1);
  }
  console.log(`Sent: ${title}`);
}
