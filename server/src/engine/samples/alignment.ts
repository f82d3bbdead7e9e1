import { diffLines } from 'diff';
import type { Edit } from '../types';

/** Past this many changed lines, comparing takes too long, and all that differs counts as one change. */
const MAX_CHANGED_LINES = 1000;

/** Edits that turn a template into its rendering. The libraries keep no positions, so the two are compared. */
export function alignment(template: string, rendered: string): Edit[] {
  const parts = diffLines(template, rendered, { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return [narrowed(template, { start: 0, end: template.length, text: rendered })];
  const edits: Edit[] = [];
  let offset = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const edit = edits.at(-1)?.end === offset ? edits.pop() : undefined;
      edits.push({ start: edit?.start ?? offset, end, text: (edit?.text ?? '') + (added ? value : '') });
    }
    offset = end;
  }
  return edits.map((edit) => narrowed(template, edit));
}

/** Without the text at either end that the edit leaves as it is. */
function narrowed(template: string, { start, end, text }: Edit): Edit {
  const shorter = Math.min(end - start, text.length);
  let head = 0;
  while (head < shorter && template[start + head] === text[head]) head++;
  let tail = 0;
  while (tail < shorter - head && template[end - 1 - tail] === text[text.length - 1 - tail]) tail++;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}
