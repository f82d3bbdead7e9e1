import { countLineEndings, lineStart } from '../lines';
import { listMarkerOf, marginAt } from '../markdown/containers';
import type { Node } from '../markdown/node';
import type { Tree } from '../markdown/tree';
import { rewrite, type Rewrite, type Site } from './rewrite';

/** Puts one empty line between the blocks of `parent`, or of the root, and none between list items. */
export function rewriteGaps({ tree }: Site, parent?: Node): Rewrite[] {
  const blocks = parent?.children ?? tree.blocks;
  const emptyLine = () =>
    (parent ? marginAt(tree.text, parent.start) + (parent.type === 'blockquote' ? '>' : '') : '').trimEnd();
  return blocks.slice(1).flatMap((block, index) => {
    const gap = { start: blocks[index]?.end ?? 0, end: lineStart(tree.text, block.start) };
    const found = countLineEndings(tree.source(gap));
    const isSublist = parent?.type === 'listItem' && block.type === 'list';
    const wanted = parent?.type === 'list' || (isSublist && found === 1) ? 1 : 2;
    return found === wanted || found === 0 ? [] : rewrite('spacing', gap, wanted === 1 ? '\n' : `\n${emptyLine()}\n`);
  });
}

/** Whether the list that ends `before` goes on in `after`. */
export function continuesList(before: Tree, after: Tree): boolean {
  const [last, first] = [before.blocks.at(-1), after.blocks[0]];
  if (last?.type !== 'list' || first?.type !== 'list') return false;
  return listMarkerOf(before.text, last).symbol === listMarkerOf(after.text, first).symbol;
}
