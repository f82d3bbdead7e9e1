import { destination } from '../markdown/escape';
import { breakSpan, isLinked, textSpan, trimmed } from '../message/spans';
import { isBreakTag } from '../message/tags';
import type { Leaf, Mark, Span } from '../message/tree';
import { wouldJoin } from '../text/wrapping';
import { codeAsText } from './code-span';
import { lowerHtml } from './html';
import { withoutFalseLinks, withRealHosts } from './links';
import type { Lowering } from './lowering';
import { lowerMarks } from './marks';
import { withSpoilers } from './spoilers';
import { withTokens } from './tokens';

/** The leaf itself if the target draws all that is in it. */
export function lowerInline(leaf: Leaf, lowering: Lowering): Leaf {
  const spans = lowerSpans(leaf.spans, lowering);
  const isSame =
    spans === leaf.spans ||
    (spans.length === leaf.spans.length && spans.every((span, index) => span === leaf.spans[index]));
  return isSame ? leaf : { ...leaf, spans: trimmed(spans), written: undefined };
}

function lowerSpans(written: readonly Span[], lowering: Lowering): readonly Span[] {
  const { draws, isVerbatim } = lowering;
  let spans = withTokens(written, lowering);
  if (draws('spoiler')) spans = withSpoilers(spans, lowering);
  if (spans.some(({ type }) => type !== 'text')) spans = lowerEach(spans, lowering);
  if (!isVerbatim) spans = withoutFalseLinks(spans, lowering);
  if (draws('link') && spans.some(isLinked)) spans = withRealHosts(spans, lowering);
  return isVerbatim ? spans : lowerMarks(spans, lowering);
}

function lowerEach(spans: readonly Span[], lowering: Lowering): Span[] {
  const { draws, record, target } = lowering;
  const lowered: Span[] = [];
  for (let index = 0, span; (span = spans[index]); index++) {
    if (span.type === 'code' && !draws('inline-code')) {
      record('inline-code', span);
      lowered.push(...codeAsText(span, lowered.at(-1), spans[index + 1], lowering));
    } else if (span.type === 'html') {
      const parts = lowerHtml(span, lowering);
      const next = spans[index + 1];
      const isGap = parts.length === 0 && span.text.startsWith('<!--') && next?.type !== 'html';
      if (isGap && wouldJoin(lowered.at(-1)?.text ?? '', next?.text ?? '')) parts.push(textSpan(span, ' ', span.marks));
      for (const part of parts) lowered.push(part);
    } else if (span.type === 'image' && !draws('image') && !target.uploads?.test(span.url ?? '')) {
      record('image', span);
      lowered.push(pictureAsLink(span));
    } else if (span.type !== 'break') lowered.push(span);
    else if (index > 1 || !wouldStartHtmlBlock(lowered[0])) lowered.push(lowerBreak(span, spans[index - 1], lowering));
  }
  return lowered;
}

/** If it stood alone on the first line. */
const wouldStartHtmlBlock = (span?: Span): boolean =>
  (span?.type === 'tag' || span?.type === 'html') && /^<\/?font/i.test(span.text);

function pictureAsLink(image: Span): Span {
  const { start, end, text, marks, url = '' } = image;
  if (isLinked(image)) return textSpan(image, text || url, marks);
  const link: Mark = { type: 'link', start, end, content: image, opener: '[', closer: `](${destination(url)})`, url };
  return textSpan(image, text.trim() || url, [...marks, link]);
}

/** In a chat, the author of a newline means a new line. */
function lowerBreak(span: Span, previous: Span | undefined, { draws, isVerbatim, record }: Lowering): Span {
  if (span.text === '\n' || isVerbatim) return span;
  if (!draws('newline') && !isBreakTag(previous?.text ?? '')) record('line-break', span);
  return { ...breakSpan(span, span.marks), indent: span.indent };
}
