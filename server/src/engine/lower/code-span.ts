// A code span, for a target that draws none.
import { findTags } from '../markdown/tags';
import { textSpan } from '../message/spans';
import type { Mark, Span } from '../message/tree';
import type { Lowering } from './lowering';

const ADDRESS = /^https?:\/\/[\w.-]+\.[a-z]{2,}(?:[/?#][\w\-./?#%=&+~:@]*)?$/i;
/** `in`, `if`, `or`, `and`: a short word that starts with a vowel tends to read as part of the sentence. */
const SMALL_WORD = /^[aeiou][a-z]{0,2}$/;
const OPENS_QUOTE = /["'“‘「『]$/;
const CLOSES_QUOTE = /^["'”’」』]/;

export function codeAsText(
  span: Span,
  before: Span | undefined,
  after: Span | undefined,
  { draws, settings }: Lowering,
): Span[] {
  const code = span.text.trim() || span.text;
  const { start, end, marks } = span;
  // As a bare address it would swallow what touches it.
  if (
    draws('link') &&
    ADDRESS.test(code) &&
    marks.every(({ type }) => type !== 'link') &&
    /^[^\s]/.test(after?.text ?? '')
  ) {
    const link: Mark = { type: 'link', start, end, content: span, opener: '[', closer: `](${code})`, url: code };
    return [textSpan(span, code, [...marks, link])];
  }
  const text = melts(code, span, before, after) ? `“${code}”` : code;
  const spans: Span[] = [];
  let reached = 0;
  for (const tag of findTags(text, settings.tags)) {
    spans.push(textSpan(span, text.slice(reached, tag.start), marks));
    spans.push({ type: 'atom', start, end, text: text.slice(tag.start, (reached = tag.end)), marks });
  }
  return [...spans, textSpan(span, text.slice(reached), marks)].filter((part) => part.text !== '');
}

/** Whether a reader could not tell where the code begins and ends. */
function melts(code: string, { marks }: Span, before?: Span, after?: Span): boolean {
  const isApart = (span?: Span) => span?.type !== 'text' && span?.type !== 'code';
  const isSetOff = (span?: Span) => isApart(span) || (marks.length > 0 && span?.marks.at(-1) !== marks.at(-1));
  const [left, right] = [isApart(before) ? '' : (before?.text ?? ''), isApart(after) ? '' : (after?.text ?? '')];
  if (
    (isSetOff(before) && isSetOff(after) && /\S/.test(code)) ||
    (OPENS_QUOTE.test(left.slice(-1)) && CLOSES_QUOTE.test(right))
  )
    return false;
  if (/^(["']).*\1$/.test(code)) return false;
  return (
    /\s|^[.,:;!?]$|[.,:;!?]$/.test(code) ||
    !/[\p{L}\p{N}]/u.test(code) ||
    SMALL_WORD.test(code) ||
    /[A-Za-z\d]/.test(left.slice(-1) + right.charAt(0))
  );
}
