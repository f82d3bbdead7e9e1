import { editedSlice, replacement } from '../text/edits';
import type { Range } from '../types';
import { decodeCharacters } from './characters';
import type { Document } from './document';
import type { Node } from './node';
import { defineFact, type Segment } from './segment';

export interface Heading extends Range {
  depth: number;
  /** On one line and without markup. Template tags stay as they are written. */
  text: string;
}

/** What a range shows, given the nodes in it. */
export function wordsOf(text: string, range: Range, nodes: readonly Node[]): string {
  const shown = (node: Node): string => {
    if (node.type === 'inlineCode') return editedSlice(text, node.content ?? node, []);
    return node.type === 'html' ? '' : (node.value ?? wordsOf(text, node.content ?? node, node.children));
  };
  let [words, reached] = ['', range.start];
  for (const { start, end, text: own } of nodes.map((node) => replacement(node, shown(node)))) {
    words += decodeCharacters(text.slice(reached, start)) + own;
    reached = end;
  }
  return (words + decodeCharacters(text.slice(reached, range.end))).replace(/\s+/g, ' ');
}

const ownHeadings = defineFact((segment: Segment): Heading[] =>
  segment.blocks
    .filter(({ type }) => type === 'heading')
    .map((block) => {
      const { start, end, number: depth = 1, content = block } = block;
      return { start, end, depth, text: wordsOf(segment.text, content, segment.inline(block).nodes).trim() };
    }),
);

/** Those that are in no quote or list. */
export const headingsOf = (document: Document): Heading[] => document.collect(ownHeadings, undefined);
