// Template tags: Jinja, Handlebars, Go and `${…}`. They are masked before parsing, which makes them opaque.
import { applyEdits, replacement } from '../text/edits';
import { linesOf, lineStart } from '../text/lines';
import { forwardSearch } from '../text/search';
import type { Edit, Range } from '../types';

export type TagMode = 'inline' | 'multiline' | 'off';

export const MAX_TAG_LENGTH = 4096;

const CLOSERS: Record<string, string> = {
  '{{!--': '--}}',
  '{{{': '}}}',
  '{{': '}}',
  '{%': '%}',
  '{#': '#}',
  '${': '}',
};
const OPENER = /\{\{!--|\{\{\{?|\{[%#]|\$\{(?!\{)/g;
/** The longest run of emphasis delimiters, and one character. */
const EDGE_REACH = 7;
const FENCE = /(?:`{3,}|~{3,})[\w+-]*/;
const FENCE_LINE = /[\r\n][ \t>]*(?:```|~~~)/;
const BLOCK_TAG =
  /^(?:\{[%#]|\{\{[-~]?\s*(?:#(?![^\s{}]*#\}\})|[/^!>]|(?:if|else|end|range|with|define|block|template|break|continue)\b|\$\w+\s*:?=))/;

/** The tags of `text`, in linear time. Those in code are among them: callers read code from the unmasked text. */
export function findTags(text: string, mode: TagMode): Range[] {
  const tags: Range[] = [];
  if (mode === 'off' || !hasTagOpener(text)) return tags;
  const find = forwardSearch(text);
  for (const { index: start, 0: opener } of text.matchAll(OPENER)) {
    if (start < (tags.at(-1)?.end ?? 0)) continue;
    const closer = CLOSERS[opener] ?? '';
    const body = start + opener.length;
    const end = find(closer, body) + closer.length;
    if (end - start > MAX_TAG_LENGTH || find(opener, body) < end) continue;
    if (mode === 'inline' && Math.min(find('\n', body), find('\r', body)) < end) continue;
    if (!leavesCode(text, { start, end })) tags.push({ start, end });
  }
  return tags;
}

/** `text` with each tag turned into letters. */
export function maskTags(text: string, tags: readonly Range[]): string {
  if (tags.length === 0) return text;
  const masks = tags.map((tag) => replacement(tag, 'x'.repeat(tag.end - tag.start)));
  const masked = applyEdits(text, masks);
  const controls = tags.filter(({ start, end }) => BLOCK_TAG.test(text.slice(start, end)));
  return applyEdits(
    masked,
    controls.flatMap((tag) => softenedEdges(masked, tag)),
  );
}

/**
 * A control tag prints nothing, so it must not keep the emphasis beside it from opening or closing. A letter does that
 * where punctuation stands on the far side of the delimiters, so there the mask ends in punctuation too.
 */
function softenedEdges(masked: string, { start, end }: Range): Edit[] {
  const before = /(?![*_~])[\p{P}\p{S}][*_~]+$/u.test(masked.slice(Math.max(0, start - EDGE_REACH), start));
  const after = /^[*_~]+(?![*_~])[\p{P}\p{S}]/u.test(masked.slice(end, end + EDGE_REACH));
  return [...(before ? [start] : []), ...(after ? [end - 1] : [])].map((at) => ({ start: at, end: at + 1, text: '%' }));
}

/** Looking for a string is many times quicker than for a pattern. */
export const hasTagOpener = (text: string): boolean => text.includes('{') && text.search(OPENER) >= 0;

export const hasBlockTag = (text: string): boolean =>
  findTags(text, 'multiline').some(({ start, end }) => BLOCK_TAG.test(text.slice(start, end)));

/** Whether `line` holds only tags that steer the template, such as `{% endif %}`, and so renders as nothing. */
export function isBlockTagLine(line: string, mode: TagMode): boolean {
  const tags = findTags(line, mode);
  if (tags.length === 0) return false;
  const rest = applyEdits(
    line,
    tags.map((tag) => replacement(tag, '')),
  );
  return /^[\s>]*$/.test(rest) && tags.every(({ start, end }) => BLOCK_TAG.test(line.slice(start, end)));
}

/** Whether a fence shares its line with control tags, as in "{% if a %}```json". Only a rendering shows where its code ends. */
export const hasSteeredFence = (text: string, mode: TagMode): boolean =>
  linesOf(text).some(({ text: line }) => FENCE.test(line) && isBlockTagLine(line.replace(FENCE, ''), mode));

/** Whether masking the range would hide the end of a code span or fence, as in "`{{` and `}}`". */
function leavesCode(text: string, { start, end }: Range): boolean {
  const tag = text.slice(start, end);
  if (FENCE_LINE.test(tag)) return true;
  if (!tag.includes('`')) return false;
  const before = text.slice(Math.max(0, start - MAX_TAG_LENGTH), start);
  const runs = before.slice(lineStart(before, before.length)).match(/`+/g) ?? [];
  return runs.length % 2 === 1;
}
