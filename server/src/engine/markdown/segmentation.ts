import { commonEnds } from './common-ends';
import { Displaced } from './displaced';
import type { Scanner } from './scanner';
import type { Segment } from './segment';

/** An edit that displaces this many segments, such as an opened fence, is likely to be undone by another. */
const WORTH_KEEPING = 16;

/**
 * The segments of a text as it is edited. An edit keeps the segments before and after it, and leaves a gap between
 * them that `fill` reads.
 */
export class Segmentation {
  text = '';
  start = 0;
  private head: Segment[] = [];
  /** Where each segment of the head starts, and where the last ends. */
  private offsets = [0];
  /** The segments that end the text, last first. */
  private tail: Segment[] = [];
  private tailLength = 0;
  /** What the latest edit displaced, and what the latest large one did. */
  private displaced = new Displaced();
  private spare = new Displaced();

  constructor(private readonly scanner: Scanner) {}

  private get headEnd(): number {
    return this.offsets.at(-1) ?? this.start;
  }

  adopt({ text, start, head, offsets }: Segmentation): void {
    [this.text, this.start, this.head, this.offsets] = [text, start, [...head], [...offsets]];
  }

  edit(text: string, start: number): void {
    const { prefix, suffix } = commonEnds(this.text, text);
    if (this.displaced.size >= WORTH_KEEPING) this.spare = this.displaced;
    this.displaced = new Displaced();

    const { head, offsets, headEnd } = this;
    const isTouched = ({ atEnd, extent }: Segment, index: number) =>
      atEnd || (offsets[index] ?? 0) + extent.length > prefix;
    const touched = start === this.start ? head.findIndex(isTouched) : 0;
    const kept = touched < 0 ? head.length : touched;
    const rest = head.slice(kept);
    if (headEnd === this.text.length - this.tailLength) {
      this.tail = this.tail.concat(rest.reverse());
      this.tailLength += headEnd - (offsets[kept] ?? headEnd);
    } else {
      for (const [index, segment] of rest.entries()) this.displaced.add(segment, this.text, offsets[kept + index] ?? 0);
    }
    this.trimTail(suffix);

    this.text = text;
    this.start = start;
    this.head = head.slice(0, kept);
    this.offsets = kept > 0 ? offsets.slice(0, kept + 1) : [start];
  }

  /** Reads the gap, calling `pace` after each step. The arrays that it returns never change. */
  fill(pace: () => void): { segments: readonly Segment[]; offsets: readonly number[] } {
    while (this.headEnd < this.text.length) {
      if (this.reuse()) continue;
      for (const [index, segment] of this.scanner.scan(this.text, this.headEnd).entries()) {
        // An old segment is better than its fresh twin: it has its facts.
        if (index > 0 && this.reuse()) break;
        this.append(segment);
      }
      pace();
    }
    this.trimTail(0);
    return { segments: this.head, offsets: this.offsets };
  }

  /** Extends the head with known segments, if any stand at its end. */
  private reuse(): boolean {
    const { text, headEnd } = this;
    this.trimTail(text.length - headEnd);
    if (this.tailLength === text.length - headEnd) {
      for (const segment of this.tail.reverse()) this.append(segment);
      [this.tail, this.tailLength] = [[], 0];
      return true;
    }
    const known = this.displaced.find(text, headEnd) ?? this.spare.find(text, headEnd);
    if (known) this.append(known);
    return known !== undefined;
  }

  private append(segment: Segment): void {
    this.offsets.push(this.headEnd + segment.length);
    this.head.push(segment);
  }

  private trimTail(length: number): void {
    for (let segment; this.tailLength > length && (segment = this.tail.pop()); this.tailLength -= segment.length) {
      this.displaced.add(segment, this.text, this.text.length - this.tailLength);
    }
  }
}
