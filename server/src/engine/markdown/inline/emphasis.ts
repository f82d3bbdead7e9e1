// Pairs runs of `*`, `_` and `~`, as remark does.
import type { Range } from '../../types';
import { nodeOf, type Node } from '../node';

export interface Delimiter extends Range {
  character: string;
  opens: boolean;
  closes: boolean;
}

export interface Pair<Run extends Delimiter> {
  node: Node;
  opener: Run;
  closer: Run;
}

/** What is left of a run. */
interface Rest<Run> extends Range {
  run: Run;
}

export interface Pairing<Run extends Delimiter> {
  pairs: Pair<Run>[];
  /** What is left of the runs that no pair holds. */
  unpaired: Rest<Run>[];
}

export function pairUp<Run extends Delimiter>(runs: readonly Run[]): Pairing<Run> {
  const pairs: Pair<Run>[] = [];
  const rests = runs
    .filter(({ opens, closes }) => opens || closes)
    .map((run) => ({ start: run.start, end: run.end, run }));
  // Of strikethrough and emphasis, the one that comes first is paired first.
  return { pairs, unpaired: pairBoth(rests, runs[0]?.character === '~', pairs) };
}

function pairBoth<Run extends Delimiter>(rests: Rest<Run>[], tildesFirst: boolean, pairs: Pair<Run>[]): Rest<Run>[] {
  const left = rests.length > 1 ? pairKind(rests, tildesFirst, pairs) : rests;
  return left.length > 1 ? pairKind(left, !tildesFirst, pairs) : left;
}

const sizeOf = ({ start, end }: Range): number => end - start;

function pairKind<Run extends Delimiter>(rests: Rest<Run>[], isTilde: boolean, pairs: Pair<Run>[]): Rest<Run>[] {
  const stack: Rest<Run>[] = [];
  // For each kind of closer, how much of the stack is known to hold no opener for it.
  let floors: Map<string, number> | undefined;
  for (const closer of rests) {
    const { character, opens, closes } = closer.run;
    while (closes && (character === '~') === isTilde && sizeOf(closer) > 0) {
      const kind = `${character}${sizeOf(closer) % 3}${String(opens)}`;
      const floor = floors?.get(kind) ?? 0;
      let index = stack.length - 1;
      while (index >= floor && !matches(stack[index], closer)) index--;
      const opener = index >= floor ? stack[index] : undefined;
      if (!opener) {
        (floors ??= new Map()).set(kind, stack.length);
        break;
      }
      if (index + 2 < stack.length) pairKind(stack.slice(index + 1), !isTilde, pairs);
      const width = Math.min(2, sizeOf(opener), sizeOf(closer));
      const content = { start: opener.end, end: closer.start };
      const type = isTilde ? 'delete' : width === 2 ? 'strong' : 'emphasis';
      const node = nodeOf(type, (opener.end -= width), (closer.start += width), { content });
      pairs.push({ node, opener: opener.run, closer: closer.run });
      stack.length = sizeOf(opener) > 0 ? index + 1 : index;
      for (const [each, known] of floors ?? []) floors?.set(each, Math.min(known, index));
    }
    if (sizeOf(closer) > 0) stack.push(closer);
  }
  return stack;
}

function matches(opener: Rest<Delimiter> | undefined, closer: Rest<Delimiter>): boolean {
  if (!opener?.run.opens || opener.run.character !== closer.run.character) return false;
  // CommonMark's rule of three, which keeps `*a**b**c*` nested.
  const isEither = opener.run.closes || closer.run.opens;
  return !isEither || sizeOf(closer) % 3 === 0 || (sizeOf(opener) + sizeOf(closer)) % 3 !== 0;
}
