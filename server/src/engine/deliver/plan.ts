// What the editor and the preview need to know about a delivery, beyond what a bot does.
import type { Gauge } from '../cut/budget';
import type { ParsedText } from '../markdown/parsed-text';
import type { Change, ChangeKind, Delivery, Message, Range } from '../types';

export type { Gauge };

/**
 * Whole top-level blocks of a message as they are sent, with the line ends after them. It is drawn alone as it is in
 * place. The range is in the source.
 */
export interface Passage extends Range {
  text: string;
}

export interface PlannedMessage extends Message {
  gauge: Gauge;
  /** The request that its text was found in, which may show more than the text. */
  request?: unknown;
  /** The same object for as long as the message is the same, wherever edits move it. */
  identity: object;
  passages: () => Passage[];
}

/** A marker, or a cut by size. The range is the marker's in the source; a cut's is empty. */
export interface Split extends Range {
  /** `merged`: undone by `minChunkSize`. `empty`: no text between it and the split before, or the end. */
  kind: 'marker' | 'size' | 'merged' | 'empty';
  /** The index of the message that holds the text after it; the number of messages if there is none. */
  next: number;
}

/** Each list is in source order. Changes may nest: a change of code, say, within a change of terminal output. */
export interface Plan {
  messages: PlannedMessage[];
  splits: Split[];
  changes: () => Change[];
  /** Those of some kinds, worked out only as far as they are read. Not for front matter and forced cuts. */
  changesOf: (wanted: (kind: ChangeKind) => boolean) => Iterable<Change>;
  /** Those that were made before the text was read as a tree, in no order. */
  cleanings: readonly Change[];
  /** The text after those, unless its sender cleans nothing. */
  cleaned?: ParsedText;
}

/** The part of a plan that the library and `chatmd split` promise. */
export function toDelivery({ messages, changes }: Plan): Delivery {
  let known: Change[] | undefined;
  return {
    messages: messages.map(({ text, title, size, cause, start, end, payload }) => ({
      text,
      title,
      size,
      cause,
      start,
      end,
      payload,
    })),
    // Few bots read them, and they cost a second printing.
    get changes() {
      return (known ??= changes());
    },
    set changes(value) {
      known = value;
    },
  };
}
