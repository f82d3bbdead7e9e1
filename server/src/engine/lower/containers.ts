// Quotes and nesting that a target does not draw.
import { textSpan } from '../message/spans';
import type { Leaf } from '../message/tree';
import type { Lowering } from './lowering';

const QUOTE_BAR = '│ ';

export function lowerContainers(leaf: Leaf, { draws, target: { maxDepth = Infinity } }: Lowering): Leaf {
  const { containers } = leaf;
  // The innermost stays, since it may hold an item's number.
  if (containers.length > maxDepth)
    return { ...leaf, containers: containers.toSpliced(maxDepth - 1, containers.length - maxDepth) };
  return draws('quote') || containers.every(({ type }) => type !== 'quote') ? leaf : withoutQuotes(leaf);
}

/** A quoted paragraph gets a bar before each line. */
function withoutQuotes(leaf: Leaf): Leaf {
  const containers = leaf.containers.filter(({ type }) => type !== 'quote');
  if (leaf.type !== 'paragraph' || leaf.containers.at(-1)?.type !== 'quote') return { ...leaf, containers };
  const spans = leaf.spans.flatMap((span, index) => {
    const previous = leaf.spans[index - 1];
    const start = previous?.end ?? leaf.start;
    const quoted = { ...span, reopens: QUOTE_BAR + (span.reopens ?? '') };
    return !previous || previous.type === 'break'
      ? [textSpan({ start, end: start }, QUOTE_BAR, previous?.marks), quoted]
      : quoted;
  });
  return { ...leaf, containers, spans, written: undefined };
}
