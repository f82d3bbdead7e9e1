// The sections of a cleaned text, joined into one list of leaves and divided at its markers.
import type { Piece } from '../cut/cutter';
import type { Segment } from '../markdown/segment';
import type { Leaf } from '../message/tree';
import type { MarkdownPrinter } from '../print/markdown';
import type { Cleaned } from '../clean';
import { partitionPoint } from '../text/edits';
import type { Range } from '../types';
import type { Section } from './section';

/** Each list but `leaves` has an entry for each segment. None ever changes. */
export interface Joined {
  segments: readonly Segment[];
  sections: readonly Section[];
  /** The index of each section's first leaf, and then the number of leaves. */
  firstLeaves: readonly number[];
  leaves: readonly Leaf[];
}

export class Flow {
  readonly leaves: readonly Leaf[];
  readonly sections: readonly Section[];
  /** Where each section starts in the cleaned text. */
  readonly offsets: readonly number[];
  readonly pieces: Piece[] = [];
  private readonly firstLeaves: readonly number[];

  /** `markdown` prints the changes. */
  constructor(
    readonly cleaned: Cleaned,
    { leaves, sections, firstLeaves }: Joined,
    readonly markdown: MarkdownPrinter,
  ) {
    const { offsets } = cleaned.parsed.document.layout();
    [this.leaves, this.sections, this.firstLeaves, this.offsets] = [leaves, sections, firstLeaves, offsets];
    let [start, next] = [0, 0];
    const endPiece = (end = leaves.length) => {
      if (end > start) this.pieces.push({ leaves, start, end: (start = end) });
    };
    for (const marker of cleaned.markers) {
      while ((offsets[next] ?? Infinity) <= marker.start) next++;
      if (marker.kind === 'marker') endPiece(firstLeaves[next]);
    }
    endPiece();
  }

  /** The index of the section that leaf number `leaf` is in. */
  sectionOf(leaf: number): number {
    return partitionPoint(this.firstLeaves, (first) => first <= leaf) - 1;
  }

  /** What the offsets of that leaf are counted from, in the cleaned text. */
  baseOf(leaf: number): number {
    return this.offsets[this.sectionOf(leaf)] ?? 0;
  }

  /** The source from `start` in the segment of leaf number `first` to `end` in that of `last`. */
  inSource(first: number, start: number, last: number, end: number): Range {
    const base = this.baseOf(first);
    return this.cleaned.revision.toSource({
      start: base + start,
      end: (last === first ? base : this.baseOf(last)) + end,
    });
  }
}
