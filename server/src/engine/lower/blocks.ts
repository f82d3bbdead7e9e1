import { NO_BREAK_SPACE } from '../markdown/escape';
import { onOneLine, textSpan, trimmed } from '../message/spans';
import { NO_MARKS, type Leaf, type Span } from '../message/tree';
import { DIVIDER, MAY_DRAW } from '../text/drawing';
import { lowerCode, withKeptIndent } from './code';
import { lowerInline } from './inline';
import type { Lowering } from './lowering';
import { bold } from './marks';

export function lowerLeaf(leaf: Leaf, lowering: Lowering): Leaf | Leaf[] {
  switch (leaf.type) {
    case 'code':
      return lowerCode(leaf, lowering);
    case 'heading':
      return lowerHeading(leaf, lowering);
    case 'rule':
      return lowerRule(leaf, lowering);
    case 'raw':
      return lowerRaw(leaf, lowering);
    default:
      return lowerInline(leaf, lowering);
  }
}

const asParagraph = (leaf: Leaf, spans: readonly Span[]): Leaf => ({
  ...leaf,
  type: 'paragraph',
  spans,
  written: undefined,
});

function lowerHeading(heading: Leaf, lowering: Lowering): Leaf {
  const { draws, isVerbatim, record } = lowering;
  const leaf = lowerInline(heading, lowering);
  if (isVerbatim) return leaf;
  if (!draws((leaf.depth ?? 0) > 3 || leaf.containers.length > 0 ? 'deep-heading' : 'heading')) {
    record('heading', leaf);
    return asParagraph(leaf, bold(onOneLine(leaf.spans), lowering));
  }
  const isUnderlined = /[\r\n]/.test(heading.written ?? '');
  if (isUnderlined) record('heading', leaf);
  const isAsWritten = !isUnderlined && leaf.spans.every(({ type }) => type !== 'break');
  return isAsWritten ? leaf : { ...leaf, spans: onOneLine(leaf.spans), written: undefined };
}

function lowerRule(leaf: Leaf, { draws, record, target, settings }: Lowering): Leaf {
  if (!draws('rule')) {
    record('rule', leaf);
    return asParagraph(leaf, [{ type: 'atom', start: leaf.start, end: leaf.end, text: DIVIDER, marks: NO_MARKS }]);
  }
  const { rule = leaf.written } = target.dialect.printer === 'markdown' ? target.dialect : {};
  if (rule === leaf.written || settings.keep.includes('rule')) return leaf;
  record('rule', leaf);
  return { ...leaf, written: undefined };
}

function lowerRaw(leaf: Leaf, lowering: Lowering): Leaf {
  const { origin = 'html', spans } = leaf;
  if (origin !== 'literal' && lowering.isVerbatim) {
    const lowered = lowerInline(leaf, lowering);
    return lowered.spans.length > 0 ? lowered : asParagraph(leaf, []);
  }
  if (origin !== 'html') {
    lowering.record(origin, leaf);
    return asParagraph(leaf, trimmed(spans.map(withKeptIndent)));
  }
  // What was plain in an HTML block may be markup, or a drawing, in a paragraph.
  const literal = spans.map((span, index) => {
    if (span.type !== 'text' || span.written !== span.text) return span;
    const guard = spans[index - 1]?.type === 'break' && MAY_DRAW.test(span.text.charAt(0)) ? NO_BREAK_SPACE : '';
    return textSpan(span, guard + span.text, span.marks);
  });
  return lowerInline(asParagraph(leaf, literal), lowering);
}
