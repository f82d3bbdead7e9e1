import { parseBlocks } from './blocks';
import { Scanner } from './scanner';
import { findTags, maskTags, type TagMode } from './tags';
import { Tree } from './tree';
import { TreeBuilder } from './tree-builder';

/** remark is quadratic in the items of a list, so a longer text goes to it a segment at a time. */
const MAX_AT_ONCE = 2000;

/** The tree of a text that the engine wrote, in which markers are text and no limit applies. */
export function parse(text: string, tags: TagMode): Tree {
  if (text.length <= MAX_AT_ONCE) {
    const masked = maskTags(text, findTags(text, tags));
    return new Tree(text, masked, parseBlocks(masked).blocks);
  }
  const scanner = new Scanner({ markers: [], literal: false, tags }, Infinity);
  const builder = new TreeBuilder();
  while (builder.length < text.length) {
    for (const segment of scanner.scan(text, builder.length))
      builder.add('', segment, { start: 0, end: segment.text.length });
  }
  return builder.build();
}
