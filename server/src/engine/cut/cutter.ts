// Slices the leaves between two markers into messages that fit.
import { OptionsError } from '../errors';
import type { Environment } from '../markdown/parsed-text';
import type { Leaf } from '../message/tree';
import type { Printed, Printer } from '../print/printer';
import type { Range } from '../types';
import { cutBetween, rankBetween } from './between-leaves';
import type { Budget, Sizes } from './budget';
import { Filling } from './filling';
import { isInLongLink, oversizedHeader, rowAsText, withoutLongFonts } from './repetition';
import { shownBy, simplified, sliceOf } from './slice';
import { cutWithin } from './within-leaf';

/** The leaves from `start` up to `end` of a longer list. */
export interface Piece extends Range {
  leaves: readonly Leaf[];
  /** Where it starts in the text of its first leaf. */
  offset?: number;
  /** Whether more text may follow, so that its last message is not the last. */
  isOpen?: boolean;
}

/** Where a message starts. `leaf` stands for the one at `index`, which a forced cut may have simplified. */
export interface Cursor {
  index: number;
  leaf: Leaf;
  offset: number;
}

/** One message's worth of leaves. It holds no position, so it stays good wherever an edit moves them. */
export interface Slice {
  printed: readonly Printed[];
  share: number;
  /** Of the place where it ends; lower is better. */
  rank: number;
  /** Where the next starts, with `index` counted from this one's first leaf. */
  next?: Omit<Cursor, 'leaf'> & { leaf?: Leaf };
  /** What had to be cut as plain text, and the leaf that it is in, counted alike. */
  broken: readonly (Range & { index: number })[];
  /** All that it depends on: the leaves that were looked at, and `undefined` if the piece's end was. */
  seen: readonly (Leaf | undefined)[];
}

export interface PlacedSlice {
  from: Cursor;
  slice: Slice;
}

/** A slice, with what it was cut for. */
interface KnownSlice {
  offset: number;
  share: number;
  overhead: Sizes;
  slice: Slice;
}

/** A last message that takes up less than this is a scrap. */
export const SCRAP = 0.2;
/** A better place is passed over if it would leave the message less full than this. */
const LEAST_FILL = 0.25;
/** With `appendOnly` no cut falls before this share of a message, so a draft may show that much. */
export const COMMITTED_FILL = 0.8;
/** How much of the last two messages the first takes, when the second would be a scrap. */
const BALANCE = 0.7;
/** Any place within a leaf is worse than any between two. */
const WITHIN_LEAF = 1000;

export class Cutter {
  private readonly known = new WeakMap<Leaf, KnownSlice[]>();

  /** `env.pace` is called after each new cut. If it throws, the cuts so far are kept. */
  constructor(
    private readonly printer: Printer,
    private readonly budget: Budget,
    private readonly env: Environment,
  ) {}

  /** `overheads`: what the first message takes up without any text, and what each other does. */
  cut(piece: Piece, overheads: readonly [Sizes, Sizes]): PlacedSlice[] {
    const slices: PlacedSlice[] = [];
    const leaf = piece.leaves[piece.start];
    for (let from = leaf && { index: piece.start, leaf, offset: piece.offset ?? 0 }; from;) {
      const slice = this.slice(piece, from, overheads[slices.length === 0 ? 0 : 1]) ?? refuse(this.env);
      slices.push({ from, slice });
      from = after(piece, { from, slice });
    }
    if (piece.isOpen || slices.length < 2 || this.env.settings.appendOnly) return slices;
    const [previous, last] = slices.slice(-2);
    if (!previous || !last || last.slice.share >= SCRAP) return slices;
    const balanced = this.balanced(piece, previous, last.slice, [overheads[slices.length === 2 ? 0 : 1], overheads[1]]);
    return balanced ? [...slices.slice(0, -2), ...balanced] : slices;
  }

  /** Moves the last cut forward, if that mends a scrap of a last message at a place no worse. */
  private balanced(
    piece: Piece,
    { from, slice }: PlacedSlice,
    scrap: Slice,
    overheads: readonly [Sizes, Sizes],
  ): PlacedSlice[] | undefined {
    const shorter = this.slice(piece, from, overheads[0], (slice.share + scrap.share) * BALANCE);
    if (!shorter || shorter.rank > slice.rank || shorter.share < SCRAP) return undefined;
    const next = after(piece, { from, slice: shorter });
    const rest = next && this.slice(piece, next, overheads[1]);
    return next && rest && !rest.next
      ? [
          { from, slice: shorter },
          { from: next, slice: rest },
        ]
      : undefined;
  }

  private slice(piece: Piece, from: Cursor, overhead: Sizes, share = 1): Slice | undefined {
    const { offset } = from;
    const all = this.known.get(from.leaf) ?? [];
    // One is kept for a full message, and one for a shortened one.
    const known = all.find(
      (each) => each.offset === offset && isSame(each.overhead, overhead) && each.share < 1 === share < 1,
    );
    if (known?.share === share && stillStand(known.slice.seen, piece, from.index)) return known.slice;

    const leafAt = (index: number) => (from.index + index < piece.end ? piece.leaves[from.index + index] : undefined);
    const slice = this.findSlice(leafAt, from, new Filling(this.printer, this.budget, overhead), share);
    if (slice && known) Object.assign(known, { share, slice });
    else if (slice) this.known.set(from.leaf, [...all, { offset, share, overhead, slice }]);
    this.env.pace();
    return slice;
  }

