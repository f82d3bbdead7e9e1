import type { Nodes } from 'mdast';
import { covers, partitionPoint } from '../edits';
import type { Range } from '../types';

/** An mdast node cut down to offsets. A block's inline content is not among its children: see `Tree.inline`. */
export interface Node extends Range {
  type: Nodes['type'];
  children: readonly Node[];
  /** Of a heading. */
  depth?: number;
  /** Of text, inline code and images, as a reader sees it. */
  value?: string;
  /** Of links, images and definitions. */
  url?: string;
  title?: string;
  /** Of definitions, references and footnotes, normalized. */
  label?: string;
}

export const NO_NODES: readonly Node[] = [];

export function shiftNode(node: Node, by: number): Node {
  if (by === 0) return node;
  const children = node.children.length > 0 ? node.children.map((child) => shiftNode(child, by)) : NO_NODES;
  return { ...node, start: node.start + by, end: node.end + by, children };
}

/** Every node under and among `nodes`, in document order. */
export function descendants(nodes: readonly Node[], found: Node[] = []): Node[] {
  for (const node of nodes) {
    found.push(node);
    descendants(node.children, found);
  }
  return found;
}

/** The nodes that hold the character at `offset`, outermost first. */
export function pathTo(nodes: readonly Node[], offset: number): Node[] {
  const node = nodes[partitionPoint(nodes, ({ end }) => end <= offset)];
  return node && covers(node, offset) ? [node, ...pathTo(node.children, offset)] : [];
}

/** Whether a block has inline content. */
export const isProse = ({ type }: Node): boolean => type === 'paragraph' || type === 'heading' || type === 'table';
