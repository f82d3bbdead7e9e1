// One segment, lowered for its target. It is kept with the segment, so an edit lowers only what it touched.
import { lower } from '../lower';
import type { Lowered } from '../lower/lowering';
import { reachOf } from '../markdown/deviation';
import type { Segment } from '../markdown/segment';
import { readBlocks } from '../message/reader';
import type { Leaf } from '../message/tree';
import type { Settings } from '../options/settings';
import { isVerbatim } from '../targets';
import { overlapping, partitionPoint } from '../text/edits';
import type { SectionChanges } from './section-changes';

/** All that a section knows of those before it. Equal keys give equal sections. */
export interface SectionContext {
  key: string;
  /** Whether the message has begun. */
  hasText: boolean;
  endsInRule: boolean;
}

export interface Section {
  segment: Segment;
  /** The key of the context that it was made in. */
  contextKey: string;
  leaves: readonly Leaf[];
  lowered: readonly Lowered[];
  /** The context of the next section. */
  next: SectionContext;
  /** Kept here once they are asked for. */
  changes?: SectionChanges;
}

export const START_OF_MESSAGE: SectionContext = { key: '', hasText: false, endsInRule: false };

export function sectionOf(segment: Segment, context: SectionContext, settings: Settings): Section {
  // Markdown takes an ideographic space for text, but it starts no message.
  const { blocks, reread } =
    context.hasText || /\S/.test(segment.text) ? readBlocks(segment) : { blocks: [], reread: [] };
  const { leaves, lowered } = lower(blocks, settings, context.endsInRule);
  if (isVerbatim(settings)) keepGaps(leaves, segment);

  const last = blocks.at(-1);
  const hasText = context.hasText || leaves.length > 0;
  const endsInRule = last?.type === 'rule' && last.containers.length === 0;
  const key = `${hasText ? 'text' : ''}${endsInRule ? 'rule' : ''}`;
  const next = segment.marker ? START_OF_MESSAGE : { key, hasText, endsInRule };
  return {
    segment,
    contextKey: context.key,
    leaves: leaves.slice(),
    lowered: reread.length > 0 ? [...reread, ...lowered] : lowered,
    next,
    changes: undefined,
  };
}

/** Gives each leaf the source on either side of it, unless a comment was taken out there or the blocks were read otherwise. */
function keepGaps(leaves: readonly Leaf[], { text, marker, deviations }: Segment): void {
  const reread = overlapping(deviations.filter(({ sure }) => sure).map(reachOf));
  const intact = (start: number, end = text.length) => {
    const nearest = reread[partitionPoint(reread, (range) => range.end <= start)];
    const gap = text.slice(start, end);
    return gap.includes('<!--') || (nearest && nearest.start <= end) ? undefined : gap;
  };
  for (const [index, leaf] of leaves.entries()) {
    leaf.before = intact(leaves[index - 1]?.end ?? 0, leaf.start);
    leaf.after = index < leaves.length - 1 ? '' : marker ? undefined : intact(leaf.end);
  }
}
