// A `markdown` fence that a code block inside it closes early.
import { fenceOf, type Fence } from '../markdown/code';
import type { ParsedText } from '../markdown/parsed-text';
import { perSegment } from '../markdown/per-segment';
import { replacement } from '../text/edits';
import { lineAt, lineEndingAt, nextLineStart, type Line } from '../text/lines';
import { repairOf, type Repair } from './repair';
import { FENCE_LINE, isCloser, isMarkdownFence, wrapperOf } from './wrapper';

/** Those whose closer is that of a block which opens inside them with a language. */
const closedEarly = perSegment(/^ {0,3}(?:`{3,}|~{3,})[ \t]*(?:markdown|md)\b/im, ({ masked, blocks }) =>
  blocks.flatMap((block) => {
    const fence: Fence | undefined = fenceOf(masked, block);
    if (!fence?.closing || !isMarkdownFence(fence.opening.text)) return [];
    const inner = new RegExp(String.raw`^ {0,3}${fence.run}${fence.run.charAt(0)}* ?[a-z]`, 'im');
    return inner.test(masked.slice(fence.opening.end, fence.closing.start)) ? { ...fence.opening, run: fence.run } : [];
  }),
);

/** How far its true closer may be. */
const MAX_LINES = 2000;

/** The first closer that no fence inside has opened, and the longest run on the way. */
function meantCloser(text: string, opening: Line, run: string): { closing: Line; longest: string } | undefined {
  let [isInner, longest] = [false, run];
  for (let at = nextLineStart(text, opening.end), count = 0; at < text.length && count < MAX_LINES; count++) {
    const line = lineAt(text, at);
    at = nextLineStart(text, at);
    const [, inner = '', info] = FENCE_LINE.exec(line.text) ?? [];
    if (!isCloser(inner, run)) continue;
    if (!isInner && !info) return { closing: line, longest };
    // Another such fence shows that this one had ended.
    if (!isInner && isMarkdownFence(line.text.trim())) break;
    isInner = Boolean(info);
    if (inner.length > longest.length) longest = inner;
  }
  return undefined;
}

export function nestedFences(parsed: ParsedText): Repair[] {
  const { text } = parsed.document;
  const lengthened = (opening: Line, run: string, longer: string, closing: Line, lead = '') =>
    repairOf(opening, [
      replacement({ start: opening.start, end: opening.start + run.length }, longer),
      replacement(closing, lead + longer),
    ]);
  const wrapper = wrapperOf(parsed);
  if (wrapper) {
    const { opening, closing, isGlued, run, innerRun } = wrapper;
    const lead = isGlued ? lineEndingAt(text, closing.start) : '';
    return innerRun === undefined ? [] : [lengthened(opening, run, innerRun + run.charAt(0), closing, lead)];
  }
  let reached = 0;
  return closedEarly(parsed).flatMap(({ run, ...opening }) => {
    const meant = opening.start >= reached ? meantCloser(text, opening, run) : undefined;
    // Past this one, prose and code have swapped places, and would be judged wrongly.
    reached = meant ? Infinity : reached;
    return meant ? lengthened(opening, run, meant.longest + run.charAt(0), meant.closing) : [];
  });
}
