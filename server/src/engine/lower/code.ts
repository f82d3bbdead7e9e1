import { expandTabs } from '../markdown/containers';
import { NO_BREAK_SPACE } from '../markdown/escape';
import { partOf, textSpan } from '../message/spans';
import type { Container, Leaf, Span } from '../message/tree';
import { isBlank } from '../text/lines';
import type { Lowering } from './lowering';

export function lowerCode(leaf: Leaf, { draws, isVerbatim, record, settings }: Lowering): Leaf {
  if (isVerbatim) return leaf;
  const hasText = ({ type, text }: Span) => type === 'text' && !isBlank(text);
  const spans = leaf.spans.slice(Math.max(0, leaf.spans.findIndex(hasText)), leaf.spans.findLastIndex(hasText) + 1);

  if (spans.length > 0 && draws('code')) {
    if (!leaf.fence && settings.keep.includes('code')) return leaf;
    const opensWithText =
      leaf.fence && !/[\r\n]/.test(leaf.written?.slice(0, (spans[0]?.start ?? 0) - leaf.start) ?? '');
    if (!leaf.fence || opensWithText) record('code', leaf);
    else if (!leaf.fence.closed) record('repair', leaf);
    return { ...leaf, spans: leaf.fence ? leaf.spans : spans, written: undefined };
  }

  record('code', leaf);
  // A quote sets code off from the prose around it.
  const quote: Container[] =
    spans.length === 0 || leaf.containers.at(-1)?.type === 'quote'
      ? []
      : [{ type: 'quote', start: leaf.start, marker: '> ' }];
  const containers = [...leaf.containers, ...quote];
  return {
    ...leaf,
    type: 'paragraph',
    spans: spans.flatMap(draws('inline-code') ? asCodeLine : asLiteralLine),
    containers,
    opens: 0,
    written: undefined,
  };
}

/** The first no-break space keeps an empty line, and keeps any line from being taken for a drawing or a program. */
const asLiteralLine = (span: Span): Span[] => [
  span.type === 'text' ? textSpan(span, NO_BREAK_SPACE + withKeptSpaces(span).text) : span,
];

function asCodeLine(span: Span): Span[] {
  if (span.type !== 'text' || !/\S/.test(span.text)) return asLiteralLine(span);
  const line = withKeptSpaces(span);
  const indent = line.text.search(/\S/);
  const code: Span = { ...partOf(line, indent), type: 'code' };
  return indent > 0 ? [partOf(line, 0, indent), code] : [code];
}

/** A line whose indentation and alignment Markdown will not fold. */
export function withKeptSpaces(span: Span): Span {
  if (span.type !== 'text') return span;
  const kept = expandTabs(span.text)
    .trimEnd()
    .replace(/^ +| {2,}/g, (spaces) => NO_BREAK_SPACE.repeat(spaces.length));
  return textSpan(span, kept);
}
