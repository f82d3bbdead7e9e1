// What more text may yet show to be private. Neither a draft nor an early message shows any of it.
import type { Cleaned } from '../clean';
import { leaksIn } from '../clean/leaks';
import { lastBlockOf } from '../markdown/node';
import type { ParsedText } from '../markdown/parsed-text';
import { skipSpace } from '../text/lines';

/** The start of a terminal's tool call or status, on the lines that the text ends with. */
const CHROME =
  /(?<![^\r\n])(?:[⏺●]\uFE0F? ?(?:[\w:.-]+ ?){0,4}(?:\([^\r\n]*(?:\r?\n {4}.*)*)?|[ \t]*[⎿✻✽✶✳✢✺∗∴⏵⏸].*)\s*$/;
const REACH = 2000;

function inText(parsed: ParsedText, hasAnswer: boolean): number {
  const { text, document, frontMatter, env } = parsed;
  if (env.settings.frontMatter && frontMatter?.closed === false) return skipSpace(text, document.start);
  const { segment, base } = document.segmentAt(text.length);
  const block = segment && !segment.marker ? lastBlockOf(segment.blocks) : undefined;
  const comment = block && block.type !== 'code' ? (segment?.text.lastIndexOf('<!--') ?? -1) : -1;
  const isOpen =
    comment >= (block?.start ?? 0) &&
    !segment?.text.includes('-->', comment) &&
    segment?.pathTo(comment).at(-1)?.type !== 'inlineCode';
  return Math.min(leaksIn(parsed, hasAnswer).undecided ?? Infinity, isOpen ? base + comment : Infinity);
}

/** Where that starts in the source, if anywhere. Cleaning may uncover more of it. */
export function withheldFrom(source: ParsedText, { parsed, revision, changes }: Cleaned): number | undefined {
  const { text, env } = source;
  const tail = Math.max(0, text.length - REACH);
  const chrome = env.settings.terminal === 'off' ? -1 : text.slice(tail).search(CHROME);
  const uncovered =
    parsed === source
      ? Infinity
      : inText(
          parsed,
          changes.some(({ kind }) => kind === 'reasoning'),
        );
  const start = Math.min(
    inText(source, false),
    uncovered < Infinity ? revision.sourceOffset(uncovered, 'start') : Infinity,
    chrome < 0 ? Infinity : tail + chrome,
  );
  return start < Infinity ? start : undefined;
}
