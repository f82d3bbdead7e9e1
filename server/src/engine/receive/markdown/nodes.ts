import type { Nodes } from 'mdast';
import { parseForRendering } from '../../markdown/render-tree';
import type { Range } from '../../types';

const flattened = (node: Nodes): Nodes[] => [node, ...('children' in node ? node.children.flatMap(flattened) : [])];

/** The first 3,000 lines that hold text. No message has so many, and remark takes quadratic time over a list. */
export const judgedPart = (text: string): string => /^(?:\s*\S.*){0,3000}\s*/.exec(text)?.[0] ?? text;

/** Every node of that part of a text, in order. */
export const nodesOf = (text: string): Nodes[] => flattened(parseForRendering(judgedPart(text)));

export const rangeOf = (node?: Nodes): Range => ({
  start: node?.position?.start.offset ?? 0,
  end: node?.position?.end.offset ?? 0,
});
