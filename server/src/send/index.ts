// chat-markdown/send. Everything exported here is a promise to its users.
import { createStream, deliver, type Message, type Options } from '../engine';
import { envelopeFor, Sender, type Progress } from './sender';

export { SendError } from './sender';

export interface SendOptions extends Options, Progress {
  /** The webhook's address. Its path tells the target, unless `target` does. */
  to: string;
  /** DingTalk's or Feishu's for signing, or the token of Slack's Web API or of WhatsApp. */
  secret?: string | undefined;
}

/**
 * Delivers a reply to a webhook, in order, signed and paced, and gives the messages that it became.
 * Of a reply that is still being written, such as a model's tokens, each message goes as soon as it is final.
 * @throws {SendError} when a message did not go, or may not have.
 * @throws {OptionsError} for a wrong address or wrong options, before anything is sent.
 */
export async function send(reply: string | AsyncIterable<string>, options: SendOptions): Promise<Message[]> {
  const { to, secret, signal, onSent, onWait, ...rest } = options;
  const sender = new Sender({ to, secret, signal, onSent, onWait, target: rest.target, locale: rest.locale });
  const { destination } = sender;
  const own = { ...rest, target: destination.target, envelope: envelopeFor(destination, rest.envelope ?? {}) };
  const sent: Message[] = [];
  const post = async (messages: Message[]) => {
    await sender.send(messages);
    for (const message of messages) sent.push(message);
  };
  if (typeof reply === 'string') await post(deliver(reply, own).messages);
  else {
    const stream = createStream(own);
    for await (const text of reply) await post(stream.push(text));
    await post(stream.end());
  }
  return sent;
}
