// What is wrong with a reply: a list above its messages, and a mark on each place in them.
import { applyEdits, disjoint, overlaps } from '../text/edits';
import type { Say } from '../text/locale';
import type { Finding, Range } from '../types';
import { markup, type Html } from './html';
import { section, SLOT, type Block, type Section } from './section';

const MAX_LISTED = 50;
/** In characters, of a quoted place and of the text on each side of it. */
const MAX_MARKED = 80;
const AROUND = 40;
/** What these rules find is not quoted, since a page is passed on to others. */
const PRIVATE = ['leaked-reasoning', 'hidden-text'];

/** A finding at its range in the file. */
export interface Located extends Finding {
  /** Its range in the reply. Absent when it is about the record around the reply. */
  inReply?: Range;
}

/** Advice about what the sanitizer mends anyway is not a problem. */
export const isProblem = ({ severity }: Finding): boolean => severity === 'warning' || severity === 'error';

/**
 * The list of the problems among `findings`, errors first, each a block at its range in the file, and `sections` with
 * their places marked. The blocks of `sections` have ranges in `reply`.
 */
export function withProblems(
  findings: Located[],
  reply: string,
  sections: Section[],
  say: Say,
): { list: Section[]; marked: Section[] } {
  const all = findings
    .filter(isProblem)
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  if (all.length === 0) return { list: [], marked: sections };
  const blocks = sections.flatMap((each) => each.blocks);
  const unsent = findings.flatMap(({ rule, inReply }) => (PRIVATE.includes(rule) && inReply ? [inReply] : []));
  const marks = new Map<Block, Finding>();

  function linkTo(finding: Finding, { start }: Range): Html | undefined {
    const block = blocks.findLast((each) => each.start <= start) ?? blocks[0];
    if (!block) return undefined;
    const first = marks.get(block) ?? finding;
    marks.set(block, first);
    return markup` <a href="#${anchorOf(first)}">${say('Show in the reply ↓', '在回复中查看 ↓')}</a>`;
  }

  const listed = all.slice(0, MAX_LISTED).map((finding) => {
    const { start, end, rule, severity, message, inReply } = finding;
    const place = inReply && [linkTo(finding, inReply), quoted(reply, inReply, unsent)];
    const html = markup`<p class="note ${severity}" tabindex="0">${message} <code>${rule}</code>${place}</p>`;
    return { start, end, html: html.source };
  });
  const rest = all.length - listed.length;
  const more = rest > 0 && markup`<p class="note">${say(`And ${rest} more.`, `另有 ${rest} 个。`)}</p>`;
  return {
    list: [section(markup`<div class="problems">${SLOT}${more}</div>`, listed)],
    marked: sections.map(({ html, blocks }) => ({
      html,
      blocks: blocks.map((each) => flagged(each, marks.get(each))),
    })),
  };
}

/** An offset in the file, so it is unique on a page of many replies. */
const anchorOf = ({ start }: Finding): string => `at-${start}`;

function flagged(block: Block, finding: Finding | undefined): Block {
  if (!finding) return block;
  const attributes = markup` id="${anchorOf(finding)}" data-problem="${finding.severity}"`.source;
  return { ...block, html: block.html.replace(/^<\w+/, (opener) => opener + attributes) };
}

/** The place as it was written, since a repair may leave no trace of it in the messages. */
function quoted(reply: string, { start, end }: Range, unsent: Range[]): Html {
  const markEnd = Math.min(end, start + MAX_MARKED);
  const [from, to] = [Math.max(0, start - AROUND), markEnd < end ? markEnd : end + AROUND];
  const piece = (first: number, last: number) => {
    const gaps = disjoint(unsent.filter((range) => overlaps(range, { start: first, end: last })));
    const edits = gaps.map((gap) => ({ start: Math.max(0, gap.start - first), end: gap.end - first, text: '…' }));
    // A cut may part a surrogate pair.
    return applyEdits(reply.slice(first, last), edits).replace(/\p{Surrogate}/gu, '');
  };
  const before = (from > 0 ? '…' : '') + piece(from, start).trimStart();
  const after = piece(markEnd, to).trimEnd() + (to < reply.trimEnd().length ? '…' : '');
  return markup`<samp>${before}<mark>${piece(start, markEnd)}</mark>${after}</samp>`;
}
