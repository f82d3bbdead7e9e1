import type { Settings } from '../options/settings';
import { TARGETS } from '../targets';
import type { MessageContent, Limit } from '../targets/target';
import { isUnit, sizeOf, type Measure } from '../text/units';

/** A message's size against the limit that it comes nearest to. */
export interface Gauge {
  size: number;
  /** Absent when nothing limits the message. */
  limit?: number;
  unit: Measure;
}

/** A figure for each limit. */
export type Sizes = readonly number[];

/** A target's further limits are worth a reader's notice only when a message comes this near to one. */
const NEAR = 0.75;
/** An encoder that escapes Chinese may also put a space after each comma and colon, as Python's does. */
const SEPARATORS = /[,:]/g;

/** The limits on one message: the target's own, and `chunking.maxSize`. */
export class Budget {
  /** No message shows more UTF-16 units than this. */
  readonly capacity: number;
  private readonly limits: Limit[];
  private readonly ownCount: number;
  private readonly ascii: boolean;

  constructor({ target, envelope, chunking: { maxSize, unit } }: Settings) {
    const own = TARGETS[target].limits;
    const all = maxSize === undefined && own.length > 0 ? own : [...own, { max: maxSize ?? Infinity, unit }];
    this.limits = all.map((limit, index) =>
      index === 0 ? { ...limit, max: Math.max(0, limit.max - envelope.reserve) } : limit,
    );
    this.ownCount = own.length;
    this.ascii = envelope.ascii;
    this.capacity = 2 * Math.min(...this.limits.map(({ max, unit }) => (isUnit(unit) ? max : Infinity)));
  }

  /** What a message takes up at most with only this text, which is what is added to it. */
  overhead(content: MessageContent): Sizes {
    return this.sizesOf(content).map((size, index) => {
      const { json, isBody } = this.limits[index] ?? {};
      return size + (json && isBody && this.ascii ? (JSON.stringify(json(content)).match(SEPARATORS)?.length ?? 0) : 0);
    });
  }

  plus(sizes: Sizes, text: string): Sizes {
    return this.limits.map(
      (limit, index) =>
        (sizes[index] ?? 0) + (limit.json ? this.size(limit, JSON.stringify(text)) - 2 : this.size(limit, text)),
    );
  }

  /** How much of a message `sizes` take up. They fit up to 1. */
  share(sizes: Sizes): number {
    return this.limits.reduce((most, { max }, index) => Math.max(most, (sizes[index] ?? 0) / max), 0);
  }

  /** The size that the target counts, and that against the nearest limit. */
  measure(content: MessageContent): { size: number; gauge: Gauge } {
    const sizes = this.sizesOf(content);
    const shares = this.limits.map(({ max }, index) => {
      const share = (sizes[index] ?? 0) / max;
      return index > 0 && index < this.ownCount && share < NEAR ? 0 : share;
    });
    const nearest = Math.max(0, shares.indexOf(Math.max(...shares)));
    const { max = Infinity, unit = 'utf16' } = this.limits[nearest] ?? {};
    const size = sizes[nearest] ?? 0;
    return { size: sizes[0] ?? 0, gauge: max === Infinity ? { size, unit } : { size, limit: max, unit } };
  }

  private sizesOf(content: MessageContent): Sizes {
    return this.limits.map((limit) =>
      this.size(limit, limit.json ? JSON.stringify(limit.json(content)) : content.text),
    );
  }

  private size({ unit, count, isBody }: Limit, text: string): number {
    if (count || !isUnit(unit)) return count?.(text) ?? 0;
    return isBody && this.ascii
      ? text.length + '\\u000'.length * (text.match(/[^\0-~]/g)?.length ?? 0)
      : sizeOf(text, unit);
  }
}
