// Near misses of a marker, which would reach the reader.
import { kindOfLine } from '../intent/programs/code-lines';
import { matchRanges } from '../markdown/markers';
import type { ParsedText } from '../markdown/parsed-text';
import { perSegment } from '../markdown/per-segment';
import { replacement } from '../text/edits';
import { repairOf, type Repair } from './repair';

const AT_A_STOP = /(?:^|[.!?。！？~～…\p{Extended_Pictographic}])[\s*]*$/u;
/** As in `status.code[msg]` and `create(\[msg])`. */
const OF_A_SIGNATURE = /(?:\w\.\w+|[(\\])$/;
/** How far the line is looked at, to tell `items[msg]` in code from a marker. */
const CONTEXT = 120;

/** In mid-sentence, `[msg]` may be a placeholder. And `[MS` may be anything. */
function isSurelyMeant(marker: string, typo: string, before: string): boolean {
  const wordOf = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');
  return wordOf(typo) === wordOf(marker) || (wordOf(typo).length === wordOf(marker).length && AT_A_STOP.test(before));
}

const typos = perSegment(
  ({ anyNearMiss }) => anyNearMiss,
  (segment, { settings, nearMisses }) =>
    nearMisses.flatMap(({ marker, pattern }) =>
      Array.from(matchRanges(segment.masked, pattern)).flatMap((range) => {
        const typo = segment.source(range);
        const line = /[^\r\n]*$/.exec(segment.masked.slice(Math.max(0, range.start - CONTEXT), range.end))?.[0] ?? '';
        const before = line.slice(0, -typo.length);
        const isSubscript = /\w$/.test(before) && kindOfLine(line) === 'code';
        const isParameter = /^\[[a-z]+\]$/.test(typo) && OF_A_SIGNATURE.test(before);
        const isQuoted = segment
          .pathTo(range.start)
          .some(({ type }) => /^(?:code|inlineCode|formula|link|image|definition)$/.test(type));
        if (typo === marker || isQuoted || isSubscript || isParameter) return [];
        const isSure = settings.chunking.mode !== 'literal' && isSurelyMeant(marker, typo, before);
        return repairOf(range, [replacement(range, marker)], isSure);
      }),
    ),
);

export const markerTypos = (parsed: ParsedText): Repair[] => (parsed.env.nearMisses.length > 0 ? typos(parsed) : []);
