// A text with letters for its template tags. Making that copies all of it, so it waits until a tag is near.
import { commonEnds } from '../text/common-ends';
import { lineEnd, lineStart } from '../text/lines';
import type { Range } from '../types';
import type { Grammar } from './grammar';
import { findTags, hasTagOpener, maskTags, MAX_TAG_LENGTH } from './tags';

/** A tag depends on no text further from its opener than this. */
const REACH = MAX_TAG_LENGTH + 16;

/** Serves the versions of one text. */
export class Masking {
  /** The version that was last masked. */
  private last = { text: '', masked: '' };
  /** How many characters have been searched for tags since then. */
  private searched = 0;

  constructor(private readonly grammar: Grammar) {}

  fork(): Masking {
    return Object.assign(new Masking(this.grammar), { last: this.last });
  }

  /** The masked text, if it is at hand. */
  known(text: string): string | undefined {
    return text === this.last.text ? this.last.masked : undefined;
  }

  /** Whether a tag may reach the range. After as much searching as masking it all would take, the answer is yes. */
  mayHaveTag(text: string, { start, end }: Range): boolean {
    const around = text.slice(Math.max(0, start - REACH), end + REACH);
    this.searched += around.length;
    return this.searched >= text.length || hasTagOpener(around);
  }

  slice(text: string, range: Range): string {
    const masked = this.known(text) ?? (this.mayHaveTag(text, range) ? this.whole(text) : text);
    return masked.slice(range.start, range.end);
  }

  whole(text: string): string {
    const masked = this.known(text) ?? this.fromLast(text);
    this.last = { text, masked };
    this.searched = 0;
    return masked;
  }

  /** Where no tag spans lines, only the lines that differ are searched. */
  private fromLast(text: string): string {
    const { tags, literal, markerPattern } = this.grammar;
    const { masked } = this.last;
    const { prefix, suffix } = tags === 'inline' ? commonEnds(this.last.text, text) : { prefix: 0, suffix: 0 };
    const [start, end] = [lineStart(text, prefix), lineEnd(text, text.length - suffix)];
    const lines = text.slice(start, end);
    // A literal bot cuts inside tags too.
    const whole = findTags(lines, tags).filter(
      (tag) => !literal || lines.slice(tag.start, tag.end).search(markerPattern) < 0,
    );
    if (whole.length === 0 && masked === this.last.text) return text;
    return masked.slice(0, start) + maskTags(lines, whole) + masked.slice(masked.length - (text.length - end));
  }
}
