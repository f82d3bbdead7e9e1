import { partitionPoint, shifted } from '../text/edits';
import { lineStart } from '../text/lines';
import type { Range } from '../types';
import { FactIndex } from './fact-index';
import type { Grammar } from './grammar';
import type { Node } from './node';
import { Scanner } from './scanner';
import { defineFact, type Fact, type Segment } from './segment';
import { Segmentation, type Layout } from './segmentation';

/** Called after each small step of new work. It may throw: finished steps are kept. */
export type Pace = () => void;

/** Shared by every empty fact. */
const NOTHING: readonly never[] = [];

const LONG_LINE = 2000;

const ownSilences = defineFact(({ silences }) => (silences.isEmpty ? [] : [silences]));
const ownMarker = defineFact(({ marker }) => (marker ? [marker] : []));

/** A text as a list of segments, and the facts about them. Nothing is read until it is asked for. */
export class Document {
  private readonly segmentation: Segmentation;
  private readonly index = new FactIndex();

  constructor(
    readonly grammar: Grammar,
    private readonly pace: Pace,
  ) {
    this.segmentation = new Segmentation(new Scanner(grammar));
  }

  get text(): string {
    return this.segmentation.text;
  }

  /** Where the Markdown begins, after any byte order mark and front matter. */
  get start(): number {
    return this.segmentation.start;
  }

  /** A document that starts out with this one's segments, for a text that differs in a few places. */
  fork(): Document {
    const copy = new Document(this.grammar, this.pace);
    this.segmentation.fill(this.pace);
    copy.segmentation.adopt(this.segmentation);
    return copy;
  }

  update(text: string, start: number): this {
    if (text === this.text && start === this.start) return this;
    this.segmentation.edit(text, start);
    return this;
  }

  /** The segments, and where each starts. The arrays never change. */
  layout(): Layout {
    return this.segmentation.fill(this.pace);
  }

  /** The segment that holds `offset`, or the last, and where it starts. */
  segmentAt(offset: number): { segment?: Segment; base: number } {
    const { segments, offsets } = this.layout();
    const index =
      Math.min(
        partitionPoint(offsets, (start) => start <= offset),
        segments.length,
      ) - 1;
    return { segment: segments[index], base: offsets[index] ?? 0 };
  }

  /** The block and inline nodes that hold the character at `offset`, outermost first, without what they hold. */
  pathTo(offset: number): Node[] {
    const { segment, base } = this.segmentAt(offset);
    return (
      segment?.pathTo(offset - base).map((node) => ({ ...shifted(node, base), children: [], content: undefined })) ?? []
    );
  }

  /** Whether an ignore comment silences `rule` there. */
  isSilenced(rule: string, range: Range): boolean {
    if (this.firstOf(ownSilences, undefined) === undefined) return false;
    const holds = ({ start, end }: Range) => {
      const { segment, base } = this.segmentAt(start);
      return segment?.silences.has(rule, { start: start - base, end: end - base }) ?? false;
    };
    // A marker ends a segment, but not the line that a comment is for.
    const before = this.text.slice(Math.max(0, range.start - LONG_LINE), range.start);
    const start = range.start - before.length + lineStart(before, before.length);
    return holds(range) || (start < this.segmentAt(range.start).base && holds({ start, end: start }));
  }

  /** The markers that split. */
  markers(): Range[] {
    const found: Range[] = [];
    this.each(ownMarker, undefined, (_, base, { marker }) => {
      if (marker) found.push({ start: base + marker.start, end: base + marker.end });
    });
    return found;
  }

  fact<Value, Context>(segment: Segment, { slot, compute }: Fact<Value, Context>, context: Context): Value {
    let value = segment.facts[slot] as Value | undefined;
    if (value === undefined) {
      value = compute(segment, context);
      segment.facts[slot] = Array.isArray(value) && value.length === 0 ? NOTHING : value;
      this.pace();
    }
    return value;
  }

  /** Calls `visit` for each segment of which `fact` has something to say. */
  each<Item, Context>(
    fact: Fact<readonly Item[], Context>,
    context: Context,
    visit: (items: readonly Item[], start: number, segment: Segment) => void,
  ): void {
    const { segments, offsets } = this.layout();
    const hits = this.index.hitsIn(fact.slot, segments, (segment) => this.fact(segment, fact, context));
    for (const { position, items } of hits) {
      const segment = segments[position];
      if (segment) visit(items, offsets[position] ?? 0, segment);
    }
  }

  /** Where the first segment starts of which `fact` has something to say. */
  firstOf<Context>(fact: Fact<readonly unknown[], Context>, context: Context): number | undefined {
    const { segments, offsets } = this.layout();
    const [hit] = this.index.hitsIn(fact.slot, segments, (segment) => this.fact(segment, fact, context));
    return hit && offsets[hit.position];
  }

  /** The ranges that `fact` finds in all segments, as offsets in the text. */
  collect<Item extends Range, Context>(fact: Fact<readonly Item[], Context>, context: Context): Item[] {
    const found: Item[] = [];
    this.each(fact, context, (items, start) => {
      for (const item of items) found.push(shifted(item, start));
    });
    return found;
  }
}
