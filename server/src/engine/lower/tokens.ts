// A platform's own markup, which is sent as it was written.
import { partOf } from '../message/spans';
import type { Span } from '../message/tree';
import type { Lowering } from './lowering';

/** With the target's harmless tokens as tags, and its mentions too if `keep` asks. */
export function withTokens(spans: readonly Span[], { target, settings }: Lowering): readonly Span[] {
  const mention = settings.keep.includes('mention') ? target.mentions?.written : undefined;
  return retyped(retyped(spans, mention, 'tag'), target.tokens, 'tag');
}

/** With each match of `pattern` in the text as a span of `type`. HTML must match whole. */
export function retyped(spans: readonly Span[], pattern: RegExp | undefined, type: Span['type']): readonly Span[] {
  if (!pattern) return spans;
  const holdsMatch = (span: Span) => (span.type === 'text' || span.type === 'html') && span.text.search(pattern) >= 0;
  return spans.some(holdsMatch)
    ? spans.flatMap((span) => (holdsMatch(span) ? split(span, pattern, type) : span))
    : spans;
}

function split(span: Span, pattern: RegExp, type: Span['type']): Span[] {
  const spans: Span[] = [];
  let reached = 0;
  for (const { index, 0: match } of span.text.matchAll(pattern)) {
    if (span.type === 'html' && match !== span.text) break;
    if (index > reached) spans.push(partOf(span, reached, index));
    spans.push({ ...partOf(span, index, (reached = index + match.length)), type, written: undefined });
  }
  return reached < span.text.length ? [...spans, partOf(span, reached)] : spans;
}
