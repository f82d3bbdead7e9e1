import { expandTabs } from '../markdown/containers';
import { NO_BREAK_SPACE } from '../markdown/escape';
import { partOf, textSpan } from '../message/spans';
import type { Container, Leaf, Span } from '../message/tree';
import { isBlank } from '../text/lines';
import type { Lowering } from './lowering';

/** The `-` or `.` that would make a line an item. */
const LIST_MARKER = /(?<=^\d{1,9})[.)](?= |$)|^[-+*](?= )/;

export function lowerCode(leaf: Leaf, lowering: Lowering): Leaf | Leaf[] {
  const { draws, isVerbatim, record, settings, target } = lowering;
  if (isVerbatim) return leaf;
  const hasText = ({ type, text }: Span) => type === 'text' && !isBlank(text);
  const spans = leaf.spans.slice(Math.max(0, leaf.spans.findIndex(hasText)), leaf.spans.findLastIndex(hasText) + 1);
  // Plain text shows any lines as they are.
  if (spans.length > 0 && target.dialect.printer === 'text') {
    record('code', leaf);
    return { ...leaf, spans, written: undefined };
  }

  if (spans.length > 0 && draws('code')) {
    if (!leaf.fence && settings.keep.includes('code')) return leaf;
    const opensWithText =
      leaf.fence && !/[\r\n]/.test(leaf.written?.slice(0, (spans[0]?.start ?? 0) - leaf.start) ?? '');
    if (!leaf.fence || opensWithText) record('code', leaf);
    else if (!leaf.fence.closed) record('repair', leaf);
    return { ...leaf, spans: leaf.fence ? leaf.spans : spans, written: undefined };
  }

  record('code', leaf);
  if (spans.length === 0) return { ...leaf, type: 'paragraph', spans, written: undefined };
  // A quote sets code off from the prose around it.
  const isQuoted = !draws('quote') || leaf.containers.at(-1)?.type === 'quote';
  const containers: readonly Container[] = isQuoted
    ? leaf.containers
    : [...leaf.containers, { type: 'quote', start: leaf.start, marker: '> ' }];
  const paragraphs = betweenEmptyLines(spans);
  return paragraphs.map((lines, index) => ({
    type: 'paragraph',
    start: index === 0 ? leaf.start : (lines[0]?.start ?? leaf.start),
    end: index === paragraphs.length - 1 ? leaf.end : (lines.at(-1)?.end ?? leaf.end),
    spans: lines.flatMap(draws('inline-code') ? asCodeLine : asLiteralLine),
    containers,
    opens: 0,
    tight: index === 0 && leaf.tight,
    origin: 'literal',
    fence: leaf.fence,
  }));
}

/** Nothing can hold an empty line open that would not be pasted with the code, so it ends a paragraph. */
function betweenEmptyLines(spans: readonly Span[]): Span[][] {
  const paragraphs: Span[][] = [];
  let lines: Span[] | undefined;
  for (const [index, span] of spans.entries()) {
    if (span.type !== 'text') continue;
    const lineBreak = spans[index - 1];
    if (!/\S/.test(span.text)) lines = undefined;
    else if (lines && lineBreak) lines.push(lineBreak, span);
    else paragraphs.push((lines = [span]));
  }
  return paragraphs;
}

/** An entity disarms a list's marker and, unlike a no-break space, is pasted as what was written. */
function asLiteralLine(span: Span): Span[] {
  const line = withKeptIndent(span);
  const marker = span.type === 'text' ? LIST_MARKER.exec(line.text) : null;
  if (!marker) return [line];
  const entity = { ...partOf(line, marker.index, marker.index + 1), written: `&#${marker[0].charCodeAt(0)};` };
  return [partOf(line, 0, marker.index), entity, partOf(line, marker.index + 1)].filter(({ text }) => text !== '');
}

function asCodeLine(span: Span): Span[] {
  if (span.type !== 'text') return [span];
  const line = withKeptIndent(span);
  const indent = line.text.search(/\S/);
  const code: Span = { ...partOf(line, indent), type: 'code' };
  return indent > 0 ? [partOf(line, 0, indent), code] : [code];
}

/** A line whose indentation Markdown will not fold. Its other spaces stay, since a shell knows no no-break space. */
export function withKeptIndent(span: Span): Span {
  if (span.type !== 'text') return span;
  const line = expandTabs(span.text).trimEnd();
  return textSpan(
    span,
    line.startsWith(' ') ? line.replace(/^ +/, (spaces) => NO_BREAK_SPACE.repeat(spaces.length)) : line,
  );
}
