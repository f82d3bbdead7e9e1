// Sends standard input to a chat while it is being written. A model's stream of tokens works the same way.
// Usage: CHATMD_WEBHOOK=URL node bot.mjs < reply.chat.md
import { send } from 'chat-markdown/send';

const { CHATMD_WEBHOOK: to, CHATMD_SECRET: secret } = process.env;
// A model's own words are no template, so {{ … }} in them is sent like any other text.
const messages = await send(process.stdin.setEncoding('utf8'), { to, secret, tags: 'off' });
console.log(`Sent ${messages.length}.`);
