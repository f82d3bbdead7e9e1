// Parts of a leaf, by offsets in the text that it shows.
import { isBreakTag } from '../message/tags';
import { partOf, textOf, textSpan, trimmed } from '../message/spans';
import { NO_MARKS, type Leaf, type Mark, type Span } from '../message/tree';
import { partitionPoint } from '../text/edits';
import type { Range } from '../types';

/** The text of a leaf, with one character for each span that cannot be divided, and where each span starts in it. */
interface Shown {
  text: string;
  starts: number[];
}

const WHOLE = '\ufffc';
const known = new WeakMap<Leaf, Shown>();

const isDivisible = ({ type }: Span): boolean => type === 'text' || type === 'code';

function shownAs(span: Span): string {
  if (isDivisible(span) || span.type === 'break' || span.type === 'cell') return span.text;
  return span.type === 'html' && isBreakTag(span.text) ? '\n' : WHOLE;
}

export function shownBy(leaf: Leaf): Shown {
  let shown = known.get(leaf);
  if (!shown) {
    let length = 0;
    const texts = leaf.spans.map(shownAs);
    shown = { text: texts.join(''), starts: texts.map((text) => (length += text.length) - text.length) };
    known.set(leaf, shown);
  }
  return shown;
}

const indexAt = (leaf: Leaf, offset: number): number =>
  partitionPoint(shownBy(leaf).starts, (start) => start <= offset) - 1;

/** Where the text of a leaf reaches `offset` of its segment. Within a span that was respelled, that is its start. */
export function shownOffsetAt(leaf: Leaf, offset: number): number {
  const { text, starts } = shownBy(leaf);
  const index = leaf.spans.findIndex(({ end }) => end > offset);
  const span = leaf.spans[index];
  if (!span) return offset > leaf.start ? text.length : 0;
  const isAsWritten = isDivisible(span) && span.end - span.start === span.text.length;
  return (starts[index] ?? 0) + (isAsWritten ? Math.max(0, offset - span.start) : 0);
}

export function sliceOf(leaf: Leaf, from: number, to: number): Leaf {
  const { text, starts } = shownBy(leaf);
  const [isFirst, isLast] = [from === 0, to === text.length];
  if (isFirst && isLast) return leaf;
  const [first, last] = [indexAt(leaf, from), indexAt(leaf, to - 1)];
  const spans = leaf.spans.slice(first, last + 1).map((span, index) => {
    const start = starts[first + index] ?? 0;
    return isDivisible(span) ? partOf(span, Math.max(0, from - start), Math.min(span.text.length, to - start)) : span;
  });
  const [head, tail] = [spans[0], spans.at(-1)];
  if (!isFirst && head?.reopens) spans.unshift(textSpan({ start: head.start, end: head.start }, head.reopens));
  if (!isLast && tail?.closes) spans.push(textSpan({ start: tail.end, end: tail.end }, tail.closes));
  const cells = (others: readonly Span[]) => (leaf.type === 'row' ? others.filter(({ type }) => type === 'cell') : []);
  const names = leaf.columnNames && first >= leaf.columnNames.length ? leaf.columnNames : [];
  return {
    ...leaf,
    start: isFirst ? leaf.start : within(leaf, spans[0]?.start),
    end: isLast ? leaf.end : within(leaf, spans.at(-1)?.end),
    spans:
      leaf.type === 'row'
        ? [...cells(leaf.spans.slice(0, first)), ...spans, ...cells(leaf.spans.slice(last + 1))]
        : names.concat(spans),
    opens: isFirst ? leaf.opens : 0,
    written: undefined,
    before: isFirst ? leaf.before : undefined,
    after: isLast ? leaf.after : undefined,
  };
}

/** Text that was made up may come from outside its leaf, as a column's name does. */
const within = ({ start, end }: Range, offset = start): number => Math.max(start, Math.min(end, offset));

/** At the start of a message, a tag may open an HTML block, in which no Markdown is read. */
export const startsWithHtml = (leaf: Leaf, offset: number): boolean =>
  leaf.spans[indexAt(leaf, offset)]?.type === 'html';

/** Whether the white space at `range` ends a line of the source. */
export const isWrap = (leaf: Leaf, { end }: Range): boolean => leaf.spans[indexAt(leaf, end - 1)]?.type === 'break';

export const marksAt = (leaf: Leaf, offset: number): readonly Mark[] =>
  leaf.spans[indexAt(leaf, offset)]?.marks ?? NO_MARKS;

/** The link or code span that a cut at `offset` would divide. */
export function unitAround(leaf: Leaf, offset: number): Range | undefined {
  const [before, after] = [leaf.spans[indexAt(leaf, offset - 1)], leaf.spans[indexAt(leaf, offset)]];
  if (before === after && before?.type === 'code') return before;
  return before?.marks.find((mark) => mark.type === 'link' && after?.marks.includes(mark));
}

/**
 * The rest of a leaf from `offset`, for when not even its first character fits. If that is a link, picture or tag, it
 * alone becomes plain text. Otherwise all of the leaf does, and leaves its containers.
 */
export function simplified(leaf: Leaf, offset: number): { leaf: Leaf; broken: Range } | undefined {
  const rest = sliceOf(leaf, offset, shownBy(leaf).text.length);
  const { spans, containers, opens, start, end } = rest;
  const first = spans.find(({ type }) => type !== 'cell');
  const link = first?.marks.find(({ type }) => type === 'link');
  if (first && (link ?? !isDivisible(first))) {
    const unit = spans.filter((span) => span === first || (link && span.marks.includes(link)));
    const at = spans.indexOf(first);
    const broken = link ?? first;
    const plain = textSpan(
      broken,
      spelledOut(unit, link?.opener ? link.url : undefined),
      link ? first.marks.slice(0, first.marks.indexOf(link)) : first.marks,
    );
    return { leaf: { ...rest, spans: spans.toSpliced(at, unit.length, plain), written: undefined }, broken };
  }
  if (rest.type === 'paragraph' && containers.length === 0 && spans.every(isBare)) return undefined;

  const numbers = containers
    .slice(containers.length - opens)
    .flatMap((each) => (each.type === 'item' && each.number !== undefined ? `${each.number}. ` : []));
  const plain = spans.map((span): Span => {
    if (span.type === 'cell') return textSpan(span, ' ');
    const marks = span.marks.filter(isEssential);
    return span.type === 'code'
      ? textSpan(span, span.text, marks)
      : { ...span, marks: marks.length > 0 ? marks : NO_MARKS };
  });
  const all = [textSpan({ start, end: start }, numbers.join('') || (rest.type === 'rule' ? '—' : '')), ...plain];
  return {
    leaf: { type: 'paragraph', start, end, spans: trimmed(all), containers: [], opens: 0, tight: false },
    broken: rest,
  };
}

/** Without it an address is lost, or a secret shown. */
const isEssential = ({ type }: Mark): boolean => type === 'link' || type === 'spoiler';

const isBare = ({ type, marks }: Span): boolean => type !== 'code' && marks.every(isEssential);

function spelledOut(spans: readonly Span[], url?: string): string {
  const text = textOf(
    spans.map((span) => (span.type === 'image' ? textSpan(span, `${span.text} (${span.url ?? ''})`) : span)),
  );
  return (url === undefined || url === text ? text : `${text} (${url})`).replace(/\s+/g, ' ').trim();
}
