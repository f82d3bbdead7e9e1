// One segment, lowered for its target. It is kept with the segment, so an edit lowers only what it touched.
import { lower } from '../lower';
import type { Lowered } from '../lower/lowering';
import type { Segment } from '../markdown/segment';
import { readBlocks } from '../message/reader';
import type { Item, Leaf } from '../message/tree';
import type { Settings } from '../options/settings';
import { isVerbatim } from '../targets';
import type { SectionChanges } from './section-changes';

/** All that a section knows of those before it. Equal keys give equal sections. */
export interface SectionContext {
  key: string;
  /** Whether the message has begun. */
  hasText: boolean;
  /** The top-level item that the source ended in. */
  item?: Item;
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
  const blocks = context.hasText || /\S/.test(segment.text) ? readBlocks(segment, settings.tags, context.item) : [];
  const { leaves, lowered } = lower(blocks, settings, context.endsInRule);
  if (isVerbatim(settings)) keepGaps(leaves, segment);

  const last = blocks.at(-1);
  const [outer] = (last?.type === 'table' ? last.header : last)?.containers ?? [];
  const item = outer?.type === 'item' ? outer : undefined;
  const hasText = context.hasText || leaves.length > 0;
  const endsInRule = last?.type === 'rule' && !outer;
  const key = `${hasText ? 'text' : ''}${endsInRule ? 'rule' : ''}${item?.number ?? ''}${item?.symbol ?? ''}`;
  const next = segment.marker ? START_OF_MESSAGE : { key, hasText, item, endsInRule };
  return { segment, contextKey: context.key, leaves, lowered, next, changes: undefined };
}

/** Gives each leaf the source on either side of it, unless a comment was taken out there. */
function keepGaps(leaves: readonly Leaf[], { text, marker }: Segment): void {
  const intact = (start: number, end?: number) => {
    const gap = text.slice(start, end);
    return gap.includes('<!--') ? undefined : gap;
  };
  for (const [index, leaf] of leaves.entries()) {
    leaf.before = intact(leaves[index - 1]?.end ?? 0, leaf.start);
    leaf.after = index < leaves.length - 1 ? '' : marker ? undefined : intact(leaf.end);
  }
}
