// An opening fence at the end of a line of text opens nothing, and its closer then opens a block.
import { marginAt } from '../markdown/containers';
import { perSegment } from '../markdown/per-segment';
import { replacement } from '../text/edits';
import { isBlank, lineAt, lineEndingAt, linesOf, nextLineStart, skipSpaceBack } from '../text/lines';
import { repairOf } from './repair';

/** Text with no fence of its own, a fence, and perhaps a language. */
const TEXT_THEN_FENCE = /^((?:[^`]|`{1,2}(?!`))*?[^`\\"'“‘(（])(`{3,})([a-z][\w+#-]*)?[ \t]*$/i;
const INTRODUCES = /[:：。.!！][*_]*$/;
/** Enough for a sentence that introduces code. */
const LONGEST_LINE = 2000;

/** `certain`: whether the line alone shows it. The others need a closer that has lost its opener. */
export const stuckOpeners = perSegment(/\S ?```/, (segment) =>
  segment.prose(/```/).flatMap((block) => {
    if (block.type === 'tableCell') return [];
    const { text, masked } = segment;
    const extent = segment.extent.text;
    for (const line of linesOf(masked, block)) {
      if (line.text.length > LONGEST_LINE || line.text.endsWith('  ')) continue;
      const [, before = '', run = '', language] = TEXT_THEN_FENCE.exec(line.text) ?? [];
      if (!/[\p{L}\p{N}]/u.test(before) || (before.match(/`+/g)?.length ?? 0) % 2 === 1) continue;
      const start = line.start + before.length;
      const code = lineAt(extent, nextLineStart(extent, start));
      const certain = language !== undefined && INTRODUCES.test(before.trimEnd().slice(-5));
      const isSpan = segment.pathTo(start).at(-1)?.type === 'inlineCode';
      if (code.start <= start || isBlank(code.text) || (isSpan && !certain)) continue;

      const margin = marginAt(text, block.start);
      const newLine = lineEndingAt(extent, start) + (code.text.startsWith(margin) ? margin : '');
      const edit = replacement({ start: skipSpaceBack(text, start), end: start }, newLine);
      // The lines below are code.
      return { ...repairOf({ start, end: start + run.length }, [edit]), certain };
    }
    return [];
  }),
);
