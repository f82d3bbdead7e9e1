// Where to end a message between two leaves.
import { textOf } from '../message/spans';
import { sharedLength, type Leaf } from '../message/tree';

/** The leaves from a message's first on, and how full it is with none, one and more of them, for as long as they fit. */
export interface Candidates {
  leafAt: (index: number) => Leaf | undefined;
  shares: readonly number[];
  leastFill: number;
  /** Whether the leaves from `index` up to the next place of this rank or better fit in one message. */
  fitsAlone: (index: number, rank: number) => boolean;
}

const LONGEST_LEAD_IN = 120;

/** How much structure a cut between two leaves goes through: 0 between blocks, 1 between items or rows, and so on inward. */
export function rankBetween(before: Leaf, after: Leaf): number {
  const shared = sharedLength(before.containers, after.containers);
  const [above, below] = [before.containers[shared], after.containers[shared]];
  const areItems = above?.type === 'item' && below?.type === 'item' && above.symbol === below.symbol;
  return 2 * shared + Number(areItems || after.header !== undefined);
}

/** A short line that ends in a colon, or is all bold, announces what follows it. */
function leadsIn(leaf: Leaf): boolean {
  if (!isShort(leaf)) return false;
  const { spans } = leaf;
  const text = textOf(spans);
  const isBold = spans.every(({ marks }) => marks.some((mark) => mark.type === 'strong'));
  return /[:：]$/.test(text) || (isBold && /[\p{L}\p{N}]$/u.test(text));
}

/** How many leaves to take, if a cut between two is better than one within the first that does not fit. */
export function cutBetween({
  leafAt,
  shares,
  leastFill,
  fitsAlone,
}: Candidates): { count: number; rank: number } | undefined {
  const rankAt = (count: number) => {
    const [before, after] = [leafAt(count - 1), leafAt(count)];
    return before && after ? rankBetween(before, after) : 0;
  };
  // The last place of each rank, the best first.
  const places: { count: number; rank: number }[] = [];
  for (let count = shares.length - 1; count > 0 && places[0]?.rank !== 0; count--) {
    const rank = rankAt(count);
    if (rank < (places[0]?.rank ?? Infinity)) places.unshift({ count, rank });
  }

  let leadInAlone: (typeof places)[number] | undefined;
  for (const { count, rank } of places) {
    let kept = count;
    for (let leaf; kept > 0 && (leaf = leafAt(kept - 1)) && announces(leaf, leafAt(kept));) kept--;
    if (kept > 0 && ((shares[kept] ?? 0) >= leastFill || fitsAlone(count, rank))) return { count: kept, rank };
    if (kept > 0 || heads(leafAt(count - 1)) || !fitsAlone(count, rank)) continue;
    // A table or code is worth keeping whole. A list reads better in two parts than without its lead-in.
    if (!opensItem(leafAt(count))) return { count, rank };
    leadInAlone ??= { count, rank };
  }
  return leadInAlone;
}

/** A heading names what follows it, and the short first line of an item what is nested under it. */
const heads = (leaf?: Leaf): boolean => leaf !== undefined && (leaf.heads ?? (opensItem(leaf) && isShort(leaf)));

const opensItem = (leaf?: Leaf): boolean => leaf?.containers.at(-1)?.type === 'item' && leaf.opens > 0;

const isShort = ({ type, start, end }: Leaf): boolean => type === 'paragraph' && end - start <= LONGEST_LEAD_IN;

const announces = (leaf: Leaf, next?: Leaf): boolean =>
  sharedLength(leaf.containers, next?.containers ?? []) === leaf.containers.length && (heads(leaf) || leadsIn(leaf));
