// Some changes make sense only together. A quick fix that wrote one alone would damage the source.
import { byPosition, overlaps } from '../text/edits';
import { lineAt, skipSpace, skipSpaceBack } from '../text/lines';
import type { Change, Edit, Range } from '../types';

const DEFINES_FOOTNOTE = /^[\s>]*\[\^[^[\]]+\]:/;
const FOOTNOTE_LABEL = /\[\^[^[\]]+\]/;
const NUMBERED = /^\s*\d+[.)] /;

export class WholeFixes {
  /** By label. */
  private readonly references = new Map<string, Change[]>();

  constructor(
    private readonly text: string,
    cleanings: readonly Change[],
  ) {
    for (const change of cleanings.filter(({ kind }) => kind === 'footnote')) {
      const label = this.labelOf(change);
      if (!this.references.get(label)?.push(change)) this.references.set(label, [change]);
    }
  }

  /** With a footnote, its references. None for HTML whose Markdown would change what stands around it. */
  editsFor(change: Change): Edit[] {
    const written = this.text.slice(change.start, change.end);
    if (change.kind === 'html' && this.leansOnNeighbours(change, written)) return [];
    const references = DEFINES_FOOTNOTE.test(written) ? (this.references.get(this.labelOf(change)) ?? []) : [];
    return [change, ...references.filter((each) => !overlaps(each, change))].sort(byPosition);
  }

  private leansOnNeighbours({ start, end }: Range, written: string): boolean {
    const { text } = this;
    const isHalf = written.split(/<details\b/i).length !== written.split(/<\/details\b/i).length;
    const beside = [skipSpaceBack(text, start), skipSpace(text, end)];
    return isHalf || (/<ol\b/i.test(written) && beside.some((offset) => NUMBERED.test(lineAt(text, offset).text)));
  }

  private labelOf({ start, end }: Range): string {
    return FOOTNOTE_LABEL.exec(this.text.slice(start, end))?.[0].toLowerCase() ?? '';
  }
}
