// Where a block can be put into a text without breaking what is there.
import { linesOf, lineStart, skipSpaceBack } from '../text/lines';
import type { Range } from '../types';
import { fenceOf } from './code';
import type { Document } from './document';
import type { Node } from './node';
import { findTags } from './tags';

export interface Parting {
  offset: number;
  /** The line that ends the fence which is parted here. */
  closing?: string;
  /** The lines that start the rest of a parted fence or table. */
  reopening?: string;
}

/** A paragraph is parted at `offset` or after the markup there, a table or fence between lines, and others not at all. */
export function partingNear(document: Document, offset: number): Parting {
  const { text, start } = document;
  const whole = [...document.markers(), ...findTags(text, 'multiline')].find((range) => isInside(range, offset));
  const at = Math.max(whole?.end ?? offset, start);
  // An unclosed fence goes on over the blank lines at the end of the text.
  const [top, inner] = [...document.pathTo(at), ...document.pathTo(skipSpaceBack(text, at, start) - 1).slice(0, 1)];
  const block = top?.type === 'list' ? (document.pathTo(Math.min(at, top.end - 1))[1] ?? { ...top, start: at }) : top;
  if (!block || at <= block.start) return { offset: at };

  const fence = fenceOf(text, block);
  if (fence && (!fence.closing || at < block.end)) {
    const parting = betweenLines(text, block, at, 1, fence.closing ? 1 : 0);
    return parting.reopening || (!fence.closing && parting.offset > block.start)
      ? { ...parting, closing: fence.run }
      : parting;
  }
  if (at >= block.end) return { offset: at };
  if (block.type === 'table') return betweenLines(text, block, at, 2, 0);
  if (block.type !== 'paragraph') return { offset: block.end };
  return { offset: inner && inner.type !== 'paragraph' && isInside(inner, at) ? inner.end : at };
}

const isInside = ({ start, end }: Range, offset: number): boolean => start < offset && offset < end;

/** After the line at `offset`, or before it from its very start. Neither part is left with only its head or foot. */
function betweenLines(text: string, block: Node, offset: number, headLines: number, footLines: number): Parting {
  const lines = linesOf(text, { start: lineStart(text, block.start), end: block.end });
  const above = lines.filter(({ start }) => start < offset);
  const last = above.at(-1);
  if (!last || above.length <= headLines) return { offset: block.start };
  if (above.length >= lines.length - footLines) return { offset: block.end };
  const head = lines.slice(0, headLines).map((line) => line.text);
  return { offset: last.end, reopening: head.join('\n') };
}
