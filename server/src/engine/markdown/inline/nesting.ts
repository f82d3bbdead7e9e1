import { MAX_STYLE_DEPTH } from '../limits';
import type { Node } from '../node';

/** Puts each node among the children of the one around it. Past the limit of depth, markup is left as text. */
export function nested(nodes: Node[]): Node[] {
  if (nodes.length < 2) return nodes;
  const top: Node[] = [];
  const path: Node[] = [];
  for (const node of nodes.sort((a, b) => a.start - b.start || b.end - a.end)) {
    while (path.length > 0 && (path[path.length - 1]?.end ?? 0) <= node.start) path.pop();
    const parent = path[path.length - 1];
    if (path.length >= MAX_STYLE_DEPTH) continue;
    if (!parent) top.push(node);
    else if (parent.children.length === 0) parent.children = [node];
    else parent.children.push(node);
    path.push(node);
  }
  return top;
}
