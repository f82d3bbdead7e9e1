import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import type { RootContent } from 'mdast';
import { nextLineStart, skipSpaceBack } from '../lines';
import { Revision } from '../revision';
import type { Range } from '../types';
import { NO_NODES, type Node } from './node';
import { remarkBlocks } from './remark';
import { skeletonOf } from './skeleton';

export interface Outline {
  blocks: Node[];
  tooDeep: Range[];
  /** How far the text was read. */
  end: number;
}

/** The block structure of `text`, read until its skeleton is `budget` long. No node ends in white space. */
export function parseBlocks(text: string, budget = Infinity): Outline {
  const { edits, tooDeep, end } = skeletonOf(text, budget);
  const skeleton = new Revision(text.slice(0, end), edits);

  const convert = (nodes: RootContent[]): Node[] => {
    let reached = 0;
    return nodes.map((node) => {
      const children = hasBlocks(node) ? convert(node.children) : NO_NODES;
      let start = skeleton.sourceOffset(node.position?.start.offset ?? 0, 'start');
      // An underlined heading directly below a definition reports the definition's start.
      if (start < reached) start = contentStart(text, nextLineStart(text, reached));
      const ownEnd = skipSpaceBack(text, skeleton.sourceOffset(node.position?.end.offset ?? 0, 'end'), start);
      reached = node.type === 'blockquote' ? ownEnd : (children.at(-1)?.end ?? ownEnd);
      return { type: node.type, start, end: reached, children, ...detailsOf(node) };
    });
  };
  return { blocks: convert(parseSkeleton(skeleton.text)), tooDeep, end };
}

/** Most pieces between two markers are one plain paragraph, and starting remark costs more than reading them. */
function parseSkeleton(text: string): RootContent[] {
  const start = /^[\r\n]*(?=x\s*$)/.exec(text)?.[0].length;
  if (start === undefined) return remarkBlocks(text).children;
  const point = (offset: number) => ({ line: 1, column: 1, offset });
  return [{ type: 'paragraph', children: [], position: { start: point(start), end: point(start + 1) } }];
}

function hasBlocks(node: RootContent) {
  return (
    node.type === 'blockquote' || node.type === 'list' || node.type === 'listItem' || node.type === 'footnoteDefinition'
  );
}

function contentStart(text: string, lineStart: number): number {
  return lineStart + text.slice(lineStart).search(/[^ \t>]/);
}

/** The fields of an mdast node that the engine uses. */
export function detailsOf(node: RootContent): Partial<Node> {
  return {
    ...(node.type === 'heading' && { depth: node.depth }),
    ...('url' in node && { url: node.url, title: node.title ?? undefined }),
    ...('identifier' in node && { label: normalizeIdentifier(node.identifier) }),
  };
}
