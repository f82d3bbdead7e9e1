// Replaces what a target cannot draw with what it can, and records each replacement.
import { sharedLength, type Block, type Item, type Leaf } from '../message/tree';
import type { Settings } from '../options/settings';
import { draws, isVerbatim, TARGETS } from '../targets';
import { lowerLeaf } from './blocks';
import { lowerContainers } from './containers';
import { lowerFormulas } from './formula';
import { itemLowering } from './items';
import type { Lowered, Lowering } from './lowering';
import { lowerTable } from './table';

/** `followsRule`: whether the top-level block before these is a rule. */
export function lower(
  blocks: readonly Block[],
  settings: Settings,
  followsRule: boolean,
): { leaves: Leaf[]; lowered: Lowered[] } {
  const lowered: Lowered[] = [];
  const lowering: Lowering = {
    settings,
    target: TARGETS[settings.target],
    isVerbatim: isVerbatim(settings),
    draws: (construct) => draws(settings, construct),
    record: (kind, { start, end }) => lowered.push({ kind, start, end }),
  };
  const lowerItems = itemLowering(lowering);
  const leaves: Leaf[] = [];
  const add = (leaf: Leaf) => leaves.push(lowerContainers(lowerItems(leaf), lowering));
  for (const written of withoutDoubledRules(blocks, followsRule, lowering)) {
    const block = lowerFormulas(written, lowering);
    const result = block.type === 'table' ? lowerTable(block, lowering) : lowerLeaf(block, lowering);
    if (Array.isArray(result)) result.forEach(add);
    else add(result);
  }
  return { leaves: withOpens(withoutEmpty(leaves, lowering)), lowered };
}

/** A rule right after another divides nothing, and goes. */
function withoutDoubledRules(blocks: readonly Block[], followsRule: boolean, lowering: Lowering): readonly Block[] {
  if (lowering.isVerbatim || lowering.settings.keep.includes('rule')) return blocks;
  const isRule = (block?: Block) => block?.type === 'rule' && block.containers.length === 0;
  return blocks.filter((block, index) => {
    const isDoubled = isRule(block) && (index === 0 ? followsRule : isRule(blocks[index - 1]));
    if (isDoubled) lowering.record('rule', block);
    return !isDoubled;
  });
}

/** An empty leaf stays only where it is all that its item holds, as the next item's number depends on it. */
function withoutEmpty(leaves: Leaf[], lowering: Lowering): Leaf[] {
  const kept: Leaf[] = [];
  for (const [index, leaf] of leaves.entries()) {
    const { type, spans, containers, written } = leaf;
    if (type === 'paragraph' && spans.length === 0 && !(written !== undefined && lowering.isVerbatim)) {
      const shared = sharedLength(kept.at(-1)?.containers ?? [], containers);
      const item = containers.slice(shared).findLast((container): container is Item => container.type === 'item');
      if (!item || leaves[index + 1]?.containers.includes(item)) continue;
    }
    kept.push(leaf);
  }
  return kept;
}

/** Which containers a leaf opens is known only once its neighbours are. */
function withOpens(leaves: Leaf[]): Leaf[] {
  for (const [index, leaf] of leaves.entries())
    leaf.opens = leaf.containers.length - sharedLength(leaves[index - 1]?.containers ?? [], leaf.containers);
  return leaves;
}
