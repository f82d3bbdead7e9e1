// Some changes make sense only together. A quick fix that wrote one alone would damage the source.
import { byPosition, disjoint, editedSlice, overlaps, partitionPoint, replacement } from '../text/edits';
import type { Change, Edit, Range } from '../types';

const DETAILS_TAG = /^<(\/?)details\b/i;
const DEFINES_FOOTNOTE = /^[\s>]*\[\^[^[\]]+\]:/;
const FOOTNOTE_LABEL = /\[\^[^[\]]+\]/;

export class WholeFixes {
  private readonly rewritten: Change[];
  /** By label. */
  private readonly references = new Map<string, Change[]>();
  /** The tags of each `<details>`, in the order of their openers. */
  private readonly details: Change[][] = [];

  constructor(
    private readonly text: string,
    cleanings: readonly Change[],
  ) {
    this.rewritten = disjoint(cleanings.filter(({ kind }) => kind === 'html'));
    const open: Change[][] = [];
    for (const change of this.rewritten) {
      const slash = DETAILS_TAG.exec(text.slice(change.start, change.end))?.[1];
      if (slash === '/') open.pop()?.push(change);
      if (slash !== '') continue;
      const tags = [change];
      open.push(tags);
      this.details.push(tags);
    }
    for (const change of cleanings.filter(({ kind }) => kind === 'footnote')) {
      const label = this.labelOf(change);
      const same = this.references.get(label) ?? [];
      same.push(change);
      this.references.set(label, same);
    }
  }

  /** Whether it has no source of its own, being made in the Markdown that some HTML became. */
  isWithinHtml({ kind, start, end }: Change): boolean {
    const html = this.rewritten[partitionPoint(this.rewritten, (each) => each.end <= start)];
    return kind !== 'html' && html !== undefined && html.start <= start && end <= html.end;
  }

  /** With a footnote its references, and with a summary the tags around it. */
  editsFor(change: Change): Edit[] {
    const { kind, start, end, text } = change;
    const written = this.text.slice(start, end);
    if (DEFINES_FOOTNOTE.test(written)) {
      const references = this.references.get(this.labelOf(change)) ?? [];
      return [change, ...references.filter((each) => !overlaps(each, change))].sort(byPosition);
    }
    if (kind !== 'html' || !text.includes('\n')) return [change];
    if (!/<(?:summary|ol)\b/i.test(written)) return withoutSpareLines(this.text, [change]);

    // What is sent leans on its neighbours' changes, for an empty line or a list's end. The Markdown does not.
    const own = this.rewritten.slice(
      partitionPoint(this.rewritten, (each) => each.end <= start),
      partitionPoint(this.rewritten, (each) => each.start < end),
    );
    const tags = own.flatMap((each) => this.tagsAround(each));
    return withoutSpareLines(this.text, own.length > 0 ? disjoint([...own, ...tags]) : [change]);
  }

  private tagsAround({ start, end }: Range): Change[] {
    if (!/^<summary\b/i.test(this.text.slice(start, end))) return [];
    return this.details[partitionPoint(this.details, ([opener]) => (opener?.start ?? 0) < start) - 1] ?? [];
  }

  private labelOf({ start, end }: Range): string {
    return FOOTNOTE_LABEL.exec(this.text.slice(start, end))?.[0].toLowerCase() ?? '';
  }
}

/** HTML becomes Markdown with empty lines around it, whatever is there already. */
function withoutSpareLines(text: string, edits: readonly Edit[]): Edit[] {
  const ranges: Range[] = [];
  for (let { start, end } of edits) {
    while (/[\r\n]/.test(text.charAt(start - 1))) start--;
    while (/[\r\n]/.test(text.charAt(end))) end++;
    const last = ranges.at(-1);
    if (last && start <= last.end) last.end = end;
    else ranges.push({ start, end });
  }
  return ranges.map((range) => {
    const own = edits.filter((edit) => overlaps(edit, range));
    const lines = editedSlice(text, range, own).replace(/(?:\r?\n){3,}/g, '\n\n');
    const opened = range.start === 0 ? lines.trimStart() : lines;
    return replacement(
      range,
      range.end === text.length ? opened.trimEnd() + (text.endsWith('\n') ? '\n' : '') : opened,
    );
  });
}
