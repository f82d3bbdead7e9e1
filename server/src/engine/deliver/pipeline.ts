// The flow from a text to the messages that are sent: clean, read, lower, cut, print.
import { Budget, type Sizes } from '../cut/budget';
import { Cutter, type Cursor, type PlacedSlice } from '../cut/cutter';
import { InputLimitError } from '../errors';
import { describeLimit, type Excess } from '../markdown/limits';
import type { Environment, ParsedText } from '../markdown/parsed-text';
import { startOf } from '../message/tree';
import { printersFor } from '../print';
import type { MarkdownPrinter } from '../print/markdown';
import { clean } from '../clean';
import { Stages } from '../clean/stages';
import type { Cause, Range } from '../types';
import { Flow } from './flow';
import { Joiner } from './joiner';
import { MessageBuilder } from './message-builder';

/** A message before it has its title, with its range in the source. */
export interface Chunk extends PlacedSlice, Range {
  cause: Cause;
}

/** What a stream has sent already. */
export interface Sent {
  count: number;
  /** Where the last of them ends in the source. */
  end: number;
}

interface Progress {
  sent?: Sent;
  /** Where the text that was not sent starts. */
  resume?: Pick<Cursor, 'index' | 'offset'>;
  /** Whether more text may follow. */
  isOpen?: boolean;
}

const NOTHING_SENT: Sent = { count: 0, end: 0 };

/** Serves one text as it is edited or grows. Each step keeps its own results, so a run costs what changed. */
export class Pipeline {
  readonly budget: Budget;
  readonly builder: MessageBuilder;
  private readonly stages = new Stages();
  private readonly joiner = new Joiner();
  private readonly markdown: MarkdownPrinter;
  private readonly cutter: Cutter;
  private overheads?: [first: Sizes, other: Sizes];

  constructor(private readonly env: Environment) {
    const printers = printersFor(env);
    this.budget = new Budget(env.settings);
    this.markdown = printers.markdown;
    this.cutter = new Cutter(printers.own, this.budget, env);
    this.builder = new MessageBuilder(this.budget, printers.own, env);
  }

  flow(source: ParsedText, sent = NOTHING_SENT): Flow {
    requireDeliverable(source.excess, source.text.length, this.env);
    const cleaned = clean(source, this.stages, sent.end);
    return new Flow(cleaned, this.joiner.join(cleaned.parsed), this.markdown);
  }

  /** The messages of `flow`, or those that follow what was sent. */
  cut(flow: Flow, { sent = NOTHING_SENT, resume, isOpen }: Progress = {}): Chunk[] {
    const { cutter, builder } = this;
    const [first, other] = (this.overheads ??= [builder.overhead(true), builder.overhead(false)]);
    const { index: from = 0, offset = 0 } = resume ?? {};
    const chunks: Chunk[] = [];
    for (const whole of flow.pieces) {
      if (whole.end <= from) continue;
      const { leaves, start, end } = whole;
      const piece = {
        leaves,
        start: Math.max(start, from),
        end,
        offset: start <= from ? offset : 0,
        isOpen: isOpen && end === leaves.length,
      };
      const isFirst = sent.count + chunks.length === 0;
      let slices = cutter.cut(piece, [isFirst ? first : other, other]);
      // The only message has no number in its title, which may leave just enough room.
      if (isFirst && flow.pieces.length === 1 && slices[0] && slices.length === 2) {
        const alone = cutter.cut(piece, [builder.overhead(true, slices[0].slice), other]);
        if (alone.length === 1) slices = alone;
      }
      for (const placed of slices) {
        if (!builder.isBlank(placed.slice)) chunks.push(chunkOf(placed, flow, chunks.at(-1)?.end ?? sent.end));
      }
      const last = chunks.at(-1);
      if (last) last.cause = 'marker';
    }
    const last = chunks.at(-1);
    if (last) last.cause = 'end';
    return chunks;
  }
}

/** `reached`: where the message before ends. Two that were cut out of one rewritten line would both claim all of it. */
function chunkOf({ from, slice }: PlacedSlice, flow: Flow, reached: number): Chunk {
  const { printed } = slice;
  const first = printed[0]?.leaf ?? from.leaf;
  const last = printed.at(-1)?.leaf ?? from.leaf;
  const { start, end } = flow.inSource(from.index, startOf(first), from.index + printed.length - 1, last.end);
  return { from, slice, cause: 'size', start: Math.max(start, reached), end: Math.max(end, reached) };
}

export function requireDeliverable(excess: Excess | undefined, length: number, { say }: Environment): void {
  if (excess) throw new InputLimitError(describeLimit(excess.limit, say), { start: excess.start, end: length });
}
