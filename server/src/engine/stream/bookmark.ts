// Where a stream goes on. Later text can change how earlier text is read, so the place is found anew each time.
import type { Cursor } from '../cut/cutter';
import { shownBy, shownOffsetAt } from '../cut/slice';
import type { Flow } from '../deliver/flow';
import type { Chunk, Sent } from '../deliver/pipeline';

export interface Bookmark extends Sent {
  /** The last leaf that was sent: its index, where it starts in the source, and what was sent of its text. */
  leaf: { index: number; start: number; shown: string };
}

/** After `chunk`, which is message number `count`. None within a leaf that a forced cut has rewritten. */
export function bookmarkAfter({ from, slice, end }: Chunk, count: number, flow: Flow): Bookmark | undefined {
  const index = from.index + slice.printed.length - 1;
  const leaf = flow.leaves[index];
  const { leaf: divided = leaf, offset } = slice.next ?? {};
  if (!leaf || divided !== leaf) return undefined;
  const { text } = shownBy(leaf);
  return {
    count,
    end,
    leaf: { index, start: startInSource(index, flow), shown: offset ? text.slice(0, offset) : text },
  };
}

/** The first text of `flow` that was not sent. Where that is in doubt, a few words are repeated rather than lost. */
export function placeOf({ leaf: sent, end }: Bookmark, flow: Flow): Pick<Cursor, 'index' | 'offset'> {
  const { leaves, cleaned } = flow;
  const within = (index: number, offset: number) => {
    const leaf = leaves[index];
    return leaf && offset >= shownBy(leaf).text.length ? { index: index + 1, offset: 0 } : { index, offset };
  };
  const same = leaves[sent.index];
  if (same && startInSource(sent.index, flow) === sent.start && shownBy(same).text.startsWith(sent.shown))
    return within(sent.index, sent.shown.length);

  const reached = cleaned.revision.resultOffset(end, 'start');
  const index = leaves.findIndex((leaf, at) => flow.baseOf(at) + leaf.end > reached);
  const leaf = leaves[index];
  if (!leaf) return { index: leaves.length, offset: 0 };
  const offset = shownOffsetAt(leaf, reached - flow.baseOf(index));
  return offset > 0 ? within(index, offset) : { index, offset };
}

function startInSource(index: number, flow: Flow): number {
  const start = flow.leaves[index]?.start ?? 0;
  return flow.inSource(index, start, index, start).start;
}
