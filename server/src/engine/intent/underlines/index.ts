// Hyphens that are glued to a paragraph and were meant as a rule. It takes the habits of the whole text to tell.
import type { Intent } from '../../markdown/deviation';
import { nodeOf, type Node } from '../../markdown/node';
import type { ParsedText } from '../../markdown/parsed-text';
import { defineFact, type Segment } from '../../markdown/segment';
import { partitionPoint, shifted } from '../../text/edits';
import { lineStart, skipSpace, skipSpaceBack } from '../../text/lines';
import type { Edit, Range } from '../../types';
import type { Underline } from './underlines';
import { verdictsOf } from './verdicts';

const gluedRule: Intent = { name: 'glued-rule', rule: 'glued-rule', change: 'repair' };

/** The edits, which add the empty line, are relative to the start. */
export type GluedRule = Range & { edits: Edit[]; sure: boolean; why: string; underline: Underline };

export const gluedRules = (parsed: ParsedText): GluedRule[] =>
  parsed.once(gluedRules, () =>
    verdictsOf(parsed).flatMap(({ underline, why }) => {
      const { start, end, nested, asRule } = underline;
      return why === undefined || nested ? [] : { start, end, edits: asRule, sure: true, why, underline };
    }),
  );

/** A segment as it was last read with some of its underlines as rules, and where those end. */
const lastReading = defineFact((): { ends?: string; segment?: Segment } => ({}));

/** The segments of a reply, with a paragraph and a rule for each heading that a glued rule made. */
export function withGluedRules(parsed: ParsedText): readonly Segment[] {
  const { document, env } = parsed;
  const { segments, offsets } = document.layout();
  const found = env.settings.rules['glued-rule'] === 'off' ? [] : gluedRules(parsed);
  if (found.length === 0) return segments;
  const reread = segments.slice();
  for (let next = 0, first; (first = found[next]);) {
    const { start } = first;
    const index = partitionPoint(offsets, (offset) => offset <= start) - 1;
    const [segment, base = 0, limit = Infinity] = [segments[index], offsets[index], offsets[index + 1]];
    const own: GluedRule[] = [];
    for (let each; (each = found[next]) && each.start < limit; next++) {
      if (!segment?.silences.has(gluedRule.rule, { start: each.start - base, end: each.end - base })) own.push(each);
    }
    if (!segment) break;
    const known = document.fact(segment, lastReading, undefined);
    const ends = own.map(({ end }) => end - base).join();
    if (known.ends !== ends)
      Object.assign(known, {
        ends,
        segment: withRules(
          segment,
          own.map((each) => shifted(each, -base)),
        ),
      });
    reread[index] = known.segment ?? segment;
  }
  return reread;
}

function withRules(segment: Segment, rules: GluedRule[]): Segment {
  const { masked } = segment;
  const ends = new Set(rules.map(({ end }) => end));
  const ruleOf = ({ end }: Range): Range => ({ start: skipSpace(masked, lineStart(masked, end)), end });
  const blocks = segment.blocks.flatMap((block): Node | Node[] => {
    const { type, content = block, number } = block;
    if (type !== 'heading' || !ends.has(block.end)) return block;
    const { start, end } = ruleOf(block);
    // A line of "=" is no rule in Markdown.
    return [
      nodeOf('paragraph', content.start, content.end),
      nodeOf(number === 2 ? 'thematicBreak' : 'paragraph', start, end),
    ];
  });
  const deviations = rules.map((rule) => {
    const start = lineStart(masked, rule.end);
    return {
      intent: gluedRule,
      start: skipSpaceBack(masked, start),
      end: start,
      sure: true,
      fix: rule.edits.map((edit) => shifted(edit, rule.start)),
    };
  });
  return segment.reread(blocks, [...segment.deviations, ...deviations]);
}
