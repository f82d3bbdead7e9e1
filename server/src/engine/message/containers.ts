import { expandTabs } from '../markdown/containers';
import type { Node } from '../markdown/node';
import { lineStart, skipSpace } from '../text/lines';
import type { Container, Item, Quote } from './tree';

const MAX_INDENT = 3;
const MAX_PADDING = 4;

export function readQuote({ start, children }: Node): Quote {
  // Around anything but one paragraph, a marker without its space would take one from the indentation after it.
  const isBare = children.length === 1 && children[0]?.type === 'paragraph' && children[0].start === start + 1;
  return { type: 'quote', start, marker: isBare ? '>' : '> ' };
}

export function readItem(text: string, node: Node, outer: readonly Container[]): Item {
  const { start, number, value: symbol = '-' } = node;
  if (node.guessed) return { type: 'item', start, marker: `${number ?? ''}${symbol} `, indent: 0, symbol, number };
  const markerEnd = text.indexOf(symbol, start) + 1;
  const line = lineStart(text, start);
  const columnAt = (offset: number) => expandTabs(text.slice(line, offset)).length;
  const content = skipSpace(text, markerEnd, markerEnd + MAX_PADDING + 1);
  const hasText = /^[ \t]+\S$/.test(text.slice(markerEnd, content + 1));
  const padding = hasText ? columnAt(content) - columnAt(markerEnd) : 1;
  let indent = columnAt(start);
  for (const container of outer) indent -= container.marker.length + (container.type === 'item' ? container.indent : 0);
  return {
    type: 'item',
    start,
    marker: text.slice(start, markerEnd) + ' '.repeat(padding > MAX_PADDING ? 1 : padding),
    indent: indent < 0 || indent > MAX_INDENT ? 0 : indent,
    symbol,
    number,
  };
}

export function readFootnote(text: string, { start }: Node): Item {
  return {
    type: 'item',
    start,
    marker: `${text.slice(start, text.indexOf(']:', start) + 2)} `,
    indent: 0,
    symbol: '^',
  };
}
