import type { Range } from '../../types';
import { isIndented, type SortedLine } from './sorted-lines';

const BLOCK_QUOTES = /"""|'''|\/\*|\*\//g;
/** Bounds the search from a frame that nothing closes. */
const MAX_LINES = 5000;

/** A program between two frames: mostly code, though its comments and strings may read as prose. */
export function framedAt(lines: SortedLine[], start: number): Range | undefined {
  const opening = lines[start];
  if (opening?.kind !== 'frame') return undefined;
  const count = { code: 0, comment: 0, neutral: 0, prose: 0 };
  let quoted = false;
  for (let index = start + 1; ; index++) {
    const line = lines[index];
    if (!line || line.kind === 'wall' || index - start > MAX_LINES) return undefined;
    if (line.kind === 'blank' || (line.kind === 'frame' && (quoted || line.text.trim()[0] !== opening.text.trim()[0])))
      continue;
    if (line.kind === 'frame' && (isBanner(lines, index) || isBanner(lines, index - 2))) continue;
    if (line.kind === 'frame') {
      const total = count.code + count.comment + count.neutral + count.prose;
      const isProgram = count.code > 0 && count.code >= 4 * count.prose && 5 * (count.code + count.comment) >= total;
      return isProgram && !endsInProse(lines, index) ? { start, end: index + 1 } : undefined;
    }
    const kind = line.kind === 'prose' && (quoted || isIndented(line)) ? 'neutral' : line.kind;
    // A section that opens with a sentence or a numbered title is no program, whatever follows.
    const isFirst = count.code + count.comment + count.neutral === 0;
    if (isFirst && (kind === 'prose' || /^\d+[.)] /.test(line.text))) return undefined;
    count[kind]++;
    for (const [mark] of line.text.matchAll(BLOCK_QUOTES))
      quoted = mark.includes('*') ? mark === '/*' && /^\s*\/\*/.test(line.text) : !quoted;
  }
}

/** In SQL and Lua a line of hyphens is a comment, and two of them set off a title. */
const isBanner = (lines: SortedLine[], top: number): boolean =>
  lines[top]?.kind === 'frame' && lines[top + 1]?.kind === 'comment' && lines[top + 2]?.kind === 'frame';

function endsInProse(lines: SortedLine[], closing: number): boolean {
  const last = lines[lines[closing - 1]?.kind === 'blank' ? closing - 2 : closing - 1];
  return last?.kind === 'prose' && !isIndented(last);
}
