import { lineEnd } from '../lines';
import { codeLinesOf } from '../markdown/code';
import { parseInline } from '../markdown/inline';
import { descendants, isProse, type Node } from '../markdown/node';
import { parse } from '../markdown/parse';
import type { Tree } from '../markdown/tree';
import { startsOf } from './graphemes';

const MAX_LENGTH = 20;
/** No derived title is larger in any unit. */
export const LARGEST_TITLE = '字'.repeat(MAX_LENGTH);

/** As much of a message as its title can come from. */
export const openingOf = (text: string): string => text.slice(0, 400);

/** The first line that says something, without its markup. */
export function firstLineOf(opening: string): string {
  const tree = parse(opening, 'off');
  for (const block of descendants(tree.blocks)) {
    const line = plainLinesOf(tree, block).find((each) => /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(each));
    if (line)
      return line
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim()
        .toWellFormed();
  }
  return '';
}

function plainLinesOf(tree: Tree, block: Node): string[] {
  if (block.type === 'code') return codeLinesOf(tree.text, block).map(({ text }) => text);
  if (block.type === 'html')
    return tree
      .source(block)
      .replace(/<[^<>]*>/g, '')
      .split('\n');
  if (!isProse(block)) return [];
  const header = tree.text.slice(block.start, lineEnd(tree.text, block.start)).replaceAll('|', ' ');
  const nodes = block.type === 'table' ? parseInline(header) : tree.inline(block);
  const shown = ({ type, value = '' }: Node) =>
    type === 'break' || /^<br\b/i.test(type === 'html' ? value : '') ? '\n' : type === 'html' ? '' : value;
  return descendants(nodes)
    .map(shown)
    .join('')
    .split(/[\r\n]/);
}

/** At most 20 characters, the message's place among several included. */
export function titleOf(line: string, index: number, count: number): string {
  const place = count > 1 ? ` (${index + 1}/${count})` : '';
  const room = MAX_LENGTH - place.length;
  if (line.length <= room) return line + place;
  const end = startsOf('grapheme', line.slice(0, 2 * MAX_LENGTH)).findLast((start) => start < room);
  return `${line.slice(0, end).trimEnd()}…${place}`;
}
