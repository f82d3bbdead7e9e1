// A `markdown` fence around a whole reply.
import type { ParsedText } from '../markdown/parsed-text';
import { skipIgnoreComments } from '../markdown/silences';
import { removal } from '../text/edits';
import { isBlank, lineAt, linesOf, lineStart, nextLineStart, skipSpaceBack, type Line } from '../text/lines';
import { repairOf, type Repair } from './repair';

/** A `markdown` fence that starts the text, with the fence line that its author meant to end the text with. */
interface Wrapper {
  opening: Line;
  closing: Line;
  /** Whether the closing fence ends a line of text. */
  isGlued: boolean;
  /** Its lines that are neither empty nor of a code block. */
  prose: string[];
  run: string;
  /** The longest inner fence, when one closes the wrapper early. */
  innerRun?: string;
}

const WRAPPER_OPENING = /^(`{3,}|~{3,})[ \t]*(?:markdown|md)[ \t]*$/i;
export const FENCE_LINE = /^[ \t]*(`{3,}|~{3,})[ \t]*([^`]*)$/;

export function wrapperOf({ document: { text, start } }: ParsedText): Wrapper | undefined {
  const first = skipIgnoreComments(text, start);
  if (!/[`~]/.test(text.charAt(first))) return undefined;
  const opening = trimmedLineAt(text, first);
  const last = trimmedLineAt(text, skipSpaceBack(text, text.length));
  const closing = gluedCloserOf(last) ?? last;
  const run = WRAPPER_OPENING.exec(opening.text)?.[1];
  if (!run || last.start <= opening.start || !isCloser(closing.text, run)) return undefined;

  // It is one wrapper only if the fences inside it pair up, each opened with a language or too short to close it.
  let open: string | undefined;
  let innerRun: string | undefined;
  const isGlued = closing !== last;
  const prose = isGlued ? [last.text] : [];
  for (const line of linesOf(text, { start: opening.end, end: last.start })) {
    const [, inner, info] = FENCE_LINE.exec(line.text) ?? [];
    if (inner === undefined && open === undefined && !isBlank(line.text)) prose.push(line.text);
    if (inner === undefined) continue;
    const closesWrapper = !info && isCloser(inner, run) && !/^(?: {4}|\t)/.test(line.text);
    if (open === undefined && closesWrapper && innerRun === undefined) return undefined;
    if (closesWrapper && inner.length > (innerRun?.length ?? 0)) innerRun = inner;
    if (open === undefined) open = inner;
    else if (!info && isCloser(inner, open)) open = undefined;
  }
  return open === undefined || innerRun === undefined ? { opening, closing, isGlued, prose, run, innerRun } : undefined;
}

/** Around nothing but a code block, or one line with a code span, the fence shows how to write that. */
export function unwrapping(parsed: ParsedText): Repair[] {
  const { text } = parsed;
  const wrapper = wrapperOf(parsed);
  const [first = '`', ...others] = wrapper?.prose ?? [];
  if (!wrapper || (others.length === 0 && /(?<!`)`(?!`)/.test(first))) return [];
  const { opening, closing, isGlued } = wrapper;
  const closer = isGlued ? closing : { start: lineStart(text, closing.start), end: nextLineStart(text, closing.start) };
  return [
    repairOf(opening, [removal({ start: opening.start, end: nextLineStart(text, opening.start) }), removal(closer)]),
  ];
}

function gluedCloserOf({ start, end, text }: Line): Line | undefined {
  const index = text.search(/```|~~~/);
  return index > 0 ? { start: start + index, end, text: text.slice(index) } : undefined;
}

/** Whether a text starts as a wrapped one does, which only its end can confirm. */
export function mayBeWrapped({ document: { text, start } }: ParsedText): boolean {
  const first = skipIgnoreComments(text, start);
  return /[`~]/.test(text.charAt(first)) && WRAPPER_OPENING.test(trimmedLineAt(text, first).text);
}

export const isCloser = (text: string, run: string): boolean =>
  text.startsWith(run) && text === run.charAt(0).repeat(text.length);

function trimmedLineAt(text: string, offset: number): Line {
  const line = lineAt(text, offset);
  const start = line.start + line.text.search(/\S|$/);
  const end = skipSpaceBack(text, line.end, start);
  return { start, end, text: text.slice(start, end) };
}
