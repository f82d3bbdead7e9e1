// No chat that we know typesets TeX, so a formula is sent as text.
import { NO_BREAK_SPACE } from '../../markdown/escape';
import { breakSpan, textOf, textSpan } from '../../message/spans';
import { NO_MARKS, type Block, type Leaf, type Span } from '../../message/tree';
import type { Lowering } from '../lowering';
import { readable } from './readable';

const DELIMITED = /^(?:\$\$([^]*)\$\$|\\\[([^]*)\\\])$/;
const LONGEST_FENCED = 4000;

/** The block, with no formula left in it. */
export function lowerFormulas(block: Block, lowering: Lowering): Block {
  if (block.type !== 'table') return block.type === 'code' ? fenced(block, lowering) : inLeaf(block, lowering);
  const [header, rows] = [inLeaf(block.header, lowering), block.rows.map((row) => inLeaf(row, lowering))];
  return { ...block, header, rows };
}

function inLeaf(leaf: Leaf, { isVerbatim, record }: Lowering): Leaf {
  const { spans } = leaf;
  if (!spans.some(({ type }) => type === 'formula')) return leaf;
  // It is sent as it was written, and a cut goes round it.
  if (isVerbatim)
    return {
      ...leaf,
      spans: spans.map((span) =>
        span.type === 'formula' ? { ...span, type: 'atom', text: span.written ?? '' } : span,
      ),
    };

  const lowered: Span[] = [];
  for (const [index, span] of spans.entries()) {
    if (span.type !== 'formula') {
      lowered.push(span);
      continue;
    }
    record('math', span);
    const lines = readable(span.text) ?? [span.text.trim().replace(/\s+/g, ' ')];
    const before = lowered.at(-1);
    const startsLine = span.isDisplay && leaf.type === 'paragraph' && (before === undefined || before.type === 'break');
    // Two numbers that touched would be read as one.
    const lead = /\d$/.test(before?.text ?? '') && /^\d/.test(lines[0] ?? '') ? NO_BREAK_SPACE : '';
    const after = spans[index + 1];
    const trail =
      /\d$/.test(lines.at(-1) ?? '') && after?.type === 'text' && /^\d/.test(after.text) ? NO_BREAK_SPACE : '';
    if (startsLine && lines.length > 1) for (const part of spansOf(span, lines)) lowered.push(part);
    else lowered.push(textSpan(span, lead + lines.join('; ') + trail, span.marks));
  }
  return { ...leaf, spans: lowered, written: undefined };
}

const spansOf = (source: Pick<Span, 'start' | 'end'> & Partial<Span>, lines: string[]): Span[] =>
  lines.flatMap((line, index) => {
    const text = textSpan(source, line, source.marks ?? NO_MARKS);
    return index > 0 ? [breakSpan(source, source.marks), text] : text;
  });

/** A fence whose language is math. Plain lines that are not each an equation, such as a sum in a column, need their layout. */
function fenced(leaf: Leaf, { isVerbatim, record, settings }: Lowering): Leaf {
  const { fence, start, end } = leaf;
  if (
    isVerbatim ||
    !settings.guess.formulas ||
    !fence?.closed ||
    fence.language.toLowerCase() !== 'math' ||
    end - start > LONGEST_FENCED
  )
    return leaf;
  const tex = textOf(leaf.spans).trim().replace(DELIMITED, '$1$2');
  const isTex = /\\|^.+$/.test(tex) || tex.split('\n').every((line) => line.includes('='));
  const lines = isTex ? readable(tex) : undefined;
  if (!lines) return leaf;
  record('math', leaf);
  return { ...leaf, type: 'paragraph', spans: spansOf({ start, end }, lines), fence: undefined, written: undefined };
}
