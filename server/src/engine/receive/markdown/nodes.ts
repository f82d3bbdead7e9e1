import type { Nodes } from 'mdast';
import { parseForRendering } from '../../markdown/render-tree';

const flattened = (node: Nodes): Nodes[] => [node, ...('children' in node ? node.children.flatMap(flattened) : [])];

/** Every node of a text, in order. */
export const nodesOf = (text: string): Nodes[] => flattened(parseForRendering(text));
