import type { Range } from '../types';
import type { Excess } from './limits';
import { Tree } from './tree';

/** Something worked out from one segment alone, and therefore kept for as long as the segment is. */
export interface Fact<Value, Context> {
  readonly slot: number;
  readonly compute: (segment: Segment, context: Context) => Value;
}

let slots = 0;

/** Call this once for each kind of fact, at module level. Its context must not change in a segment's life. */
export function defineFact<Value extends object, Context = void>(
  compute: (segment: Segment, context: Context) => Value,
): Fact<Value, Context> {
  return { slot: slots++, compute };
}

type SegmentFields = Pick<
  Segment,
  'text' | 'masked' | 'blocks' | 'extent' | 'atEnd' | 'length' | 'marker' | 'excesses'
>;

/** A stretch of a document that parses alone as it does in place. Offsets are relative to it. */
export class Segment extends Tree {
  /** The segment's text, and all of the following text that its reading depended on. */
  readonly extent: string;
  /** Whether the reading also depended on the text ending where the extent does. */
  readonly atEnd: boolean;
  /** How far it is to the next segment. */
  readonly length: number;
  /** The marker that ends the segment, which is no part of its `text`. */
  readonly marker?: Range;
  readonly excesses: readonly Excess[];
  /** By slot. A map for each segment would double the memory of a document. */
  readonly facts: unknown[] = [];

  constructor(fields: SegmentFields) {
    super(fields.text, fields.masked, fields.blocks);
    this.extent = fields.extent;
    this.atEnd = fields.atEnd;
    this.length = fields.length;
    this.marker = fields.marker;
    this.excesses = fields.excesses;
  }

  /** Whether reading `text` from `start` would give this very segment. */
  standsAt(text: string, start: number): boolean {
    const { extent, atEnd } = this;
    return (!atEnd || start + extent.length === text.length) && text.slice(start, start + extent.length) === extent;
  }
}
