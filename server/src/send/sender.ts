// Sends the messages of one reply. It knows nothing of Markdown, so the editor's client can use it without the engine.
import { setTimeout } from 'node:timers/promises';
import { TARGETS } from '../engine/targets';
import { speaker, type Say } from '../engine/text/locale';
import { destinationOf, type Addressing, type Destination } from './destination';
import { post, type Failure, type Result } from './post';
import { queueOf, type Queue } from './queue';

const MAX_ATTEMPTS = 4;
const MAX_WAIT_SECONDS = 900;

/** A message did not go, or may not have. Those after it were not tried. The text never holds the address. */
export class SendError extends Error {
  override readonly name = 'SendError';

  constructor(
    message: string,
    /** After `unclear` the message may have arrived. After the others it has not. */
    readonly outcome: Failure | 'aborted',
    /** How many messages arrived before it. */
    readonly sent: number,
  ) {
    super(message);
  }
}

export interface Progress {
  /** Stops before the next request. One that is under way is waited for, so that its fate is known. */
  signal?: AbortSignal | undefined;
  /** Called with the count of messages that have arrived. */
  onSent?: ((sent: number) => void) | undefined;
  /** Called before a wait, which keeps to the platform's rate or which the platform asked for. */
  onWait?: ((seconds: number, reason: 'pace' | 'throttled') => void) | undefined;
}

export class Sender {
  readonly destination: Destination;
  private sent = 0;
  private readonly say: Say;

  /** Throws `OptionsError` for an address that nothing can be sent to. */
  constructor(private readonly options: Addressing & Progress) {
    this.destination = destinationOf(options);
    this.say = speaker(options.locale ?? 'en');
  }

  /** Sends them in order, with no other reply of this process between them. Throws `SendError`. */
  async send(messages: readonly { payload?: object | undefined }[]): Promise<void> {
    if (messages.length === 0) return;
    const queue = queueOf(this.destination.url.href);
    await queue.run(async () => {
      for (const { payload = {} } of messages) await this.sendOne(payload, queue);
    });
  }

  /** Only throttling is tried again: it alone says for sure that the message did not arrive, and will later. */
  private async sendOne(payload: object, queue: Queue): Promise<void> {
    const { webhook, target } = this.destination;
    for (let attempt = 1; ; attempt++) {
      await this.wait(queue.delay(webhook.gap, TARGETS[target].rate?.perMinute) / 1000, 'pace');
      const result = await post(payload, this.destination);
      queue.count();
      if (result.outcome === 'accepted') break;
      if (result.outcome !== 'throttled' || attempt === MAX_ATTEMPTS || result.seconds > MAX_WAIT_SECONDS)
        throw this.failure(result.outcome, this.explain(result));
      await this.wait(result.seconds, 'throttled');
    }
    this.sent++;
    this.options.onSent?.(this.sent);
  }

  private async wait(seconds: number, reason: 'pace' | 'throttled'): Promise<void> {
    const { signal, onWait } = this.options;
    if (seconds > 0) {
      onWait?.(seconds, reason);
      await setTimeout(Math.ceil(seconds * 1000), undefined, { signal }).catch(() => undefined);
    }
    if (signal?.aborted)
      throw this.failure('aborted', this.say('was not sent: sending was stopped.', '未发送：发送已中止。'));
  }

  private explain({ outcome, detail }: Exclude<Result, { outcome: 'accepted' }>): string {
    const { host } = this.destination.url;
    const wordings = {
      refused: [`was refused by ${host} (${detail}).`, `被 ${host} 拒收（${detail}）。`],
      throttled: [`was not sent: ${host} is still throttling (${detail}).`, `未发送：${host} 仍在限流（${detail}）。`],
      unreachable: [`was not sent: ${host} cannot be reached (${detail}).`, `未发送：无法连接 ${host}（${detail}）。`],
      unclear: [
        `may or may not have arrived: ${host} gave no clear answer (${detail}). It was not sent again.`,
        `不确定是否送达：${host} 没有明确答复（${detail}）。没有重发。`,
      ],
    } as const;
    const [english, chinese] = wordings[outcome];
    return this.say(english, chinese);
  }

  private failure(outcome: SendError['outcome'], what: string): SendError {
    const { sent, say } = this;
    const before =
      [say(' None was sent before it.', '此前没有发送消息。'), say(' Message 1 was sent.', '第 1 条已发送。')][sent] ??
      say(` Messages 1 to ${sent} were sent.`, `第 1 至 ${sent} 条已发送。`);
    return new SendError(say(`Message ${sent + 1} `, `第 ${sent + 1} 条消息`) + what + before, outcome, sent);
  }
}

/** `envelope` with room for the signature, where that is part of what the platform measures. */
export function envelopeFor<Envelope extends { reserve?: number | undefined }>(
  { webhook, secret }: Destination,
  envelope: Envelope,
): Envelope {
  return { ...envelope, reserve: (envelope.reserve ?? 0) + (secret ? (webhook.signatureSize ?? 0) : 0) };
}
