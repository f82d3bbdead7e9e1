// Whether a line goes on with what is open above it.
import type { Node } from '../node';
import type { Line } from './line';
import type { Container, OpenBlocks } from './open-blocks';
import { itemMarkerOf } from './starts';

/** A longer list is divided between its items, so that an edit reads only a part of it again. */
const LONG_LIST = 2000;

/** If it does, the container's marker or indentation is taken off the line. */
export function continuesContainer(container: Container, line: Line): boolean {
  const { node, width } = container;
  if (node.type === 'blockquote') {
    if (line.indent >= 4 || line.character !== '>') return false;
    line.take(1);
    line.takeColumns(1);
    return true;
  }
  if (line.isBlank) container.isSpent = node.type === 'listItem' && node.children.length === 0;
  else if (line.indent < width || container.isSpent) return false;
  line.takeColumns(width);
  return true;
}

/** Adds the current line to an open block of code or HTML, if it belongs there. */
export function continuesRaw(open: OpenBlocks, leaf: Node): boolean {
  const { line, fence, htmlEnd } = open;
  if (leaf.type !== 'code' && leaf.type !== 'html') return false;
  if (line.isBlank) return leaf.type === 'code' || htmlEnd !== undefined;
  if (leaf.type === 'code' && !fence && line.indent < 4) return false;
  leaf.end = line.last;
  if (leaf.type === 'html' ? htmlEnd?.test(line.rest) : fence && closesFence(line, fence)) open.close(line.depth);
  return true;
}

const closesFence = (line: Line, fence: string): boolean =>
  fence.startsWith(line.character) &&
  line.indent < 4 &&
  /^(`+|~+)[ \t]*$/.exec(line.rest)?.[1]?.startsWith(fence) === true;

/** Whether the text from `line` on is read alone as it is in place. */
export function endsSegment({ blocks, containers, leaf, text }: OpenBlocks, line: Line): boolean {
  if (blocks.length === 0 || line.first > line.start || line.isBlank) return false;
  const outer = containers[0]?.node;
  const marker = outer?.type === 'listItem' ? itemMarkerOf(line) : undefined;
  if (!outer || !marker || marker.symbol !== outer.value) return !leaf && !(outer?.guessed && line.character > '~');
  const isInSequence =
    outer.number === undefined ||
    (marker.number === outer.number + 1 && Number.parseInt(text.slice(outer.start, outer.start + 9)) === outer.number);
  // The item's own length decides, so that an edit above it seldom moves the boundaries below.
  return isInSequence && line.start >= (line.rest.length % 8 === 0 ? LONG_LIST : 2 * LONG_LIST);
}
