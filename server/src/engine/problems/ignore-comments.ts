import { byPosition, partitionPoint } from '../text/edits';
import { lineEnd, skipSpace } from '../text/lines';
import type { ParsedText } from '../markdown/parsed-text';
import type { Range } from '../types';
import { perSegment } from './problem';
import { templateComments } from './template-comments';

const COMMENT = /<!--\s*chatmd-(disable-next-line|disable|enable)((?:[\s,][\w\s,-]{0,500}?)?)-->/g;

const comments = perSegment((segment) =>
  Array.from(segment.masked.matchAll(COMMENT))
    .filter(({ index }) => segment.pathTo(index).at(-1)?.type === 'html')
    .map(({ index, 0: source, 1: action, 2: ids = '' }) => ({
      start: index,
      end: index + source.length,
      action,
      ids: ids.split(/[\s,]+/).filter(Boolean),
    })),
);

/** The problems of one rule that no ignore comment silences. */
export const withoutIgnored = <T extends Range>(parsed: ParsedText, rule: string, problems: T[]): T[] =>
  problems.length === 0 ? problems : problems.filter(heededBy(parsed, rule));

/** Whether a problem of `rule` is left alone by the ignore comments. One that names no rule means all of them. */
export function heededBy(parsed: ParsedText, rule: string): (problem: Range) => boolean {
  const { text } = parsed;
  const relevant = [...comments(parsed), ...templateComments(text)]
    .sort(byPosition)
    .filter(({ ids }) => ids.length === 0 || ids.includes(rule));
  if (relevant.length === 0) return () => true;
  const switches = relevant.filter(({ action }) => action !== 'disable-next-line');
  const lines = relevant
    .filter(({ action }) => action === 'disable-next-line')
    .map(({ end }) => skipSpace(text, lineEnd(text, end)))
    .map((start) => ({ start, end: lineEnd(text, start) }));

  return ({ start, end }) => {
    const disabled = switches[partitionPoint(switches, (comment) => comment.start <= start) - 1]?.action === 'disable';
    const line = lines[partitionPoint(lines, (each) => each.end < start)];
    return !disabled && !(line && line.start <= end);
  };
}
