// Bullets and trees that are drawn with characters which Markdown takes for text.
import type { Line } from '../../markdown/blocks/line';
import type { BlockIntent, BlockReader } from '../../markdown/blocks/reader';
import { nodeOf } from '../../markdown/node';

/** The indentation that Markdown does not count, and a marker with the blanks after it. */
const DRAWN = /^((?:[^\S\u00a0]|│)*)([•◦‣⁃]|[├└]─+|[–▪○](?=\s))[^\S\u00a0]*(?=[^\s•◦‣⁃\u2500-\u257f])/;
const TRUNK = /^(?:\s*│)+\s*$/;
/** No screen shows more. */
const MAX_LEVELS = 20;

/** An em space or an ideographic one is as wide as two. */
const columnAfter = ({ column }: Line, indentation: string): number =>
  column + indentation.replace(/[\u2003\u3000]/g, '  ').length;

/** How many containers an item at `column` is in. Further in than the item above is one level in, however much further. */
function depthAt({ containers, line, paragraph }: BlockReader, column: number): number {
  const firstDrawn = containers.findIndex(({ node }) => node.guessed);
  // Directly under the text of an item, it is in that item.
  let depth =
    firstDrawn >= 0 && (paragraph || firstDrawn <= line.depth)
      ? firstDrawn
      : paragraph
        ? containers.length
        : line.depth;
  const deepest = depth + MAX_LEVELS - 1;
  for (let each; depth < deepest && (each = containers[depth])?.node.guessed && each.column < column;) depth++;
  return depth;
}

export const drawnItem: BlockIntent = {
  name: 'drawn-item',
  change: 'bullet',
  start(reader) {
    const { line, containers, leaf } = reader;
    if (line.character <= '~' || (leaf && leaf.type !== 'paragraph' && line.indent >= 4)) return undefined;
    const [marker, indentation = '', sign = ''] = DRAWN.exec(line.rest) ?? [];
    const isInDrawing = containers.at(-1)?.node.guessed === true;
    if (marker === undefined) return isInDrawing && TRUNK.test(line.rest) ? 'leaf' : undefined;
    if (containers.some(({ node }) => node.type === 'blockquote') || reader.justOpened) return undefined;
    const column = columnAfter(line, indentation);
    const depth = depthAt(reader, column);
    // Only under a bullet is a dash one; elsewhere it starts speech or a range.
    if (/[–▪○]/.test(sign) && !containers[depth - 1]?.node.guessed) return undefined;

    const item = nodeOf('listItem', line.first, line.first + marker.length, {
      children: [],
      value: '-',
      guessed: true,
    });
    reader.deviate(drawnItem, item);
    const { indent } = line;
    line.depth = depth;
    line.take(marker.length);
    reader.openContainer(item, indent + 2, column);
    // A name in a tree, such as "1. notes" or "# old", starts no block.
    return /[├└]/.test(sign) ? 'text' : 'container';
  },
  /** Markdown would take a line at the margin for more of the last item. */
  text(reader) {
    const { line, containers, paragraph } = reader;
    const column = columnAfter(line, /^[^\S\u00a0]*/.exec(line.character > '~' ? line.rest : '')?.[0] ?? '');
    const ended = paragraph ? containers.findIndex((each) => each.node.guessed && each.column >= column) : -1;
    if (ended < 0) return false;
    line.depth = Math.min(line.depth, ended);
    reader.openText();
    return true;
  },
};
