import type { Node } from '../markdown/node';
import { rewrite, type Rewrite, type Site } from './rewrite';

export function rewriteTask({ tree }: Site, { children: [first] }: Node): Rewrite[] {
  const box = first?.type === 'paragraph' ? /^\[([ \txX])\]\s/.exec(tree.source(first))?.[1] : undefined;
  if (!first || box === undefined) return [];
  return [rewrite('task', { start: first.start, end: first.start + 3 }, box.trim() ? '☑' : '☐')];
}
