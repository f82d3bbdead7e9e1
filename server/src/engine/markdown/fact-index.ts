import { partitionPoint } from '../edits';
import type { Segment } from './segment';

export interface Hit<Item> {
  /** Of the segment. */
  position: number;
  items: readonly Item[];
}

/** The segments of which one fact has something to say. After an edit, only new segments are visited. */
export class FactIndex<Item> {
  private segments: readonly Segment[] = [];
  private hits: Hit<Item>[] = [];

  /** `segments` must never change. If `itemsOf` throws, the index stays as it was. */
  hitsIn(segments: readonly Segment[], itemsOf: (segment: Segment) => readonly Item[]): readonly Hit<Item>[] {
    const old = this.segments;
    if (old === segments) return this.hits;
    const most = Math.min(old.length, segments.length);
    const growth = segments.length - old.length;
    let [head, tail] = [0, 0];
    while (head < most && old[head] === segments[head]) head++;
    while (tail < most - head && old[old.length - 1 - tail] === segments[segments.length - 1 - tail]) tail++;

    const fresh: Hit<Item>[] = [];
    for (const [offset, segment] of segments.slice(head, segments.length - tail).entries()) {
      const items = itemsOf(segment);
      if (items.length > 0) fresh.push({ position: head + offset, items });
    }
    const countBefore = (limit: number) => partitionPoint(this.hits, ({ position }) => position < limit);
    const [before, after] = [this.hits.slice(0, countBefore(head)), this.hits.slice(countBefore(old.length - tail))];
    if (growth !== 0) for (const hit of after) hit.position += growth;
    this.segments = segments;
    return (this.hits = before.concat(fresh, after));
  }
}
