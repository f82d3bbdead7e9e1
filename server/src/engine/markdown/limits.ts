// docs/limits.md lists these.
import { commonEnds } from '../text/common-ends';
import { figure, type Say } from '../text/locale';

/** In UTF-16 units. */
export const MAX_DOCUMENT_LENGTH = 16 * 1024 * 1024;
/** Of a reply's lines and marks, which is what a delivery's memory goes with. */
const MAX_PARTS = 450_000;
/** A marker makes a message, and an underline is read twice. */
const PARTS_OF_DIVIDER = 3;
/** Of lists and quotes. */
export const MAX_NESTING = 100;
/** Of emphasis and links. */
export const MAX_STYLE_DEPTH = 32;

export type Limit = 'document' | 'parts' | 'nesting';

/** The end of a line that has text, a run of emphasis, another sign of markup, an item in an item, or a drawn wall. */
const PART = /[\r\n]+|[*_`~]+|[|[\]<$\\&>]|[-+.)] (?=[-+\d])|[│║├└┌]/;

/** Where a text passes a limit of its size. */
export interface Excess {
  start: number;
  limit: Limit;
}

/** Checks the versions of one text. It counts again only when they have changed by more than the last count left room for. */
export class SizeCheck {
  private last = '';
  private room = MAX_PARTS;

  /** `markers`: those of a reply. A document is not delivered, and so may have any number of parts. */
  constructor(private readonly markers?: RegExp) {}

  excessOf(text: string): Excess | undefined {
    const start = this.markers && text.length > MAX_PARTS ? this.partPastLimit(text, this.markers) : undefined;
    if (start !== undefined) return { start, limit: 'parts' };
    return text.length > MAX_DOCUMENT_LENGTH ? { start: MAX_DOCUMENT_LENGTH, limit: 'document' } : undefined;
  }

  private partPastLimit(text: string, markers: RegExp): number | undefined {
    const { prefix, suffix } = commonEnds(this.last, text);
    // An edit may also part a run in two.
    this.room -= text.length - prefix - suffix + 1;
    this.last = text;
    if (this.room >= 0) return undefined;
    const parts = new RegExp(`(${markers.source}|-{3,}|={3,})|${PART.source}`, 'g');
    this.room = MAX_PARTS;
    for (const { index, 1: divider } of text.matchAll(parts)) {
      if (index >= MAX_DOCUMENT_LENGTH) break;
      if ((this.room -= divider === undefined ? 1 : PARTS_OF_DIVIDER) < 0) return index;
    }
    return undefined;
  }
}

export function describeLimit(limit: Limit, say: Say): string {
  switch (limit) {
    case 'document':
      return say('The text is over the limit of 16 MB.', '文本超过了 16 MB 的上限。');
    case 'parts':
      return say(
        `The reply is over the limit of ${figure(MAX_PARTS)} lines and markup signs.`,
        `回复的行数与标记符号数之和超过了 ${figure(MAX_PARTS)} 的上限。`,
      );
    case 'nesting':
      return say(
        `This line is nested past the limit of ${MAX_NESTING} levels.`,
        `这一行的嵌套超过了 ${MAX_NESTING} 层的上限。`,
      );
  }
}
