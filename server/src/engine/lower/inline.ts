import { destination } from '../markdown/escape';
import { breakSpan, isLinked, textSpan, trimmed } from '../message/spans';
import { isBreakTag } from '../message/tags';
import type { Leaf, Mark, Span } from '../message/tree';
import { codeAsText } from './code-span';
import { lowerHtml } from './html';
import type { Lowering } from './lowering';
import { lowerMarks } from './marks';
import { withMentions } from './mentions';

/** The leaf itself if the target draws all that is in it. */
export function lowerInline(leaf: Leaf, lowering: Lowering): Leaf {
  const spans = lowerSpans(leaf.spans, lowering);
  const isSame = spans.length === leaf.spans.length && spans.every((span, index) => span === leaf.spans[index]);
  return isSame ? leaf : { ...leaf, spans: trimmed(spans), written: undefined };
}

function lowerSpans(written: readonly Span[], lowering: Lowering): readonly Span[] {
  const mention = lowering.settings.keep.includes('mention') ? lowering.target.mentions?.written : undefined;
  const spans = mention
    ? written.flatMap((span) => (span.type === 'text' || span.type === 'html' ? withMentions(span, mention) : span))
    : written;
  const lowered: Span[] = [];
  for (const [index, span] of spans.entries()) {
    if (span.type === 'code' && !lowering.draws('inline-code')) {
      lowering.record('inline-code', span);
      lowered.push(...codeAsText(span, lowered.at(-1), spans[index + 1], lowering.settings.tags));
    } else if (span.type === 'html') {
      for (const part of lowerHtml(span, lowering)) lowered.push(part);
    } else if (span.type === 'image' && !lowering.draws('image')) {
      lowering.record('image', span);
      lowered.push(pictureAsLink(span));
    } else if (span.type !== 'break') lowered.push(span);
    else if (index > 1 || !wouldStartHtmlBlock(lowered[0])) lowered.push(lowerBreak(span, spans[index - 1], lowering));
  }
  return lowering.isVerbatim ? lowered : lowerMarks(lowered, lowering);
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
