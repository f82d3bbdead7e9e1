// The headings that hyphens make of the text above them, and the two ways to say which was meant.
import { marginAt } from '../../markdown/containers';
import { MAX_YAML_LENGTH } from '../../markdown/front-matter';
import { descendants, type Node } from '../../markdown/node';
import type { Environment, ParsedText } from '../../markdown/parsed-text';
import { perSegment } from '../../markdown/per-segment';
import type { Segment } from '../../markdown/segment';
import { isBlockTagLine } from '../../markdown/tags';
import { insertion, removal, replacement, shifted } from '../../text/edits';
import { lineAt, lineEndingAt, linesOf, lineStart, skipSpaceBack, type Line } from '../../text/lines';
import type { Edit, Range } from '../../types';
import { looksLikeCode } from '../programs/code-lines';
import { displacedFrontMatterOf } from './front-matter-below';
import { wordingOf, type Wording } from './wording';

/** A heading underlined with three or more hyphens. The range runs from the last line of its text to their end. */
export interface Underline extends Range {
  /** How far before the range the heading starts. */
  lead: number;
  nested: boolean;
  hyphens: number;
  /** Whether they are `=` instead. */
  isDouble: boolean;
  wording: Wording;
  /** Both are relative to the start of the range. */
  asRule: Edit[];
  asHeading: Edit[];
}

const PROMPTY_ROLE = /^(?:system|user|assistant|developer|function):$/i;

/** Under two lines with figures, as in a sum, or under a title that has the same line above it, `===` is a drawn line. */
const isDrawnUnder = (lines: Line[]): boolean =>
  lines.length > 1 && (/^={3,}$/.test(lines[0]?.text ?? '') || lines.slice(-2).every(({ text }) => /\d/.test(text)));

const candidates = perSegment(/---|===/, (segment, env): Underline[] => {
  return descendants(segment.blocks).flatMap((heading) => {
    if (heading.type !== 'heading' || !segment.isUnderlined(heading)) return [];
    const isDouble = heading.number === 1;
    const hyphens = heading.end - segment.masked.indexOf(isDouble ? '=' : '-', lineStart(segment.masked, heading.end));
    const lines = proseLines(segment, heading, env);
    if (isDouble && !isDrawnUnder(lines)) return [];
    const texts = lines.map((line) => line.text);
    const start = lines.at(-1)?.start;
    if (hyphens < 3 || start === undefined || looksLikeCode(texts.join('\n'))) return [];
    return {
      start,
      end: heading.end,
      lead: start - heading.start,
      nested: !segment.blocks.includes(heading),
      hyphens,
      isDouble,
      wording: wordingOf(texts, hyphens, env),
      asRule: [shifted(emptyLineAbove(segment, heading), -start)],
      asHeading: withHashes(segment, heading, lines).map((edit) => shifted(edit, -start)),
    };
  });
});

/** Hyphens that open or close front matter, or stand inside it, are no underline. */
export function underlinesOf(parsed: ParsedText): Underline[] {
  const found = candidates(parsed);
  if (found.length === 0) return found;
  const { text, frontMatter, document } = parsed;
  // A reply may open with a card between two rules, whose labels are no keys.
  const isCard =
    document.grammar.isReply && !/^[a-z][\w-]*:/m.test(text.slice(0, Math.min(frontMatter?.end ?? 0, MAX_YAML_LENGTH)));
  const start = isCard ? 0 : (frontMatter?.end ?? 0);
  const delimiterEnds = new Set(displacedFrontMatterOf(parsed).flatMap(({ openerEnd, end }) => [openerEnd, end]));
  return found.filter(({ end }) => end > start && !delimiterEnds.has(end));
}

/** The heading's lines, trimmed, after any that only steer a template or that start a role in a Prompty file. */
function proseLines(segment: Segment, heading: Node, { settings: { tags } }: Environment): Line[] {
  const { masked } = segment;
  const lines = linesOf(masked, heading.content).map((line) => {
    const start = line.start + line.text.search(/[^ \t>]|$/);
    const end = skipSpaceBack(masked, line.end, start);
    return { start, end, text: masked.slice(start, end) };
  });
  const steers = (line: Line) =>
    isBlockTagLine(segment.source(line), tags) || (tags === 'multiline' && PROMPTY_ROLE.test(line.text));
  return lines.slice(lines.findLastIndex(steers) + 1);
}

function emptyLineAbove({ text }: Segment, heading: Node): Edit {
  return insertion(
    lineStart(text, heading.end),
    marginAt(text, heading.start).trimEnd() + lineEndingAt(text, heading.end),
  );
}

function withHashes({ text }: Segment, heading: Node, lines: Line[]): Edit[] {
  const joins = lines
    .slice(1)
    .map((line, index) => replacement({ start: lines[index]?.end ?? 0, end: line.start }, ' '));
  const underlineEnd = lineAt(text, heading.end).end;
  return [
    insertion(lines[0]?.start ?? heading.start, '## '),
    ...joins,
    removal({ start: lines.at(-1)?.end ?? underlineEnd, end: underlineEnd }),
  ];
}
