import { closesFont, fontAttributes, isBreakTag } from '../message/tags';
import { breakSpan, textSpan } from '../message/spans';
import type { Span } from '../message/tree';
import type { Lowering } from './lowering';

const IGNORE_COMMENT = /^<!--\s*chatmd-(?:disable|enable)/;

/** Comments go, `<br>` is a break, and any tag that the target does not draw is shown as text. */
export function lowerHtml(span: Span, { draws, isVerbatim, record, target }: Lowering): Span[] {
  const { text, marks } = span;
  if (isVerbatim && !IGNORE_COMMENT.test(text)) return [span];
  if (isBreakTag(text)) {
    if (!draws('break-tag')) record('html', span);
    return [{ ...breakSpan(span, marks), written: draws('break-tag') ? text : undefined }];
  }
  // A colour may run over several blocks, so each of its tags can stand alone.
  const attributes = fontAttributes(text);
  const font = attributes ? target.font?.(attributes) : closesFont(text) && target.font ? text : undefined;
  if (font !== undefined) return [{ ...span, type: 'tag', text: font }];

  record('html', span);
  if (text.startsWith('<!--') || attributes || closesFont(text)) return [];
  return text
    .split('\n')
    .flatMap((line, index) => [...(index > 0 ? [breakSpan(span, marks)] : []), textSpan(span, line, marks)]);
}
