// Making and tidying runs of spans.
import { skipSpace, skipSpaceBack, type Line } from '../text/lines';
import { wrappedSpace } from '../text/wrapping';
import type { Range } from '../types';
import { NO_MARKS, sharedLength, type Mark, type Span } from './tree';

/** Text that was not written as such, at the range of what it stands for. */
export const textSpan = ({ start, end }: Range, text: string, marks = NO_MARKS): Span => ({
  type: 'text',
  start,
  end,
  text,
  marks,
});

export const breakSpan = ({ start, end }: Range, marks = NO_MARKS): Span => ({
  type: 'break',
  start,
  end,
  text: '\n',
  marks,
});

export function spansOfLines(lines: readonly Line[]): Span[] {
  const spans: Span[] = [];
  let previous: Line | undefined;
  for (const line of lines) {
    if (previous) spans.push(breakSpan({ start: previous.end, end: line.start }));
    spans.push(textSpan(line, line.text));
    previous = line;
  }
  return spans;
}

export const textOf = (spans: readonly Span[]): string => spans.reduce((all, { text }) => all + text, '');

/** A part of a span's text. Its range is exact where the text is as long as its source. */
export function partOf(span: Span, from: number, to = span.text.length): Span {
  if (from === 0 && to === span.text.length) return span;
  const { type, start, end, marks, reopens, closes } = span;
  const text = span.text.slice(from, to);
  const written = span.written === span.text ? text : undefined;
  return end - start === span.text.length
    ? { type, start: start + from, end: start + to, text, marks, written, reopens, closes }
    : { type, start, end, text, marks, written, reopens, closes };
}

export const isLinked = ({ marks }: Span): boolean => marks.some(({ type }) => type === 'link');

/** With neighbouring text of one style as one span, for patterns that must see a word whole. */
export function joinedText(spans: readonly Span[], withAtoms = true): Span[] {
  const joined: Span[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    const { type, text, marks } = span;
    if (type !== 'text' && !(type === 'atom' && withAtoms)) joined.push(span);
    else if (last?.type !== 'text' || last.marks.length !== marks.length || last.marks.at(-1) !== marks.at(-1)) {
      joined.push(textSpan(span, text, marks));
    } else Object.assign(last, { end: Math.max(last.end, span.end), text: last.text + text });
  }
  return joined;
}

/** The runs of spans between those of one type: the cells of a row, or the lines of a paragraph. */
export function runsBetween(edge: 'cell' | 'break', spans: readonly Span[]): Span[][] {
  const runs: Span[][] = [[]];
  for (const span of spans) {
    if (span.type === edge) runs.push([]);
    else runs.at(-1)?.push(span);
  }
  return runs;
}

/** Without blanks at the ends of lines, and without empty lines. No-break spaces stay. */
export function trimmed(spans: readonly Span[]): Span[] {
  const kept: Span[] = [];
  const isLineEdge = (span?: Span) => span === undefined || span.type === 'break' || span.type === 'cell';
  const trimEnd = () => {
    for (let last = kept.at(-1); last?.type === 'text'; last = kept.at(-1)) {
      const end = skipSpaceBack(last.text, last.text.length);
      kept.pop();
      if (end > 0) return void kept.push(partOf(last, 0, end));
    }
  };
  const endCell = () => {
    trimEnd();
    if (kept.at(-1)?.type === 'break') kept.pop();
  };
  for (const span of spans) {
    if (span.type === 'cell') endCell();
    else if (span.type === 'break') trimEnd();
    const start = span.type === 'text' && isLineEdge(kept.at(-1)) ? skipSpace(span.text, 0) : 0;
    if (span.type === 'break' ? isLineEdge(kept.at(-1)) : span.type === 'text' && start === span.text.length) continue;
    kept.push(partOf(span, start));
  }
  endCell();
  return kept;
}

export const onOneLine = (spans: readonly Span[]): Span[] =>
  spans.map((span, index) =>
    span.type === 'break'
      ? textSpan(span, wrappedSpace(spans[index - 1]?.text ?? '', spans[index + 1]?.text ?? ''), span.marks)
      : span,
  );

const isSpace = ({ type, text }: Span): boolean => type === 'break' || (type === 'text' && !/\S/.test(text));

/** With the white space at the edges of each mark moved outside it, where every dialect needs it. */
function hugged(spans: readonly Span[]): readonly Span[] {
  if (spans.every(({ marks }) => marks.length === 0)) return spans;
  const parts = spans.flatMap((span) => {
    const { type, text, marks } = span;
    if (type !== 'text' || marks.length === 0 || isSpace(span)) return span;
    const [from, to] = [text.search(/\S/), text.trimEnd().length];
    return [partOf(span, 0, from), partOf(span, from, to), partOf(span, to)].filter((part) => part.text !== '');
  });
  let before = NO_MARKS;
  for (let index = 0, next = 0; index < parts.length; index++) {
    const part = parts[index];
    if (!part || !isSpace(part)) {
      before = part?.marks ?? NO_MARKS;
      continue;
    }
    for (let ahead; (ahead = parts[next]) && (next <= index || isSpace(ahead));) next++;
    const kept = sharedLength(before, parts[next]?.marks ?? NO_MARKS);
    if (kept !== part.marks.length) parts[index] = { ...part, marks: before.slice(0, kept) };
  }
  return parts;
}

export interface Visitor {
  /** `isRepeat`: a mark of the same style is open around it. */
  open: (mark: Mark, isRepeat: boolean) => void;
  close: (mark: Mark, isRepeat: boolean) => void;
  span: (span: Span) => void;
}

/** Visits spans with their marks opened and closed in turn, so that a slice needs no mending. */
export function walk(spans: readonly Span[], visitor: Visitor): void {
  let open = NO_MARKS;
  const isRepeat = (mark: Mark) => mark.type !== 'font' && open.find(({ type }) => type === mark.type) !== mark;
  const moveTo = (marks: readonly Mark[]) => {
    if (marks === open) return;
    const shared = sharedLength(open, marks);
    for (const mark of open.slice(shared).reverse()) visitor.close(mark, isRepeat(mark));
    open = marks;
    for (const mark of open.slice(shared)) visitor.open(mark, isRepeat(mark));
  };
  for (const span of hugged(spans)) {
    moveTo(span.marks);
    visitor.span(span);
  }
  moveTo(NO_MARKS);
}
