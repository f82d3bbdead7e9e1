import { codeLinesOf, fencesIn, MAY_HOLD_FENCE, type Fence } from '../markdown/code';
import { marginAt } from '../markdown/containers';
import type { Node } from '../markdown/node';
import type { ParsedText } from '../markdown/parsed-text';
import { perSegment } from '../markdown/per-segment';
import type { Segment } from '../markdown/segment';
import { byPosition, insertion, partitionPoint, replacement } from '../text/edits';
import { lineAt, lineEndingAt, nextLineStart, type Line } from '../text/lines';
import type { Range } from '../types';
import { repairOf, type Repair } from './repair';
import { stuckOpeners } from './stuck-openers';
import { wrapperOf } from './wrapper';

/** A language and perhaps attributes, as opposed to the start of a sentence. */
const INFO_STRING = /^\s*(?:[a-z][\w+#.:/-]*|[A-Z][\w+#-]*)?(?:\s*\{.*\}|\s+[\w-]+=.*|\s+\S*[./]\w+)?\s*$/;

/** A run of fence characters inside a code block, with what stands beside it on its line. */
interface InnerFence extends Range {
  line: Line;
  before: string;
  after: string;
}

function runsIn({ masked }: Segment, block: Node, { run, opening, closing }: Fence): InnerFence[] {
  const inner = masked.indexOf(run, opening.end);
  if (inner < 0 || inner >= (closing?.start ?? block.end)) return [];
  const pattern = new RegExp(`${run}+`, 'g');
  return codeLinesOf(masked, block).flatMap((line) => {
    const [match, another] = line.text.matchAll(pattern);
    if (!match || another) return [];
    const end = match.index + match[0].length;
    const [before, after] = [line.text.slice(0, match.index).trim(), line.text.slice(end)];
    return { start: line.start + match.index, end: line.start + end, line, before, after };
  });
}

const isOpener = ({ before, after }: InnerFence): boolean => before === '' && INFO_STRING.test(after);

/** Not a fence that the code only mentions, as in a string or the middle of a sentence. */
function isStuckCloser({ before, after }: InnerFence): boolean {
  if (before === '') return !INFO_STRING.test(after) && !/^\s*["'),;]/.test(after);
  return after.trim() === '' && !/(?:^|[\s(=,])["']$/.test(before);
}

/** Reads the block as its author meant it, with each stuck closer closing and each opener after one opening. */
function stuckClosers(runs: InnerFence[]): { closers: InnerFence[]; swallowsOpener: boolean } {
  const closers: InnerFence[] = [];
  let inCode = true;
  let swallowsOpener = false;
  for (const run of runs) {
    if (inCode && isStuckCloser(run)) {
      closers.push(run);
      inCode = false;
    } else if (!inCode && isOpener(run)) {
      inCode = swallowsOpener = true;
    }
  }
  return { closers, swallowsOpener };
}

function onOwnLine({ text }: Segment, block: Node, run: InnerFence): Repair {
  const newLine = lineEndingAt(text, run.start) + marginAt(text, block.start);
  const gap = { start: run.end, end: run.end + run.after.search(/\S|$/) };
  return repairOf(run, [run.before === '' ? replacement(gap, newLine) : insertion(run.start, newLine)]);
}

const candidates = perSegment(MAY_HOLD_FENCE, (segment) =>
  fencesIn(segment.masked, segment.blocks).flatMap(({ block, fence }) => {
    const { closers, swallowsOpener } = stuckClosers(runsIn(segment, block, fence));
    return closers.map((run) => ({ ...onOwnLine(segment, block, run), certain: swallowsOpener || !fence.closing }));
  }),
);

const laterFences = perSegment(MAY_HOLD_FENCE, (segment) =>
  fencesIn(segment.masked, segment.blocks).map(({ block, fence }) => ({
    start: block.start,
    end: block.end,
    bare: fence.info === '',
    closed: !!fence.closing,
    startsEmpty: /^[ \t>]*$/.test(lineAt(segment.text, nextLineStart(segment.text, block.start)).text),
  })),
);

/** Whether the block at `offset` took a bare opener for its closer, which turns all later fences inside out. */
function swallowsBareOpener(parsed: ParsedText, offset: number): boolean {
  const later = laterFences(parsed).filter(({ start }) => start > offset);
  return later.at(-1)?.closed === false && later.every(({ bare }) => bare);
}

function gluedClosers(parsed: ParsedText): Repair[] {
  const found = candidates(parsed);
  // Only the last doubtful one can be the cause of a fence left open at the end.
  const doubtful = found.findLast(({ certain }) => !certain);
  return found.filter((each) => each.certain || (each === doubtful && swallowsBareOpener(parsed, each.start)));
}

function gluedOpeners(parsed: ParsedText): Repair[] {
  const found = stuckOpeners(parsed);
  if (found.every(({ certain }) => certain)) return found;
  const fences = laterFences(parsed);
  return found.filter(({ certain, start }, index) => {
    const next = fences[partitionPoint(fences, (fence) => fence.start < start)];
    const isOwn = next !== undefined && next.start < (found[index + 1]?.start ?? Infinity);
    // A closer that is read as an opener has no language, and an empty line or no closer after it.
    return certain || (isOwn && next.bare && (next.startsEmpty || !next.closed));
  });
}

/** Fences that share their line with code or prose. */
export function gluedFences(parsed: ParsedText): (Repair & { opens?: boolean })[] {
  return parsed.once(gluedFences, () => {
    const found = [...gluedOpeners(parsed).map((each) => ({ ...each, opens: true })), ...gluedClosers(parsed)].sort(
      byPosition,
    );
    return found.length === 0 || wrapperOf(parsed)?.innerRun !== undefined ? [] : found;
  });
}
