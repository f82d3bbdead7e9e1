// Tasks and footnotes, as ordinary items.
import { partOf, textSpan } from '../message/spans';
import type { Container, Leaf, Span } from '../message/tree';
import type { Lowering } from './lowering';

/** To be called with each leaf in turn. */
export function itemLowering(lowering: Lowering): (leaf: Leaf) => Leaf {
  if (lowering.isVerbatim) return (leaf) => leaf;
  const bullets = new Map<Container, Container>();

  function withoutFootnotes(leaf: Leaf): Leaf {
    let label = '';
    const containers = leaf.containers.map((container) => {
      if (container.type !== 'item' || container.symbol !== '^') return container;
      const known = bullets.get(container);
      if (known) return known;
      const { start, marker } = container;
      const name = marker.slice('[^'.length, -']: '.length);
      label += name.toLowerCase() === 'x' ? `(${name}) ` : `[${name}] `;
      // The label is printed with the first of the text.
      lowering.record('footnote', { start, end: Math.min(leaf.start + 1, leaf.end) });
      const bullet = { ...container, marker: '- ', symbol: '-' };
      bullets.set(container, bullet);
      return bullet;
    });
    if (label === '') return { ...leaf, containers };
    const spans = [textSpan({ start: leaf.start, end: leaf.start }, label), ...leaf.spans];
    return { ...leaf, containers, spans, written: undefined };
  }

  return (leaf) => {
    const hasFootnote = leaf.containers.some((container) => container.type === 'item' && container.symbol === '^');
    return hasFootnote ? withoutFootnotes(leaf) : withBox(leaf, lowering);
  };
}

function withBox(leaf: Leaf, { draws, record }: Lowering): Leaf {
  const { type, opens, containers, spans } = leaf;
  const [first, second] = spans;
  if (type !== 'paragraph' || opens === 0 || containers.at(-1)?.type !== 'item' || first?.type !== 'text') return leaf;
  const box = /^\[([ \txX])\]\s/.exec((first.written ?? '') + (second?.type === 'break' ? ' ' : ''))?.[1];
  if (box === undefined || first.marks.length > 0) return leaf;
  const range = { start: first.start, end: first.start + 3 };
  if (!draws('task')) record('task', range);
  const drawn: Span = draws('task') ? { ...partOf(first, 0, 3), type: 'tag' } : textSpan(range, box.trim() ? '☑' : '☐');
  const boxed = [drawn, partOf(first, 3), ...spans.slice(1)];
  return { ...leaf, spans: boxed, written: undefined };
}