  private findSlice(
    ahead: (index: number) => Leaf | undefined,
    from: Cursor,
    empty: Filling,
    share: number,
  ): Slice | undefined {
    const { capacity } = this.budget;
    const { appendOnly } = this.env.settings;
    const leastFill = appendOnly ? COMMITTED_FILL : LEAST_FILL;
    const seen: (Leaf | undefined)[] = [from.leaf];
    const broken: Slice['broken'][number][] = [];
    let { leaf: first, offset } = from;
    const header = oversizedHeader(first, empty);
    const rows: Leaf[] = [];
    first = withoutLongFonts(header ? rowAsText(first) : first, offset);
    const leafAt = (index: number) => {
      const leaf = index === 0 ? first : (seen[index] = ahead(index));
      return header && leaf?.header === header ? (rows[index] ??= rowAsText(leaf)) : leaf;
    };
    /** `filling` with the rest of a leaf, if that fits. */
    const filled = (filling: Filling, leaf: Leaf, start: number, most: number) => {
      const isShort = start === 0 && leaf.end - leaf.start <= capacity;
      const length = isShort ? 0 : shownBy(leaf).text.length;
      if (length - start > capacity) return undefined;
      const next = filling.with(isShort ? leaf : sliceOf(leaf, start, length));
      return next.share <= most ? next : undefined;
    };
    const fitsAlone = (index: number, rank: number) => {
      if (appendOnly) return false;
      let filling: Filling | undefined = empty;
      for (let leaf = leafAt(index); leaf && (filling = filled(filling, leaf, 0, 1));) {
        const next = leafAt(++index);
        leaf = next && rankBetween(leaf, next) > rank ? next : undefined;
      }
      return filling !== undefined;
    };
    const done = (filling: Filling, rank: number, next?: Slice['next']): Slice => ({
      printed: filling.printed(),
      share: filling.share,
      rank,
      next,
      broken,
      seen,
    });

    for (;;) {
      const fillings = [empty];
      let [last, overflow] = [empty, leafAt(0)];
      for (let next; overflow && (next = filled(last, overflow, last.isEmpty ? offset : 0, share));) {
        overflow = leafAt(fillings.push((last = next)) - 1);
      }
      if (!overflow) return done(last, 0);

      const count = fillings.length - 1;
      const between = cutBetween({
        leafAt,
        shares: fillings.map((filling) => filling.share / share),
        leastFill,
        fitsAlone,
      });
      if (between) return done(fillings[between.count] ?? last, between.rank, { index: between.count, offset: 0 });

      const mayForce = count === 0 && share === 1;
      const room = { leaf: overflow, from: count === 0 ? offset : 0, filling: last, empty, share, capacity, leastFill };
      const within =
        cutWithin(room, false) ?? (mayForce && !isInLongLink(first, offset) ? cutWithin(room, true) : undefined);
      if (mayForce && first.columnNames && within?.rank !== 0) {
        // A row is better whole than under its columns' names.
        first = { ...first, columnNames: undefined };
        continue;
      }
      if (within) {
        if (within.broken) broken.push({ start: within.broken.start, end: within.broken.end, index: count });
        const hasRest = within.rest < shownBy(overflow).text.length;
        const next = hasRest
          ? { index: count, leaf: overflow, offset: within.rest }
          : leafAt(count + 1) && { index: count + 1, offset: 0 };
        return done(within.filling, WITHIN_LEAF + within.rank, next);
      }
      if (count > 0) return done(last, WITHIN_LEAF - 1, { index: count, offset: 0 });

      const simpler = mayForce && simplified(first, offset);
      if (!simpler) return undefined;
      broken.push({ start: simpler.broken.start, end: simpler.broken.end, index: 0 });
      [first, offset] = [simpler.leaf, 0];
    }
  }
}

const isSame = (a: Sizes, b: Sizes): boolean => a === b || a.every((size, index) => size === b[index]);

/** Whether the leaves after the one at `first` are those that were seen. `Object.is` is as in `sharedEnds`. */
function stillStand(seen: Slice['seen'], { leaves, end }: Piece, first: number): boolean {
  for (let step = 1; step < seen.length; step++) {
    if (!Object.is(seen[step], first + step < end ? leaves[first + step] : undefined)) return false;
  }
  return true;
}

function after({ leaves }: Piece, { from, slice: { next } }: PlacedSlice): Cursor | undefined {
  const leaf = next && (next.leaf ?? leaves[from.index + next.index]);
  return next && leaf && { index: from.index + next.index, leaf, offset: next.offset };
}

function refuse({ say }: Environment): never {
  throw new OptionsError(
    say(
      'No text fits in a message. Raise "chunking.maxSize", or shorten "title" or "footer", or lower "envelope.reserve".',
      '消息中放不下任何文字。请调大“chunking.maxSize”，或缩短“title”、“footer”，或调小“envelope.reserve”。',
    ),
  );
}
