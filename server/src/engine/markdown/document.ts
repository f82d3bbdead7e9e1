import { shifted } from '../edits';
import type { Range } from '../types';
import { commonEnds } from './common-ends';
import { Displaced } from './displaced';
import { NO_NODES, type Node } from './node';
import { Scanner, type Dialect } from './scanner';
import { defineFact, type Fact, type Segment } from './segment';

export interface Placed {
  segment: Segment;
  start: number;
}

/** Called after each small step of new work. It may throw: finished steps are kept. */
export type Pace = () => void;

/** Shared by every empty fact. */
const NOTHING: readonly never[] = [];
/** An edit that displaces this many segments, such as an opened fence, is likely to be undone by another. */
const WORTH_KEEPING = 16;

const ownMarker = defineFact(({ reading: { marker } }) => (marker ? [marker] : []));

/**
 * A text as a list of segments. An edit keeps the segments before and after it, and leaves a gap between them that is
 * read when the segments are next asked for.
 */
export class Document {
  text = '';
  /** Where the Markdown begins, after any byte order mark and front matter. */
  start = 0;
  private readonly scanner: Scanner;
  private head: Segment[] = [];
  private headEnd = 0;
  /** The segments that end the text, last first. */
  private tail: Segment[] = [];
  private tailLength = 0;
  /** What the latest edit displaced, and what the latest large one did. */
  private displaced = new Displaced();
  private spare = new Displaced();

  constructor(
    private readonly dialect: Dialect,
    private readonly pace: Pace,
  ) {
    this.scanner = new Scanner(dialect);
  }

  get parsedLength(): number {
    return this.scanner.parsedLength;
  }

  /** A document that starts out with this one's segments, for a text that differs in a few places. */
  fork(): Document {
    const copy = new Document(this.dialect, this.pace);
    copy.head = [...this.segments()];
    copy.text = this.text;
    copy.start = this.start;
    copy.headEnd = this.headEnd;
    return copy;
  }

  update(text: string, start: number): this {
    if (text === this.text && start === this.start) return this;
    const { prefix, suffix } = commonEnds(this.text, text);
    if (this.displaced.size >= WORTH_KEEPING) this.spare = this.displaced;
    this.displaced = new Displaced();

    let kept = 0;
    let keptEnd = this.start;
    for (const { reading } of start === this.start ? this.head : []) {
      if (reading.atEnd || keptEnd + reading.extent.length > prefix) break;
      keptEnd += reading.length;
      kept++;
    }
    const rest = this.head.splice(kept);
    if (this.headEnd === this.text.length - this.tailLength) {
      this.tail = this.tail.concat(rest.reverse());
      this.tailLength += this.headEnd - keptEnd;
    } else {
      for (const placed of place(rest, keptEnd)) this.displaced.add(placed.segment, this.text, placed.start);
    }
    this.trimTail(suffix);

    this.text = text;
    this.start = start;
    this.headEnd = kept > 0 ? keptEnd : start;
    return this;
  }

  segments(): readonly Segment[] {
    while (this.headEnd < this.text.length) {
      if (this.reuse()) continue;
      for (const [index, segment] of this.scanner.scan(this.text, this.headEnd).entries()) {
        // An old segment is better than its fresh twin: it has its facts.
        if (index > 0 && this.reuse()) break;
        this.append(segment);
      }
      this.pace();
    }
    this.trimTail(0);
    return this.head;
  }

  placed(): Placed[] {
    return place(this.segments(), this.start);
  }

  /** The block and inline nodes that hold the character at `offset`, outermost first, without their children. */
  pathTo(offset: number): Node[] {
    let start = this.start;
    for (const segment of this.segments()) {
      if (offset < start + segment.reading.length) {
        return segment.pathTo(offset - start).map((node) => ({ ...shifted(node, start), children: NO_NODES }));
      }
      start += segment.reading.length;
    }
    return [];
  }

  /** The markers that split. */
  markers(): Range[] {
    return this.collect(ownMarker, undefined);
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
    let start = this.start;
    for (const segment of this.segments()) {
      if (segment.facts[fact.slot] !== NOTHING) {
        const items = this.fact(segment, fact, context);
        if (items.length > 0) visit(items, start, segment);
      }
      start += segment.reading.length;
    }
  }

  /** The ranges that `fact` finds in all segments, as offsets in the text. */
  collect<Item extends Range, Context>(fact: Fact<readonly Item[], Context>, context: Context): Item[] {
    const found: Item[] = [];
    this.each(fact, context, (items, start) => {
      for (const item of items) found.push(shifted(item, start));
    });
    return found;
  }

  /** Extends the head with known segments, if any stand at its end. */
  private reuse(): boolean {
    const remaining = this.text.length - this.headEnd;
    this.trimTail(remaining);
    if (this.tailLength === remaining) {
      this.head = this.head.concat(this.tail.reverse());
      this.headEnd = this.text.length;
      [this.tail, this.tailLength] = [[], 0];
      return true;
    }
    const known = this.displaced.find(this.text, this.headEnd) ?? this.spare.find(this.text, this.headEnd);
    if (known) this.append(known);
    return known !== undefined;
  }

  private append(segment: Segment): void {
    this.head.push(segment);
    this.headEnd += segment.reading.length;
  }

  private trimTail(length: number): void {
    while (this.tailLength > length) {
      const segment = this.tail.pop();
      if (!segment) break;
      this.displaced.add(segment, this.text, this.text.length - this.tailLength);
      this.tailLength -= segment.reading.length;
    }
  }
}

function place(segments: readonly Segment[], end: number): Placed[] {
  return segments.map((segment) => {
    const start = end;
    end += segment.reading.length;
    return { segment, start };
  });
}
