import type { Range } from '../../types';

const TAB_STOP = 4;
const [TAB, LINE_FEED, RETURN, SPACE] = [9, 10, 13, 32];

/** A line, as its containers' markers are taken off it. */
export class Line implements Range {
  /** The first character that is neither taken nor blank, and its column. */
  first: number;
  column = 0;
  /** Where its text ends: at the line ending, or at `marker`. */
  end: number;
  marker: Range | undefined = undefined;
  /** How many of the open containers it goes on. */
  depth = 0;
  /** How many columns are taken. That may be in the middle of a tab. */
  private taken = 0;

  constructor(
    private readonly text: string,
    readonly start: number,
  ) {
    this.first = this.end = start;
    this.skipBlanks();
  }

  get indent(): number {
    return this.column - this.taken;
  }

  /** The first character. */
  get character(): string {
    return this.text.charAt(this.first);
  }

  get isBlank(): boolean {
    const code = this.text.charCodeAt(this.first);
    return code === LINE_FEED || code === RETURN || this.first >= (this.marker?.start ?? this.text.length);
  }

  /** From the first character on. */
  get rest(): string {
    return this.text.slice(this.first, this.end);
  }

  /** Where its last character that is not blank ends. */
  get last(): number {
    let { end } = this;
    for (let code; end > this.first && ((code = this.text.charCodeAt(end - 1)) === SPACE || code === TAB);) end--;
    return end;
  }

  takeColumns(columns: number): void {
    this.taken += Math.min(columns, this.indent);
  }

  /** Takes the indentation and `length` characters. */
  take(length: number): void {
    this.first += length;
    this.taken = this.column += length;
    this.skipBlanks();
  }

  private skipBlanks(): void {
    for (let code; (code = this.text.charCodeAt(this.first)) === SPACE || code === TAB; this.first++) {
      this.column += code === TAB ? TAB_STOP - (this.column % TAB_STOP) : 1;
    }
  }
}
