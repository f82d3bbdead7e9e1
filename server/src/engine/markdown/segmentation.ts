import { partitionPoint } from '../text/edits';
import { commonEnds } from '../text/common-ends';
import { Displaced } from './displaced';
import { Masking } from './masking';
import type { Scanner } from './scanner';
import type { Segment } from './segment';

export interface Layout {
  segments: readonly Segment[];
  /** Where each segment starts, and where the last ends. */
  offsets: readonly number[];
}

/** The segments that end the text: those of an earlier layout, from `first` on. */
type Tail = Layout & { first: number };

/** An edit that displaces this many segments, such as an opened fence, is likely to be undone by another. */
const WORTH_KEEPING = 16;

const noTail = (): Tail => ({ segments: [], offsets: [0], first: 0 });

/**
 * The segments of a text as it is edited. An edit keeps the segments before and after it, and leaves a gap between
 * them that `fill` reads. Segments far from the edit are copied as array entries, and never looked at.
 */
export class Segmentation {
  text = '';
  masking: Masking;
  start = 0;
  private head: Segment[] = [];
  private offsets = [0];
  private tail = noTail();
  /** The furthest that any segment's reading has looked past its own end. */
  private lookahead = 0;
  /** What the latest edit displaced, and what the latest large one did. */
  private displaced = new Displaced();
  private spare = new Displaced();

  constructor(private readonly scanner: Scanner) {
    this.masking = new Masking(scanner.grammar);
  }

  private get headEnd(): number {
    return this.offsets.at(-1) ?? this.start;
  }

  private get tailLength(): number {
    const { offsets, first } = this.tail;
    return (offsets.at(-1) ?? 0) - (offsets[first] ?? 0);
  }

  /** What ignore comments have silenced at the end of the head. */
  private get silenced(): string {
    return this.head[this.head.length - 1]?.silences.after ?? '';
  }

  adopt({ text, masking, start, head, offsets, lookahead }: Segmentation): void {
    Object.assign(this, { text, masking: masking.fork(), start, head: [...head], offsets: [...offsets], lookahead });
  }

  edit(text: string, start: number): void {
    const { prefix, suffix } = this.sharedWith(text);
    if (this.displaced.size >= WORTH_KEEPING) this.spare = this.displaced;
    this.displaced = new Displaced();

    const { head, offsets } = this;
    const kept = start === this.start ? this.countReadBefore(prefix) : 0;
    if (this.headEnd === this.text.length) this.tail = { segments: head, offsets, first: kept };
    else
      for (const [index, segment] of head.slice(kept).entries())
        this.displaced.add(segment, this.text, offsets[kept + index] ?? 0);
    this.trimTail(suffix);

    this.text = text;
    this.start = start;
    this.head = head.slice(0, kept);
    this.offsets = kept > 0 ? offsets.slice(0, kept + 1) : [start];
  }

  /** Reads the gap, calling `pace` after each step. The arrays that it returns never change. */
  fill(pace: () => void): Layout {
    while (this.headEnd < this.text.length) {
      if (this.reuse()) continue;
      this.append(this.scanner.scan(this, this.headEnd, this.silenced));
      pace();
    }
    this.trimTail(0);
    return { segments: this.head, offsets: this.offsets };
  }

  /** How much of its start and its end `text` shares with the last version, also when both are masked. */
  private sharedWith(text: string): { prefix: number; suffix: number } {
    const { masking } = this;
    const inText = commonEnds(this.text, text);
    const isByTag = (each: string) =>
      masking.mayHaveTag(each, { start: inText.prefix, end: each.length - inText.suffix });
    if (!isByTag(text) && !isByTag(this.text)) return inText;
    // An edit may close a tag that began far before it.
    const inMask = commonEnds(masking.whole(this.text), masking.whole(text));
    return { prefix: Math.min(inText.prefix, inMask.prefix), suffix: Math.min(inText.suffix, inMask.suffix) };
  }

  /** How many of the first segments were read without a look at `offset` or beyond. */
  private countReadBefore(offset: number): number {
    const { head, offsets, lookahead } = this;
    let count = Math.max(0, partitionPoint(offsets, (end) => end + lookahead < offset) - 1);
    for (let segment; (segment = head[count]); count++) {
      if (segment.extent.atEnd || (offsets[count] ?? 0) + segment.extent.text.length > offset) break;
    }
    return count;
  }

  /** Extends the head with known segments, if any stand at its end. */
  private reuse(): boolean {
    const { text, headEnd, silenced, tail } = this;
    this.trimTail(text.length - headEnd);
    if (this.tailLength === text.length - headEnd && tail.segments[tail.first]?.silences.before === silenced) {
      this.joinTail();
      return true;
    }
    const known = this.displaced.take(this, headEnd, silenced) ?? this.spare.take(this, headEnd, silenced);
    if (known) this.append(known);
    return known !== undefined;
  }

  private append(segment: Segment): void {
    this.offsets.push(this.headEnd + segment.length);
    this.head.push(segment);
    this.lookahead = Math.max(this.lookahead, segment.extent.text.length - segment.length);
  }

  private joinTail(): void {
    const { segments, offsets, first } = this.tail;
    const shift = this.headEnd - (offsets[first] ?? 0);
    this.head = this.head.concat(segments.slice(first));
    this.offsets = this.offsets.concat(offsets.slice(first + 1).map((offset) => offset + shift));
    this.tail = noTail();
  }

  private trimTail(length: number): void {
    const { tail } = this;
    for (let segment; this.tailLength > length && (segment = tail.segments[tail.first]); tail.first++) {
      this.displaced.add(segment, this.text, this.text.length - this.tailLength);
    }
  }
}
