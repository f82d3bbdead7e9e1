import type { Node } from '../markdown/node';
import { readBoxTable } from './box-table';
import { readBullets } from './bullets';
import { readDivider } from './divider';
import { drawnLinesOf, type Drawing } from './paragraph-lines';
import { rewriteAsLines, type Rewrite, type Site } from './rewrite';
import { readTree } from './tree-drawing';

const READERS = [readBoxTable, readTree, readBullets, readDivider];
const MAY_DRAW = /[•◦‣⁃\u2500-\u257f]|[―—–]{4}/;

/** Makes blocks of their own out of the boxes, trees, bullets and dividers that a paragraph draws. */
export function rewriteDrawings(site: Site, paragraph: Node): Rewrite[] {
  if (!MAY_DRAW.test(site.tree.source(paragraph))) return [];
  const lines = drawnLinesOf(site, paragraph);
  const rewrites: Rewrite[] = [];
  for (let first = 0; first < lines.length; first++) {
    const drawing = READERS.reduce<Drawing | undefined>((found, read) => found ?? read(lines, first, site), undefined);
    if (!drawing) continue;
    const [above, below] = [lines[first - 1], lines[drawing.last + 1]];
    // The line endings on either side become empty lines, unless the drawing above has seen to that.
    const adjoins = above !== undefined && (rewrites.at(-1)?.end ?? 0) > above.end;
    const start = adjoins ? (rewrites.at(-1)?.end ?? 0) : above ? above.start + above.text.length : paragraph.start;
    const end = below?.start ?? paragraph.end;
    const gap = (from: number, wanted: unknown) =>
      wanted
        ? [
            { from, text: '' },
            { from, text: '' },
          ]
        : [];
    const output = [...gap(start, above && !adjoins), ...drawing.output, ...gap(end, below)];
    rewrites.push(rewriteAsLines(drawing.kind, site, paragraph, { start, end }, output));
    first = drawing.last;
  }
  return rewrites;
}
