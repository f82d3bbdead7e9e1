// From a slice to what is sent: its text, title, size and payload.
import { rankBetween } from '../cut/between-leaves';
import type { Budget, Gauge, Sizes } from '../cut/budget';
import type { Slice } from '../cut/cutter';
import type { Environment } from '../markdown/parsed-text';
import { startOf } from '../message/tree';
import { messageText, type Printer } from '../print/printer';
import { TARGETS } from '../targets';
import type { MessageContent } from '../targets/target';
import type { Message } from '../types';
import { LARGEST_TITLE, titleLineOf, titleOf } from './title';
import { notifiesAnyone, trailerOf } from './trailer';

export type BuiltMessage = Pick<Message, 'text' | 'title' | 'size' | 'payload'> & { gauge: Gauge };

/** A passage, by the indexes of its first and last leaf in the slice and the offsets in their segments. */
export interface LoosePassage {
  first: number;
  start: number;
  last: number;
  end: number;
  text: string;
}

/** What is known of a slice, which is kept for as long as the slice is. */
interface Known {
  text: string;
  isBlank: boolean;
  titleLine?: string;
  number?: number;
  total?: number;
  built?: BuiltMessage;
  passages?: LoosePassage[];
}

export class MessageBuilder {
  private readonly known = new WeakMap<Slice, Known>();
  private readonly trailers: (string | undefined)[] = [];

  constructor(
    private readonly budget: Budget,
    readonly printer: Printer,
    private readonly env: Environment,
  ) {}

  /**
   * What a message may take up without its text. Until the number of messages is known, so is no title, unless it is
   * to be the only one and starts as `alone` does.
   */
  overhead(isFirst: boolean, alone?: Slice): Sizes {
    const title = alone ? this.title(alone, '') : (this.env.settings.title ?? LARGEST_TITLE);
    return this.budget.overhead(this.content(title, '', isFirst));
  }

  isBlank(slice: Slice): boolean {
    return this.knownOf(slice).isBlank;
  }

  /** As message `number` of `total`, which a stream does not know. */
  build(slice: Slice, number: number, total?: number): BuiltMessage {
    const known = this.knownOf(slice);
    if (known.built && known.number === number && known.total === total) return known.built;
    const place = total === 1 ? '' : total === undefined ? ` (${number})` : ` (${number}/${total})`;
    const content = this.content(this.title(slice, place), known.text, number === 1);
    Object.assign(known, { number, total });
    return (known.built = this.messageOf(content));
  }

  /** `text`, which starts the message of `slice`, without the mentions and footer that will end it. */
  beginning(slice: Slice, text: string): BuiltMessage {
    const content = { ...this.content(this.title(slice, ''), '', false), text: text.toWellFormed() };
    return this.messageOf(content);
  }

  passages(slice: Slice, isFirst: boolean): LoosePassage[] {
    const own = (this.knownOf(slice).passages ??= passagesOf(slice));
    const trailer = this.trailer(isFirst);
    const final = trailer && own.at(-1);
    return final ? own.with(-1, { ...final, text: final.text + trailer }) : own;
  }

  private messageOf(content: MessageContent): BuiltMessage {
    const { size, gauge } = this.budget.measure(content);
    const payload = TARGETS[this.env.settings.target].payload?.(content);
    return { text: content.text, title: content.title, size, gauge, payload };
  }

  private content(title: string, text: string, isFirst: boolean): MessageContent {
    const { mentions, keep, linkPreviews } = this.env.settings;
    return {
      title,
      text: text + this.trailer(isFirst),
      mentions: isFirst && notifiesAnyone(mentions) ? mentions : undefined,
      keepsMentions: keep.includes('mention'),
      hidesPreviews: !linkPreviews,
    };
  }

  /** What options add to a message. */
  private trailer(isFirst: boolean): string {
    return (this.trailers[Number(isFirst)] ??= trailerOf(this.env, isFirst)
      .map((leaf) => `\n\n${this.printer.print(leaf).body}`)
      .join('')
      .toWellFormed());
  }

  private title(slice: Slice, place: string): string {
    const { title, tags } = this.env.settings;
    if (title !== undefined) return title;
    const known = this.knownOf(slice);
    known.titleLine ??= titleLineOf(
      slice.printed.map(({ leaf }) => leaf),
      this.env,
    );
    return titleOf(known.titleLine, place, tags);
  }

  private knownOf(slice: Slice): Known {
    let known = this.known.get(slice);
    if (!known) {
      const text = messageText(slice.printed);
      this.known.set(slice, (known = { text: text.toWellFormed(), isBlank: !/\S/.test(text) }));
    }
    return known;
  }
}

function passagesOf({ printed }: Slice): LoosePassage[] {
  const passages: LoosePassage[] = [];
  for (const [index, { leaf, frames, gap, lead, body, closing }] of printed.entries()) {
    const previous = printed[index - 1];
    const text = lead + body + (printed[index + 1]?.gap ?? closing);
    // A platform may take two lists with no empty line between them for one.
    const touches = gap === '\n' && frames.length > 0 && previous?.frames.length !== 0;
    const passage = previous && (touches || rankBetween(previous.leaf, leaf) > 0) ? passages.at(-1) : undefined;
    if (passage) Object.assign(passage, { last: index, end: leaf.end, text: passage.text + text });
    else passages.push({ first: index, start: startOf(leaf), last: index, end: leaf.end, text });
  }
  return passages;
}
