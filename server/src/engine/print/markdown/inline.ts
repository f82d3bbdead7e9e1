// An escape depends on its neighbours, so a changed block is parsed once more, and printed with more care if it is misread.
import { parseInline } from '../../markdown/inline';
import { descendants } from '../../markdown/node';
import { findTags, maskTags } from '../../markdown/tags';
import type { Span } from '../../message/tree';
import type { Edit } from '../../types';
import { escapesIn } from './escapes';
import { escaped, partsOf, type Care, type Part, type Spelling } from './parts';

export function printInline(spans: readonly Span[], spelling: Spelling, isTrusted: boolean): Edit[] {
  const needsNoCheck = isTrusted || spelling.context === 'raw' || spans.every(isLiteral);
  for (const care of ['written', 'escaped'] as const) {
    const parts = spelled(spans, spelling, care);
    if (needsNoCheck || readsBack(parts)) return parts;
  }
  return spelled(spans, spelling, 'padded');
}

const isLiteral = ({ type, written, marks }: Span): boolean =>
  marks.length === 0 && (type === 'break' || (type === 'text' && written === undefined));

function spelled(spans: readonly Span[], spelling: Spelling, care: Care): Part[] {
  const parts = partsOf(spans, spelling, care);
  const escapes = escapesIn(probeOf(parts), parts, spelling, care);
  if (escapes.length === 0) return parts;
  let [offset, next] = [0, 0];
  for (const part of parts) {
    const { text } = part;
    let [result, copied] = ['', 0];
    for (let at; (at = (escapes[next] ?? Infinity) - offset) < text.length; next++) {
      result += text.slice(copied, at) + escaped(text.charAt(at), spelling);
      copied = at + 1;
    }
    part.text = result + text.slice(copied);
    offset += text.length;
  }
  return parts;
}

/** The parts joined, with letters for what is opaque. A tag keeps its edges of punctuation. */
const probeOf = (parts: readonly Part[]): string =>
  parts.reduce((all, { role, text, node }) => {
    if (node?.type === 'link' || node?.type === 'image') return all + maskTags(text, findTags(text, 'inline'));
    if (role !== 'opaque') return all + text;
    return all + (text.startsWith('<') ? `,${'x'.repeat(text.length - 2)},` : 'x'.repeat(text.length));
  }, '');

/** Whether a parser finds in the parts the markup that they were made from, and no other. */
function readsBack(parts: readonly Part[]): boolean {
  const text = probeOf(parts);
  // `***a***` is the same whichever of its two styles is the outer.
  const keyOf = (type: string, start: number, end: number) => {
    while (start < end && /[*_~\u200b]/.test(text.charAt(start))) start++;
    while (end > start && /[*_~\u200b]/.test(text.charAt(end - 1))) end--;
    return `${type} ${start} ${end}`;
  };
  const expected: string[] = [];
  const starts = new Map<object, number>();
  let offset = 0;
  for (const { text: own, node, edge } of parts) {
    if (node && edge !== 'close') starts.set(node.key, offset);
    offset += own.length;
    if (node && edge !== 'open') expected.push(keyOf(node.type, starts.get(node.key) ?? 0, offset));
  }
  const wanted = new Set(expected);
  let found = 0;
  for (const { type, start, end } of descendants(parseInline(text))) {
    if (wanted.has(keyOf(type, start, end))) found++;
    // An address in plain text may become a link, if that shows no escape.
    else if (type !== 'link' || /^[[<]|\\|&#?\w+;/.test(text.slice(start, end))) return false;
  }
  return found === expected.length;
}
