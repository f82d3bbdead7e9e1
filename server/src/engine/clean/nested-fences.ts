// A `markdown` fence that a code block inside it closes early.
import { codeLinesOf, fencesIn } from '../markdown/code';
import { marginAt } from '../markdown/containers';
import type { ParsedText } from '../markdown/parsed-text';
import { perSegment } from '../markdown/per-segment';
import { replacement } from '../text/edits';
import { isBlank, lineAt, lineEndingAt, nextLineStart, type Line } from '../text/lines';
import { repairOf, type Repair } from './repair';
import { FENCE_LINE, isCloser, wrapperOf } from './wrapper';

const OF_MARKDOWN = /^(?:markdown|mdx?)(?![\w-])/i;

/** Those whose closer is that of a block which opens inside them with a language. */
const closedEarly = perSegment(/(?:```|~~~)[ \t]*(?:markdown|md)/i, ({ masked, blocks }) =>
  fencesIn(masked, blocks).flatMap(({ block, fence: { run, info, opening, closing } }) => {
    if (!closing || !OF_MARKDOWN.test(info)) return [];
    const inner = new RegExp(String.raw`^ {0,3}${run}${run.charAt(0)}* ?[a-z]`, 'i');
    const margin = marginAt(masked, block.start);
    return codeLinesOf(masked, block).some(({ text }) => inner.test(text)) ? { ...opening, run, margin } : [];
  }),
);

/** How far its true closer may be. */
const MAX_LINES = 2000;

/** The later lines of its container that have a run as long as the opening one's. Each starts at that run. */
function* fenceLinesAfter(text: string, opening: Line, run: string, margin: string) {
  for (let at = nextLineStart(text, opening.end), count = 0; at < text.length && count < MAX_LINES; count++) {
    const line = lineAt(text, at);
    at = nextLineStart(text, at);
    if (!isBlank(line.text) && !line.text.startsWith(margin) && line.text.trim() !== margin.trim()) return;
    const [, inner = '', info = ''] = FENCE_LINE.exec(line.text.slice(margin.length)) ?? [];
    if (isCloser(inner, run)) yield { ...line, start: line.start + line.text.indexOf(inner), run: inner, info };
  }
}

/** The first closer that no fence inside has opened, and the longest run on the way. */
function meantCloser(
  text: string,
  opening: Line,
  run: string,
  margin: string,
): { closing: Line; longest: string } | undefined {
  let [isInner, longest, bareAfter] = [false, run, 0];
  let closing: Line | undefined;
  for (const line of fenceLinesAfter(text, opening, run, margin)) {
    if (closing && line.info) break;
    if (closing) bareAfter++;
    else if (!isInner && !line.info) closing = line;
    // Another such fence shows that this one had ended.
    else if (!isInner && OF_MARKDOWN.test(line.info)) break;
    else {
      isInner = line.info !== '';
      if (line.run.length > longest.length) longest = line.run;
    }
  }
  // If one is left over, the closer was forgotten, and this line opens a block without a language.
  return closing && bareAfter % 2 === 0 ? { closing, longest } : undefined;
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
  return closedEarly(parsed).flatMap(({ run, margin, ...opening }) => {
    const meant = opening.start >= reached ? meantCloser(text, opening, run, margin) : undefined;
    // Past this one, prose and code have swapped places, and would be judged wrongly.
    reached = meant ? Infinity : reached;
    return meant ? lengthened(opening, run, meant.longest + run.charAt(0), meant.closing) : [];
  });
}
