// `||hidden||` and `<tg-spoiler>`, which are no Markdown, as marks.
import { textOf } from '../message/spans';
import { sharedLength, type Mark, type Span } from '../message/tree';
import type { Lowering } from './lowering';
import { retyped } from './tokens';

const DELIMITER = /(?<!\|)\|\|(?!\|)|<\/?tg-spoiler>/g;
const CLOSERS = new Map([
  ['||', '||'],
  ['<tg-spoiler>', '</tg-spoiler>'],
]);
const WORD = /\p{L}{3}|\p{sc=Han}/u;
const MATHS = /[=^≈≤≥²√]/;

export function withSpoilers(written: readonly Span[], { target }: Lowering): readonly Span[] {
  if (!written.some(({ text }) => text.includes('||') || text === '<tg-spoiler>')) return written;
  const spans = retyped(written, DELIMITER, 'html');
  const hasMaths = MATHS.test(textOf(spans));
  const result: Span[] = [];
  // Bars that touch a word, as in `|a||b|`, open a spoiler only if it closes on their line.
  let open: { span: Span; index: number; startsWord: boolean } | undefined;
  for (const [index, span] of spans.entries()) {
    const isBars = span.type === 'html' && span.text === '||';
    // As in `a || b`, bars with a space inside them are an operator.
    const closes = !isBars || /\S$/.test(spans[index - 1]?.text ?? '');
    const opens = !isBars || /^\S/.test(spans[index + 1]?.text ?? '');
    if (open && closes && span.type === 'html' && span.text === CLOSERS.get(open.span.text)) {
      const content = result.slice(open.index + 1);
      const isNorm = isBars && hasMaths && !WORD.test(textOf(content));
      const { span: opener, index: start } = open;
      open = undefined;
      if (!isNorm) {
        result.length = start;
        for (const each of hidden(content, opener, span, target.dialect.printer === 'markdown')) result.push(each);
        continue;
      }
    } else if (span.type === 'cell' || (span.type === 'break' && !open?.startsWord)) open = undefined;
    else if (!open && opens && span.type === 'html' && CLOSERS.has(span.text))
      open = { span, index: result.length, startsWord: !isBars || !/\S$/.test(spans[index - 1]?.text ?? '') };
    result.push(isBars ? { ...span, type: 'text', written: span.text } : span);
  }
  return result.some(({ marks }) => marks.some(({ type }) => type === 'spoiler')) ? result : written;
}

/** `asTag`: for Markdown, where bars would end a table's cell. */
function hidden(content: Span[], opener: Span, closer: Span, asTag: boolean): Span[] {
  const mark: Mark = {
    type: 'spoiler',
    start: opener.start,
    end: closer.end,
    content: { start: opener.end, end: closer.start },
    opener: asTag ? '<tg-spoiler>' : opener.text,
    closer: asTag ? '</tg-spoiler>' : closer.text,
  };
  const depth = sharedLength(opener.marks, closer.marks);
  return content.map((span) => ({ ...span, marks: span.marks.toSpliced(depth, 0, mark) }));
}
