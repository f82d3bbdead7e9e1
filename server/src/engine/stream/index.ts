// The delivery of a text that arrives bit by bit.
import type { Flow } from '../deliver/flow';
import { Pipeline, requireDeliverable, type Chunk } from '../deliver/pipeline';
import { grammarFor } from '../intent';
import { MAX_DOCUMENT_LENGTH } from '../markdown/limits';
import { environmentOf, ParsedText } from '../markdown/parsed-text';
import type { Settings } from '../options/settings';
import type { Message } from '../types';
import { sureText } from './append-only';
import { bookmarkAfter, placeOf, type Bookmark } from './bookmark';
import { finalityOf } from './finality';
import { roundedOff } from './rounding';
import { Schedule } from './schedule';
import { Steps } from './steps';
import { withheldFrom } from './withheld';

/** Stands for whatever will follow a marker. If the marker splits with so little after it, it does with anything. */
const LEAST_TEXT = 'x';

export class ReplyStream {
  private readonly source: ParsedText;
  private readonly pipeline: Pipeline;
  private readonly steps: Steps;
  private readonly schedule: Schedule;
  /** Up to the end of the last step. */
  private text = '';
  private bookmark?: Bookmark;
  /** With `appendOnly`, the last draft of the message that is being written. */
  private shown?: Message;

  constructor(settings: Settings) {
    const env = environmentOf(settings);
    this.source = ParsedText.empty(env, grammarFor(settings, 'reply'));
    this.pipeline = new Pipeline(env);
    this.steps = new Steps(env);
    this.schedule = new Schedule(this.pipeline.budget);
    // Options that no message can be sent with are refused now, and not in mid-reply.
    this.unsent(LEAST_TEXT);
  }

  push(text: string): Message[] {
    const length = this.text.length + this.steps.rest.length + text.length;
    if (length > MAX_DOCUMENT_LENGTH)
      requireDeliverable({ start: MAX_DOCUMENT_LENGTH, limit: 'document' }, length, this.source.env);
    const messages: Message[] = [];
    if (!this.steps.add(text)) return messages;
    for (let step; (step = this.steps.next());) {
      this.text += step.text;
      if (this.schedule.isDueAfter(step)) for (const message of this.takeFinal()) messages.push(message);
    }
    return messages;
  }

  draft(): Message | undefined {
    const { appendOnly } = this.source.env.settings;
    for (let text = this.text + this.steps.rest; ;) {
      text = roundedOff(text, this.source);
      const { flow, chunks } = this.unsent(text);
      const end = withheldFrom(this.source, flow.cleaned);
      const [first] = chunks;
      if (end !== undefined) text = text.slice(0, end);
      else if (appendOnly) return this.grownDraft(first, flow);
      else return first && this.message(first, 0, chunks.length === 1);
    }
  }

  end(): Message[] {
    const { chunks } = this.unsent(this.text + this.steps.rest, false);
    return chunks.map((chunk, index) => this.message(chunk, index, chunks.length === 1));
  }

  private grownDraft(chunk: Chunk | undefined, flow: Flow): Message | undefined {
    const shown = this.shown?.text ?? '';
    const text = chunk ? sureText(chunk, flow, this.source, this.pipeline, this.count === 0) : '';
    if (chunk && text.length > shown.length && text.startsWith(shown))
      this.shown = placed(this.pipeline.builder.beginning(chunk.slice, text), chunk);
    return this.shown && placed(this.shown, this.shown);
  }

  private takeFinal(): Message[] {
    const { flow, chunks } = this.unsent(this.steps.endInMarker ? this.text + LEAST_TEXT : this.text);
    const finality = finalityOf(chunks, flow, this.source);
    const final = chunks.slice(0, finality.count);
    let bookmark: Bookmark | undefined;
    for (let last; (last = final.at(-1)) && !(bookmark = bookmarkAfter(last, this.count + final.length, flow));)
      final.pop();

    const messages = final.map((chunk, index) => this.message(chunk, index, false));
    this.bookmark = bookmark ?? this.bookmark;
    if (messages.length > 0) this.shown = undefined;
    this.schedule.looked({
      share: chunks.slice(final.length).reduce((sum, { slice }) => sum + slice.share, 0),
      awaitsMarker: finality.awaitsMarker,
      reread: flow.cleaned.parsed.document.layout().segments.at(-1)?.length ?? 0,
    });
    return messages;
  }

  private get count(): number {
    return this.bookmark?.count ?? 0;
  }

  private unsent(text: string, isOpen = true): { flow: Flow; chunks: Chunk[] } {
    const { pipeline, bookmark } = this;
    const flow = pipeline.flow(this.source.update(text), bookmark);
    return {
      flow,
      chunks: pipeline.cut(flow, { sent: bookmark, resume: bookmark && placeOf(bookmark, flow), isOpen }),
    };
  }

  /** `index` counts from the first that is unsent. */
  private message(chunk: Chunk, index: number, isAllUnsent: boolean): Message {
    const number = this.count + index + 1;
    return placed(this.pipeline.builder.build(chunk.slice, number, number === 1 && isAllUnsent ? 1 : undefined), chunk);
  }
}

type Place = Pick<Message, 'cause' | 'start' | 'end'>;

/** The payload is copied, since ours is kept and a caller may add an id to that of a draft. */
function placed({ text, title, size, payload }: Omit<Message, keyof Place>, { cause, start, end }: Place): Message {
  return { text, title, size, cause, start, end, payload: structuredClone(payload) };
}
