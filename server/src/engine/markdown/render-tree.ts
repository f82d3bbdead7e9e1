import type { Root } from 'mdast';
import { Document } from './document';
import { COMMON_MARK } from './grammar';
import { descendants, type Node } from './node';
import { remarkWhole } from './remark';

/** remark takes seconds over a longer block, or one with more markup characters. */
const MAX_LENGTH = 40_000;
const MAX_MARKS = 2000;
const MARK = /[*[\]<~]|`+|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

/** The full mdast of `text`, for drawing it. What remark would stall on comes back as one block of code. */
export function parseForRendering(text: string): Root {
  return isTame(text) ? remarkWhole(text) : { type: 'root', children: [{ type: 'code', value: text }] };
}

function isTame(text: string): boolean {
  if (text.length <= MAX_MARKS && !/[-+*>.)\s]{200}/.test(text)) return true;
  const { segments } = new Document(COMMON_MARK, () => undefined).update(text, 0).layout();
  return segments.every((segment) => {
    const isSmall = (block: Node) =>
      block.type === 'code' ||
      (block.end - block.start <= MAX_LENGTH &&
        (block.type === 'tableRow'
          ? block.children.length
          : block.children.length > 0
            ? 0
            : (segment.source(block).match(MARK)?.length ?? 0)) <= MAX_MARKS);
    return segment.tooDeep.length === 0 && descendants(segment.blocks).every(isSmall);
  });
}
