// The library. Everything exported here is a promise to its users.
import { Analysis } from './analysis';
import { chunkingInstructions } from './deliver/chunking-prompt';
import { applyEdits } from './text/edits';
import type { Options } from './options/schema';
import { settingsOf } from './options/known';
import type { Settings } from './options/settings';
import { toDelivery } from './deliver/plan';
import { expandPayloads, type BotPayload } from './deliver/split-payloads';
import { OptionsError } from './errors';
import { isDirect } from './senders/names';
import { ReplyStream } from './stream';
import type { Delivery, Finding, Message, Stream, TargetId } from './types';

export { InputLimitError, OptionsError } from './errors';
export type { Options } from './options/schema';
export { quotedQuestion, type QuoteLookup } from './targets';
export type { BotPayload } from './deliver/split-payloads';
export type {
  Cause,
  Change,
  ChangeKind,
  Delivery,
  Edit,
  Finding,
  Fix,
  Message,
  Payload,
  Range as TextRange,
  Severity,
  Stream,
  TargetId,
} from './types';

function requireString(text: unknown): string {
  if (typeof text === 'string') return text;
  throw new TypeError(`The text must be a string, not ${text === null ? 'null' : typeof text}.`);
}

const analyse = (text: unknown, settings: Settings): Analysis => new Analysis(settings).update(requireString(text));

/** What will go wrong in a chat, in source order. Pass `kind: 'reply'` to hear about the target too. */
export function check(text: string, options: Options = {}): Finding[] {
  return analyse(text, settingsOf(options)).findings().findings;
}

/** The text with every safe fix applied. All other bytes stay. */
export function fix(text: string, options: Options = {}): string {
  return applyEdits(text, analyse(text, settingsOf(options)).repairs());
}

/**
 * The messages to send for one reply, and how they differ from it.
 * @throws {OptionsError} for wrong options.
 * @throws {InputLimitError} for a text over 16 MB.
 */
export function deliver<Target extends TargetId = 'dingtalk'>(
  text: string,
  options: Options & { target?: Target | undefined } = {},
): Delivery<Target> {
  return toDelivery(analyse(text, settingsOf(options)).plan()) as Delivery<Target>;
}

/**
 * Delivers one reply while it is being written. Its messages are those of `deliver`, but a title has no total.
 * @throws {OptionsError} for wrong options.
 */
export function createStream<Target extends TargetId = 'dingtalk'>(
  options: Options & { target?: Target | undefined } = {},
): Stream<Target> {
  const settings = settingsOf(options);
  if (isDirect(settings))
    throw new OptionsError(`A stream converts and splits, so "sender" cannot be "${settings.sender}".`);
  let stream: ReplyStream | undefined = new ReplyStream(settings);
  const open = (call: string): ReplyStream => {
    if (stream) return stream;
    throw new Error(`${call}() was called after end(). A stream serves one reply: call createStream() for the next.`);
  };
  return {
    push: (text) => open('push').push(requireString(text)) as Message<Target>[],
    draft: () => stream?.draft() as Message<Target> | undefined,
    end() {
      const messages = open('end').end() as Message<Target>[];
      stream = undefined;
      return messages;
    },
  };
}

/** One entry for each message of each payload's text. Other fields are copied, but media go on the first only. */
export function splitPayloads<T extends BotPayload>(payloads: readonly T[], options: Options = {}): T[] {
  const settings = settingsOf(options);
  return expandPayloads(payloads, (text) =>
    analyse(text, settings)
      .plan()
      .messages.map((message) => message.text),
  );
}

/** A "## Message Chunking" section for a system prompt, which teaches a model the markers. Empty when chunking is off. */
export function chunkingPrompt(options: Options = {}): string {
  return chunkingInstructions(settingsOf(options));
}
