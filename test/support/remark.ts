// The oracle: plain remark over the whole text, never the engine's own parser.
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

const parser = unified().use(remarkParse).use(remarkGfm, { singleTilde: false }).freeze();

const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];

const MAX_KEPT_TREES = 5000;
const trees = new Map();

/** Seeded properties ask about the same texts for every target and oracle. The tree is shared, so do not change it. */
export function parse(markdown) {
  if (trees.size > MAX_KEPT_TREES) trees.clear();
  if (!trees.has(markdown)) trees.set(markdown, parser.parse(markdown));
  return trees.get(markdown);
}

export const nodesOf = (markdown) => flatten(parse(markdown));

/** What a reader sees, with a line for each block and each break. */
export function shownText(markdown) {
  const pieces = nodesOf(markdown).map((node) => {
    if (['paragraph', 'heading', 'break', 'tableCell'].includes(node.type)) return '\n';
    if (node.type === 'code') return `\n${node.value}`;
    return ['text', 'inlineCode'].includes(node.type) ? node.value : '';
  });
  return pieces.join('').replaceAll('\u00a0', ' ').slice(1);
}

/** What a text shows and how, whatever the spelling of its escapes and of its tables' edges. */
export const readingOf = (markdown) => [
  nodesOf(markdown).map(({ type, url }) => url ?? type),
  shownText(markdown.replaceAll('\r', '')),
];
