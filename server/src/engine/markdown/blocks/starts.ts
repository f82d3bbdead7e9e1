// The blocks that CommonMark and GFM start on a line.
import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import { skipSpace, skipSpaceBack } from '../../text/lines';
import { MAX_NESTING } from '../limits';
import { nodeOf, type Node } from '../node';
import { htmlStartOf } from './html';
import type { Line } from './line';
import type { OpenBlocks } from './open-blocks';
import { startsTable } from './table';

/** After a `container`, the rest of the line may start more. A `leaf` has taken the line. `text` starts nothing. */
export type Started = 'container' | 'leaf' | 'text';

const MAY_START = /[-+*>#`~=_<[|:\d]/;
const ITEM = /^(?:[-+*]|(\d{1,9})[.)])(?![^ \t])/;
const FOOTNOTE = /^\[\^((?:\\[[\]\\]|[^\s[\]]){1,999})\]:/;
const HASHES = /^#{1,6}(?![^ \t])/;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const UNDERLINE = /^(?:=+|-+)[ \t]*$/;
const RULE = /^(?:-[ \t]*-[ \t]*-[- \t]*|\*[ \t]*\*[ \t]*\*[* \t]*|_[ \t]*_[ \t]*_[_ \t]*)$/;
const MAX_PADDING = 4;

export interface ItemMarker {
  /** The bullet, or the `.` or `)` after the number. Items with the same symbol make one list. */
  symbol: string;
  number?: number;
  length: number;
}

export function itemMarkerOf({ rest }: Line): ItemMarker | undefined {
  const [marker, digits] = ITEM.exec(rest) ?? [];
  if (marker === undefined || RULE.test(rest)) return undefined;
  return { symbol: marker.slice(-1), number: digits === undefined ? digits : Number(digits), length: marker.length };
}

export const opensFence = (line: Line): boolean => FENCE.test(line.rest);

export function startBlock(open: OpenBlocks): Started {
  const { line, paragraph } = open;
  if (line.indent >= 4) {
    if (paragraph) return 'text';
    open.openLeaf(nodeOf('code', startOfIndentedCode(open.text, line), line.last));
    return 'leaf';
  }
  if (!MAY_START.test(line.character)) return 'text';
  return startContainer(open) ?? (startsLeaf(open) ? 'leaf' : 'text');
}

/** Where the indentation starts that makes it code. */
function startOfIndentedCode(text: string, { first, indent, start }: Line): number {
  let offset = first;
  for (let columns = 0; columns < indent && offset > start && /[ \t]/.test(text.charAt(offset - 1));) {
    columns += text[--offset] === '\t' ? 4 : 1;
  }
  return offset;
}

function startContainer(open: OpenBlocks): Started | undefined {
  const { line, interrupts } = open;
  const { first, character, column } = line;
  const [footnote, label = ''] = (character === '[' ? FOOTNOTE.exec(line.rest) : null) ?? [];
  const item = character === '>' || footnote ? undefined : itemMarkerOf(line);
  if (character !== '>' && !footnote && !item) return undefined;
  if (
    item &&
    interrupts &&
    (line.last === first + item.length || (item.number !== undefined && !/^1\D/.test(line.rest)))
  )
    return undefined;
  if (line.depth >= MAX_NESTING) {
    open.tooDeep.push({ start: line.start, end: line.end });
    return 'text';
  }

  if (item) openItem(open, item);
  else if (footnote) {
    const more = { children: [], label: normalizeIdentifier(label) };
    open.openContainer(nodeOf('footnoteDefinition', first, first + footnote.length, more), 4, column);
    line.take(footnote.length);
    line.takeColumns(Infinity);
  } else {
    open.openContainer(nodeOf('blockquote', first, first + 1, { children: [] }), 0, column);
    line.take(1);
    line.takeColumns(1);
  }
  return 'container';
}

export function openItem(open: OpenBlocks, { symbol, number, length }: ItemMarker): void {
  const { line } = open;
  const { first, indent, column } = line;
  line.take(length);
  // Further in than this, the text is indented code.
  const padding = line.isBlank || line.indent > MAX_PADDING ? 1 : line.indent;
  line.takeColumns(padding);
  const item = nodeOf('listItem', first, first + length, { children: [], value: symbol, number });
  open.openContainer(item, indent + length + padding, column);
}

function startsLeaf(open: OpenBlocks): boolean {
  const { line, text } = open;
  const { first, last, rest, character } = line;
  switch (character) {
    case '#': {
      const hashes = HASHES.exec(rest)?.[0];
      if (hashes) open.add(heading(text, first, last, hashes.length));
      return hashes !== undefined;
    }
    case '`':
    case '~': {
      const fence = FENCE.exec(rest)?.[0];
      if (fence) open.openLeaf(nodeOf('code', first, last));
      open.fence = fence ?? open.fence;
      return fence !== undefined;
    }
    case '<': {
      const html = htmlStartOf(rest, open.paragraph !== undefined && !open.isLazy);
      if (!html) return false;
      open.openLeaf(nodeOf('html', first, last));
      open.htmlEnd = html.end;
      if (html.end?.test(rest)) open.close(line.depth);
      return true;
    }
    default:
      if (UNDERLINE.test(rest) && underlines(open)) return true;
      if (!RULE.test(rest)) return startsTable(open);
      open.add(nodeOf('thematicBreak', first, last));
      return true;
  }
}

function heading(text: string, start: number, end: number, number: number): Node {
  const from = skipSpace(text, start + number, end);
  let to = end;
  while (to > from && text[to - 1] === '#') to--;
  const content = {
    start: from,
    end: to === from || /[ \t]/.test(text.charAt(to - 1)) ? skipSpaceBack(text, to, from) : end,
  };
  return nodeOf('heading', start, end, { number, content });
}

/** Makes a heading of the open paragraph. */
function underlines(open: OpenBlocks): boolean {
  const { paragraph, line } = open;
  if (!paragraph || open.isLazy) return false;
  open.takeDefinitions(paragraph);
  if (!open.leaf) return false;
  paragraph.content = { start: paragraph.start, end: paragraph.end };
  paragraph.type = 'heading';
  paragraph.number = line.character === '=' ? 1 : 2;
  paragraph.end = line.last;
  open.leaf = undefined;
  return true;
}
