// Shows a reply while a model writes it. `tokens` is any async iterable of strings.
import { createStream } from 'chat-markdown';

/** The texts of each message as it grows, at most one in `interval` milliseconds, and then its final one. */
async function* growing(tokens, target, interval) {
  const stream = createStream({ target, appendOnly: true, tags: 'off' });
  const final = (messages) => messages.map(({ text }) => ({ text, isFinal: true }));
  let due = 0;
  for await (const token of tokens) {
    yield* final(stream.push(token));
    const draft = Date.now() >= due && stream.draft();
    if (!draft) continue;
    yield { text: draft.text, isFinal: false };
    due = Date.now() + interval;
  }
  yield* final(stream.end());
}

/** Slack takes only what is new. `slack` is a WebClient, and `thread` has `channel` and `thread_ts`. */
export async function streamToSlack(tokens, slack, thread, interval = 1000) {
  let live;
  for await (const { text, isFinal } of growing(tokens, 'slack-markdown', interval)) {
    live ??= { ts: (await slack.chat.startStream(thread)).ts, shown: '' };
    const message = { channel: thread.channel, ts: live.ts };
    if (text !== live.shown && text.startsWith(live.shown)) {
      await slack.chat.appendStream({ ...message, markdown_text: text.slice(live.shown.length) });
      live.shown = text;
    }
    if (!isFinal) continue;
    await slack.chat.stopStream(message);
    // Later text can change what earlier text was, as a lone </think> does.
    if (text !== live.shown) await slack.chat.update({ ...message, markdown_text: text });
    live = undefined;
  }
}

/** Feishu takes the whole text each time, and animates what was added. `client` is its SDK's Client. */
export async function streamToFeishu(tokens, client, chatId, interval = 200) {
  let path;
  let sequence = 0;
  for await (const { text, isFinal } of growing(tokens, 'feishu', interval)) {
    path ??= await postCard(client, chatId);
    await client.cardkit.v1.cardElement.content({ path, data: { content: text, sequence: ++sequence } });
    if (!isFinal) continue;
    const settings = JSON.stringify({ config: { streaming_mode: false } });
    await client.cardkit.v1.card.settings({ path, data: { settings, sequence: ++sequence } });
    path = undefined;
  }
}

async function postCard(client, chatId) {
  const element = { tag: 'markdown', element_id: 'reply', content: '' };
  const card = { schema: '2.0', config: { streaming_mode: true }, body: { elements: [element] } };
  const { data } = await client.cardkit.v1.card.create({ data: { type: 'card_json', data: JSON.stringify(card) } });
  await client.im.message.create({
    params: { receive_id_type: 'chat_id' },
    data: { receive_id: chatId, msg_type: 'interactive', content: JSON.stringify({ type: 'card', data }) },
  });
  return { card_id: data.card_id, element_id: element.element_id };
}
