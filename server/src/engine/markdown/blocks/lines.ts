// Where the lines of a text end: at a line ending, or at a marker that is not in code or in a comment.
import { lineEnd } from '../../text/lines';
import { Line } from './line';

/** How far ahead a code span or a comment may close. */
export const SPAN_REACH = 16_384;
const ESCAPE_OR_OPENER = /\\[\\`<]|`+|<!--/g;
/** An empty line, or one that starts a block. */
const ENDS_PARAGRAPH = /(?:\r\n|\n|\r(?!\n))[ \t>]*(?:[\r\n]|(?:[-+*]|#+|\d+[.)]) |```|~~~|\|)/;

export class Lines {
  /** How far the text has been looked at. */
  seen = 0;
  /** Where the search for code spans stands. */
  private scanned = 0;

  /** `ends` finds line endings and markers, and is global. `literal`: whether markers split in code too. */
  constructor(
    private readonly text: string,
    private readonly ends: RegExp,
    private readonly literal: boolean,
  ) {}

  /** The line after `line`, or the first. Its end is not known yet. None follows a marker. */
  after(line?: Line): Line | undefined {
    const { text } = this;
    const start = line ? line.end + (text.startsWith('\r\n', line.end) ? 2 : 1) : 0;
    if (line?.marker) return undefined;
    this.see(start);
    return start < text.length ? new Line(text, start) : undefined;
  }

  /** Ends a line at its line ending or its first marker. */
  end(line: Line, from = line.first): void {
    const { text, ends } = this;
    ends.lastIndex = from;
    const { index = text.length, 0: found = '\n' } = ends.exec(text) ?? {};
    line.end = index;
    line.marker = found === '\n' || found === '\r' ? undefined : { start: index, end: index + found.length };
    this.see(index + found.length);
  }

  /** Takes the markers of a line of code for text. */
  passMarkers(line: Line): void {
    if (!line.marker || this.literal) return;
    line.marker = undefined;
    this.see((line.end = lineEnd(this.text, line.end)));
  }

  /** The same for those in the code spans and comments of a block that starts at `start`. */
  passMarkersInSpans(line: Line, start: number, isHtml: boolean): void {
    this.scanned = Math.max(this.scanned, start);
    while (line.marker && !this.literal && this.isInSpan(line.marker.start, isHtml)) this.end(line, line.marker.end);
  }

  private isInSpan(offset: number, isHtml: boolean): boolean {
    while (this.scanned <= offset) {
      ESCAPE_OR_OPENER.lastIndex = 0;
      const match = ESCAPE_OR_OPENER.exec(this.text.slice(this.scanned, offset));
      if (!match) return false;
      const end = this.scanned + match.index + match[0].length;
      this.scanned = match[0].startsWith('\\') ? end : this.endOfSpan(end, match[0], isHtml);
    }
    return true;
  }

  /** Or `start`, if nothing closes the span. */
  private endOfSpan(start: number, opener: string, isHtml: boolean): number {
    const isComment = opener === '<!--';
    if (isHtml && !isComment) return start;
    const closer = isComment ? '-->' : opener;
    const closerOrEnd = new RegExp(
      `${isComment ? closer : `(?<!\`)${closer}(?!\`)`}${isHtml ? '' : `|${ENDS_PARAGRAPH.source}`}`,
    );
    const match = closerOrEnd.exec(this.text.slice(start, start + SPAN_REACH));
    const end = start + (match ? match.index + match[0].length : SPAN_REACH);
    this.see(end);
    return match?.[0] === closer ? end : start;
  }

  private see(offset: number): void {
    this.seen = Math.max(this.seen, offset + 1);
  }
}
