// What more text may yet show to be private. Neither a draft nor an early message shows any of it.
import type { Cleaned } from '../clean';
import { leaksIn } from '../clean/leaks';
import { SPAN_REACH } from '../markdown/blocks/lines';
import type { ParsedText } from '../markdown/parsed-text';
import { skipSpace } from '../text/lines';
import { hasEmptyLine } from './open-markup';

/** The start of a terminal's tool call or status, on the lines that the text ends with. */
const CHROME =
  /(?<![^\r\n])(?:[⏺●]\uFE0F? ?(?:[\w:.-]+ ?){0,4}(?:\([^\r\n]*(?:\r?\n {4}.*)*)?|[ \t]*[⎿✻✽✶✳✢✺∗∴⏵⏸].*)\s*$/;
const REACH = 2000;

function inText(parsed: ParsedText, hasAnswer: boolean): number {
  const { text, document, frontMatter, env } = parsed;
  if (env.settings.frontMatter && frontMatter?.closed === false) return skipSpace(text, document.start);
  return Math.min(leaksIn(parsed, hasAnswer).undecided ?? Infinity, openComment(parsed));
}

/** One that starts a block runs on over empty lines. */
function openComment({ text, document }: ParsedText): number {
  const tail = text.slice(-SPAN_REACH);
  const index = tail.lastIndexOf('<!--');
  if (index < 0 || tail.includes('-->', index)) return Infinity;
  const start = text.length - tail.length + index;
  const type = document.pathTo(start).at(-1)?.type;
  const isOpen = type === 'html' || (type !== 'code' && type !== 'inlineCode' && !hasEmptyLine(tail.slice(index)));
  return isOpen ? start : Infinity;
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
