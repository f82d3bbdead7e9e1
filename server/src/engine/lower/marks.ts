import { destination } from '../markdown/escape';
import { findTags } from '../markdown/tags';
import { textSpan } from '../message/spans';
import { NO_MARKS, NOWHERE, sharedLength, type Mark, type Span } from '../message/tree';
import type { Lowering } from './lowering';

/** Another mark, or the text that stands at either end in its place. */
type Substitute = Mark | { before: string; after: string };

const NOTHING: Substitute = { before: '', after: '' };
const STRUCK = { before: '[~', after: '~]' };

function substituteFor(mark: Mark, label: () => string, lowering: Lowering): Substitute {
  const { draws, record, target } = lowering;
  if (mark.type === 'strike' && !draws('strikethrough')) {
    record('strikethrough', mark);
    return STRUCK;
  }
  if (mark.type === 'strong' && !draws('bold')) {
    // Only its opener, so that a change within it, such as a formula's, keeps its own kind.
    record('emphasis', { start: mark.start, end: mark.content.start });
    return NOTHING;
  }
  if (mark.type === 'emphasis' && !draws('emphasis')) {
    record('emphasis', mark);
    return NOTHING;
  }
  if (mark.type === 'font') {
    const opener = mark.attributes && target.font?.(mark.attributes);
    if (opener === undefined) record('html', mark);
    return opener === undefined ? NOTHING : opener === mark.opener ? mark : { ...mark, opener };
  }
  return mark.type === 'link' ? substituteForLink(mark, label, lowering) : mark;
}

function substituteForLink(link: Mark, label: () => string, { draws, record, target, settings }: Lowering): Substitute {
  const { url = '', opener } = link;
  // Only its rendering can tell where a template's link leads.
  const isRefused =
    !draws('link') || (target.links?.test(url) === false && findTags(url, settings.tags)[0]?.start !== 0);
  if (isRefused && opener !== '') {
    record('link', link);
    const isShown = url === '' || url.startsWith('#') || [url, url.replace(/^(?:mailto|tel):/i, '')].includes(label());
    return { before: '', after: isShown ? '' : ` (${url})` };
  }
  const isAutolink = opener === '<' && target.dialect.printer === 'markdown';
  if (isAutolink) record('reference', link);
  const needsLabel = isAutolink || (opener === '' && !isRefused && target.needsLabel?.test(url));
  return needsLabel ? { ...link, opener: '[', closer: `](${destination(url)})` } : link;
}

export function lowerMarks(spans: readonly Span[], lowering: Lowering): readonly Span[] {
  const substitutes = new Map<Mark, Substitute>();
  let previous = NO_MARKS;
  for (let index = 0, marks; (marks = spans[index]?.marks); index++, previous = marks) {
    for (let depth = sharedLength(previous, marks), mark; (mark = marks[depth]); depth++) {
      const substitute =
        substitutes.get(mark) ?? substituteFor(mark, labelFrom.bind(null, spans, index, mark), lowering);
      if (substitute !== mark) substitutes.set(mark, substitute);
    }
  }
  if (substitutes.size === 0) return spans;

  const kept = (marks: readonly Mark[]) =>
    marks.flatMap((mark) => {
      const substitute = substitutes.get(mark) ?? mark;
      return 'type' in substitute ? substitute : [];
    });
  const edges = (marks: readonly Mark[], others: readonly Mark[], side: 'before' | 'after') => {
    const shared = sharedLength(marks, others);
    return marks.slice(shared).flatMap((mark, index) => {
      const substitute = substitutes.get(mark) ?? mark;
      if ('type' in substitute || substitute[side] === '') return [];
      const { start, end, content } = mark;
      const range = side === 'before' ? { start, end: content.start } : { start: content.end, end };
      return textSpan(range, substitute[side], kept(marks.slice(0, shared + index)));
    });
  };
  const signsOf = (marks: readonly Mark[]) =>
    marks.some((mark) => substitutes.get(mark) === STRUCK) ? { reopens: STRUCK.before, closes: STRUCK.after } : {};
  return spans.flatMap((span, index) => [
    ...edges(span.marks, spans[index - 1]?.marks ?? NO_MARKS, 'before'),
    { ...span, ...signsOf(span.marks), marks: kept(span.marks) },
    ...edges(span.marks, spans[index + 1]?.marks ?? NO_MARKS, 'after').reverse(),
  ]);
}

function labelFrom(spans: readonly Span[], first: number, mark: Mark): string {
  let label = '';
  for (let index = first, span; (span = spans[index])?.marks.includes(mark); index++) label += span.text;
  return label;
}

/** With all of it bold, if the target draws that. */
export function bold(spans: readonly Span[], { draws }: Lowering): readonly Span[] {
  if (!draws('bold')) return spans;
  const mark: Mark = { type: 'strong', ...NOWHERE, content: NOWHERE, opener: '**', closer: '**' };
  return spans.map((span) => ({ ...span, marks: [mark, ...span.marks.filter(({ type }) => type !== 'strong')] }));
}
