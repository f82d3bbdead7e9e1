// The Markdown in an MDX file, as plain Markdown that means the same.
import { byPosition, linesOf, partitionPoint, removal, replacement, Revision } from '../../engine/service';
import type { Edit, Line, Range } from '../../engine/service';
import { mdxParts, type MdxPart } from './syntax';

/** An HTML comment is a syntax error in MDX. */
const IGNORE_COMMENT = /^\{\s*\/\*\s*(chatmd-[\w\s,-]+)\*\/\s*\}$/;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;

export interface MdxMarkdown {
  /** From the file to its Markdown. */
  revision: Revision;
  /** The imports, exports, tags and expressions, in order. */
  scripts: Range[];
}

/** `bodyStart` is where the front matter ends. */
export function markdownOf(text: string, bodyStart: number): MdxMarkdown {
  const parts = mdxParts(text, bodyStart);
  const scripts = parts.filter(({ type }) => type !== 'code');
  const stretches = stretchesOf(text, scripts);
  const masks = stretches.map((run) => replacement(run, standIn(text, run)));
  return { revision: new Revision(text, [...masks, ...outdents(text, parts, stretches)].sort(byPosition)), scripts };
}

interface Stretch extends Range {
  /** It has its lines to itself, and so parts the blocks above and below it. */
  isBlock: boolean;
}

/** Joins the parts that stand side by side on a line. A block takes in the spaces around it. */
function stretchesOf(text: string, scripts: MdxPart[]): Stretch[] {
  const joined: Range[] = [];
  for (const { start, end } of scripts) {
    const last = joined.at(-1);
    if (last && /^[ \t]*$/.test(text.slice(last.end, start))) last.end = end;
    else joined.push({ start, end });
  }
  const isSpace = (at: number) => /[ \t]/.test(text.charAt(at));
  const isEdge = (at: number) => /^[\r\n\uFEFF]?$/.test(text.charAt(at));
  return joined.map((run) => {
    let { start, end } = run;
    while (isSpace(start - 1)) start--;
    while (isSpace(end)) end++;
    return isEdge(start - 1) && isEdge(end) ? { start, end, isBlock: true } : { ...run, isBlock: false };
  });
}

/** Inside a line it is a symbol, since emphasis takes "<", ">" and braces for punctuation. */
function standIn(text: string, { start, end, isBlock }: Stretch): string {
  const directive = IGNORE_COMMENT.exec(text.slice(start, end).trim())?.[1];
  if (directive) return `<!-- ${directive.trim()} -->`;
  return isBlock ? '' : '%';
}

/** MDX has no indented code, so people indent what a tag holds. Only an indent within a list or code means anything. */
function outdents(text: string, parts: MdxPart[], stretches: Stretch[]): Edit[] {
  const edits: Edit[] = [];
  const holding = <T extends Range>(ranges: T[], { start }: Line) => {
    const range = ranges[partitionPoint(ranges, ({ end }) => end <= start)];
    return range && range.start <= start ? range : undefined;
  };
  let margin = 0;
  let isInList = false;
  let fenceIndent = 0;
  for (const line of linesOf(text)) {
    const run = holding(stretches, line);
    if (run?.isBlock) isInList = false;
    const indent = line.text.search(/[^ \t]/);
    if (run?.isBlock || (run && run.start < line.start) || indent < 0) continue;
    const code = holding(parts, line);
    let excess = 0;
    if (code?.type !== 'code' || code.start === line.start) {
      if (!isInList || indent <= margin) [margin, isInList] = [indent, LIST_ITEM.test(line.text)];
      fenceIndent = line.text.search(/[`~]/);
    } else if (code.end === line.start + line.text.length) {
      // A closing fence may have any indent.
      excess = Math.max(0, indent - fenceIndent);
    }
    const width = Math.min(indent, margin + excess);
    if (width > 0) edits.push(removal({ start: line.start, end: line.start + width }));
  }
  return edits;
}
