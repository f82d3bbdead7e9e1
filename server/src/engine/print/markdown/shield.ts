// For a dialect with no escape: words that could be markup become code, and a zero-width space disarms the rest.
import { ZERO_WIDTH_SPACE } from '../../markdown/escape';
import { joinedText } from '../../message/spans';
import type { Span } from '../../message/tree';
import { withWordsAsCode } from '../words';

const MAY_PAIR = /\*+|`+/g;
/** Underscores within a word are no markup. */
const UNDERSCORES = /(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])/gu;
/** A tag, an escape, an entity or a link. */
const MARKUP = /<[^\s=<]|\\[!-/:-@[-`{-~]|&#?\w{1,32};|\]\(/;

export function disarmed(character: string): string {
  if (character === '_' || character === ':') return ZERO_WIDTH_SPACE + character + ZERO_WIDTH_SPACE;
  return /[#>=[*+|-]/.test(character) ? ZERO_WIDTH_SPACE + character : character + ZERO_WIDTH_SPACE;
}

/** A bare address that no label could hold. */
function asCodeIfUnfit(span: Span): Span {
  const marks = span.marks.filter(({ type, opener }) => type !== 'link' || opener !== '');
  const isUnfit = span.type === 'text' && marks.length < span.marks.length && /[[\]*`]/.test(span.text);
  return isUnfit ? { ...span, type: 'code', marks, written: undefined } : span;
}

/** With escapes and entities as the text that they stand for, and each word that could be markup as code. */
export function shielded(spans: readonly Span[], evenIfWritten: boolean): readonly Span[] {
  const isPlain = ({ type, text, written }: Span) => type !== 'text' || (written === text && !MARKUP.test(text));
  if (!evenIfWritten && spans.every(isPlain)) return spans;
  const joined = joinedText(spans, false).map(asCodeIfUnfit);
  const hasMarkup = joined.some(({ type, marks }) => type === 'code' || marks.length > 0);
  const pairs = (pattern: RegExp) =>
    joined.reduce((count, { type, text }) => count + (type === 'text' ? (text.match(pattern)?.length ?? 0) : 0), 0) >
    (hasMarkup ? 0 : 1);
  const [starsPair, underscoresPair] = [pairs(MAY_PAIR), pairs(UNDERSCORES)];

  return joined.flatMap((span) => {
    const { type, text, marks } = span;
    if (type !== 'text' || marks.some((mark) => mark.type === 'link' && mark.opener !== '[')) return span;
    return withWordsAsCode(span, (word, start) => {
      const standsApart = /^\*+$/.test(word) && text[start - 1] === ' ' && text[start + word.length] === ' ';
      if (starsPair && !standsApart && /[*`]/.test(word)) return true;
      return /[a-z\d]/i.test(word) && (MARKUP.test(word) || (underscoresPair && word.search(UNDERSCORES) >= 0));
    });
  });
}
