import type { Range } from '../types';
import type { Excess } from './limits';
import type { Node } from './node';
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

interface Reading {
  /** The segment's text, and all of the following text that its reading depended on. */
  extent: string;
  /** Whether the reading also depended on the text ending where the extent does. */
  atEnd: boolean;
  /** How far it is to the next segment. */
  length: number;
  /** The marker that ends the segment, which is no part of its `text`. */
  marker?: Range;
  excesses: readonly Excess[];
}

/** A stretch of a document that parses alone as it does in place. Offsets are relative to it. */
export class Segment extends Tree {
  /** By slot. A map for each segment would double the memory of a document. */
  readonly facts: unknown[] = [];

  constructor(
    text: string,
    masked: string,
    blocks: readonly Node[],
    readonly reading: Reading,
  ) {
    super(text, masked, blocks);
  }

  /** Whether reading `text` from `start` would give this very segment. */
  standsAt(text: string, start: number): boolean {
    const { extent, atEnd } = this.reading;
    return (!atEnd || start + extent.length === text.length) && text.slice(start, start + extent.length) === extent;
  }
}
