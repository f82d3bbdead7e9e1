// `||hidden||` and `<tg-spoiler>`, which are no Markdown, as marks.
import { textOf } from '../message/spans';
import { sharedLength, type Mark, type Span } from '../message/tree';
import type { Lowering } from './lowering';
import { retyped } from './tokens';

const DELIMITER = /(?<!\|)\|\|(?!\|)|<\/?tg-spoiler>/g;
const CLOSERS = new Map([
  ['||', '||'],
  ['<tg-spoiler>', '</tg-spoiler>'],
]);
/** In `d = ||x||`, which has a sign of maths and no word or lone number between the bars, they are a norm. */
const WORD = /\p{L}{3}|\p{sc=Han}|^[\d.,]+$/u;
const MATHS = /[=^≈≤≥²√]/;

interface Opener {
  span: Span;
  /** Its place in the result. */
  index: number;
  /** `|| so ||`. */
  isPadded: boolean;
  /** Bars that touch a word, as in `|a||b|`, open a spoiler only if it closes on their line. */
  touchesWord: boolean;
}

const isBars = ({ type, text }: Span): boolean => type === 'html' && text === '||';

function openerAt(span: Span, before: Span | undefined, after: Span | undefined, index: number): Opener | undefined {
  if (span.type !== 'html' || !CLOSERS.has(span.text)) return undefined;
  const isPadded = isBars(span) && !/^\S/.test(after?.text ?? '');
  // With an operand before them and a space after, as in `a || b`, bars are an operator.
  const hasOperand = before !== undefined && before.type !== 'break' && !/[:：]\s?$/.test(before.text);
  if (isPadded && hasOperand) return undefined;
  return { span, index, isPadded, touchesWord: isBars(span) && /\S$/.test(before?.text ?? '') };
}

const closes = (span: Span, before: Span | undefined, opener: Opener): boolean =>
  span.type === 'html' &&
  span.text === CLOSERS.get(opener.span.text) &&
  (!isBars(span) || opener.isPadded || /\S$/.test(before?.text ?? ''));

export function withSpoilers(written: readonly Span[], { target }: Lowering): readonly Span[] {
  if (!written.some(({ text }) => text.includes('||') || text === '<tg-spoiler>')) return written;
  const spans = retyped(written, DELIMITER, 'html');
  const hasMaths = MATHS.test(textOf(spans));
  const result: Span[] = [];
  let open: Opener | undefined;
  for (const [index, span] of spans.entries()) {
    const opener = open && closes(span, spans[index - 1], open) ? open : undefined;
    const endsScope = span.type === 'cell' || (span.type === 'break' && open?.touchesWord);
    open =
      opener || endsScope ? undefined : (open ?? openerAt(span, spans[index - 1], spans[index + 1], result.length));

    const content = opener ? result.slice(opener.index + 1) : [];
    const isNorm = isBars(span) && hasMaths && !WORD.test(textOf(content));
    if (opener && !isNorm) {
      result.length = opener.index;
      for (const each of hidden(content, opener.span, span, target.dialect.printer === 'markdown')) result.push(each);
    } else result.push(isBars(span) ? { ...span, type: 'text', written: span.text } : span);
  }
  return result.some(({ marks }) => marks.some(({ type }) => type === 'spoiler')) ? result : written;
}

/** `asTag`: for Markdown, where bars would end a table's cell. */
function hidden(content: Span[], opener: Span, closer: Span, asTag: boolean): Span[] {
  const mark: Mark = {
    type: 'spoiler',
    start: opener.start,
    end: closer.end,
    content: { start: opener.end, end: closer.start },
    opener: asTag ? '<tg-spoiler>' : opener.text,
    closer: asTag ? '</tg-spoiler>' : closer.text,
  };
  const depth = sharedLength(opener.marks, closer.marks);
  return content.map((span) => ({ ...span, marks: span.marks.toSpliced(depth, 0, mark) }));
}
