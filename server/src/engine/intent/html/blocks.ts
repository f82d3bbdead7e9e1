// An HTML block that only formats its text, as the blocks that Markdown has for it.
import type { Line } from '../../markdown/blocks/line';
import { htmlStartOf } from '../../markdown/blocks/html';
import type { BlockIntent, BlockReader } from '../../markdown/blocks/reader';
import { parseInline } from '../../markdown/inline';
import { descendants, nodeOf, type Node } from '../../markdown/node';
import { shifted } from '../../text/edits';
import { skipSpace, skipSpaceBack } from '../../text/lines';
import type { Range } from '../../types';
import { codeIn, elementsOf, firstNumberOf, formats, hasOwnNumbering, isInline, tagOf } from './elements';
import { tableOf } from './tables';

/** The tags that a delivery reads later on. A chat folds nothing, so what `<details>` holds stands open. */
const OF_A_MESSAGE = /^(?:font|br|at|details|hr|img)$/;
const MAX_LINES = 20_000;

/** The blocks of a range that holds `nodes`, or nothing if some of it would be lost. */
function blocksIn(text: string, { start, end }: Range, nodes: readonly Node[]): Node[] | undefined {
  const blocks: Node[] = [];
  const addText = (to: number) => {
    const from = skipSpace(text, start, to);
    if (from < to) blocks.push(nodeOf('paragraph', from, skipSpaceBack(text, to, from), { guessed: true }));
  };
  for (const node of nodes) {
    const name = tagOf(text, node)?.name;
    if (node.type === 'element' ? isInline(node) : name !== 'details' && name !== 'hr') continue;
    const own =
      node.type === 'element'
        ? blocksOf(text, node)
        : name === 'hr'
          ? [{ ...node, type: 'thematicBreak' as const, guessed: true }]
          : [];
    if (!own) return undefined;
    addText(node.start);
    for (const block of own) blocks.push(block);
    start = node.end;
  }
  addText(end);
  return blocks;
}

function blocksOf(text: string, element: Node): Node[] | undefined {
  const { label: name = '', start, end, content = element, children } = element;
  const inner = {
    start: skipSpace(text, content.start, content.end),
    end: skipSpaceBack(text, content.end, content.start),
  };
  if (name === 'table') return tableOf(text, element);
  if (name === 'ul' || name === 'ol') return listOf(text, element);
  if (name === 'pre') return [nodeOf('code', start, end, { value: codeIn(text, element), guessed: true })];
  // Its tags are read as bold.
  if (name === 'summary') return [nodeOf('paragraph', start, end, { guessed: true })];
  if (/^h\d$/.test(name))
    return inner.start < inner.end
      ? [nodeOf('heading', start, end, { number: Number(name[1]), content: inner, guessed: true })]
      : [];
  const blocks = name === 'p' || name === 'blockquote' ? blocksIn(text, content, children) : undefined;
  return blocks && name === 'blockquote'
    ? [nodeOf('blockquote', start, end, { children: blocks, guessed: true })]
    : blocks;
}

function listOf(text: string, list: Node): Node[] | undefined {
  let number = firstNumberOf(text, list);
  const value = number === undefined ? '-' : '.';
  const items: Node[] = [];
  let reached = list.content?.start ?? 0;
  for (const child of list.children) {
    const { label, start, end, content = child } = child;
    const children =
      label === 'li'
        ? blocksIn(text, content, child.children)
        : /^[uo]l$/.test(label ?? '')
          ? listOf(text, child)
          : undefined;
    const above = items.at(-1);
    if (!children || skipSpace(text, reached) < start || (label !== 'li' && !above)) return undefined;
    // A list directly in a list belongs to the item above.
    if (label !== 'li' && above) Object.assign(above, { end, children: [...above.children, ...children] });
    else
      items.push(
        nodeOf('listItem', start, end, {
          children,
          value,
          number: number === undefined ? number : number++,
          guessed: true,
        }),
      );
    reached = end;
  }
  const isWhole =
    items.length > 0 && skipSpace(text, reached) >= (list.content?.end ?? 0) && !hasOwnNumbering(text, list);
  return isWhole ? [nodeOf('list', list.start, list.end, { children: items, value, guessed: true })] : undefined;
}

/** The last line of the block. That of a list, a table or code is the one that closes it, whatever stands between. */
function lastLineOf(reader: BlockReader, name: string): Line {
  const closer = /^(?:table|[uo]l|pre|blockquote)$/.test(name) ? `</${name}>` : undefined;
  const closes = ({ rest }: Line) => closer === undefined || rest.toLowerCase().includes(closer);
  let [last, isClosed] = [reader.line, closes(reader.line)];
  let beforeGap: Line | undefined;
  for (let count = 0, next; reader.holds((next = reader.peek(last))) && count < MAX_LINES; count++, last = next) {
    if (next.isBlank && isClosed) break;
    if (next.isBlank) beforeGap ??= last;
    // Markdown goes on here, or another block starts, so this one is never closed.
    else if (beforeGap && name !== 'pre' && !isClosed && next.indent === 0 && next.character !== '<') break;
    isClosed ||= closes(next);
  }
  return isClosed ? last : (beforeGap ?? last);
}

const moved = (node: Node, by: number): Node => ({
  ...shifted(node, by),
  content: node.content && shifted(node.content, by),
  children: node.children.map((child) => moved(child, by)),
});

export const formattingBlock: BlockIntent = {
  name: 'formatting-block',
  change: 'html',
  start(reader) {
    const { line } = reader;
    const name = line.character === '<' ? (/^<\/?([a-z][a-z\d]*)/i.exec(line.rest)?.[1]?.toLowerCase() ?? '') : '';
    if (line.indent >= 4 || !(formats(name) || OF_A_MESSAGE.test(name))) return undefined;
    // A line that starts with emphasis or a link is prose, and no program.
    if (!htmlStartOf(line.rest, reader.paragraph !== undefined))
      return /\s(?:class|id)=/.test(line.rest) ? undefined : 'markdown';
    const last = lastLineOf(reader, name);
    const text = reader.text.slice(line.first, last.last);
    const nodes = parseInline(text);
    // A page that has no fence is to be shown, not obeyed.
    const isPage = descendants(nodes).some((node) => {
      const own = tagOf(text, node)?.name;
      return (
        own !== undefined &&
        (!(formats(own) || OF_A_MESSAGE.test(own) || name === 'pre') ||
          (/\s(?:class|id|on\w+)=/.test(text.slice(node.start, node.end)) && name !== 'pre'))
      );
    });
    const elements = isPage || (reader.isInQuote && last !== line) ? undefined : elementsOf(text, nodes);
    const blocks =
      elements &&
      (elements.some(({ type }) => type === 'element') || /^(?:details|hr)$/.test(name)) &&
      blocksIn(text, { start: 0, end: text.length }, elements);
    if (!blocks) return undefined;
    reader.deviate(formattingBlock, { start: line.first, end: last.last });
    reader.close(line.depth);
    for (const block of blocks) reader.add(moved(block, line.first));
    reader.line = last;
    return 'leaf';
  },
};
