import { partitionPoint, shifted } from '../text/edits';
import type { Range } from '../types';
import { allowLength } from './limits';

/** A stretch of a rendering, and the template text that made it. */
interface Span extends Range {
  source: Range;
  /** A `copy` is that very text, so that each character has its own place. */
  kind: 'copy' | 'included' | 'value';
}

const extentOf = (turns: Range[]): number => (turns.at(-1)?.end ?? 0) - (turns[0]?.start ?? 0);

/** A rendering as it is written, which knows where each part of it came from. */
export class Output {
  text = '';
  /** The turns of the loop that wrote the most, such as the alerts of a notification. */
  items: Range[] = [];
  private readonly spans: Span[] = [];

  /** Writes text of the template that stands at `start`. */
  copy(text: string, start: number): void {
    this.add(text, { start, end: start + text.length }, 'copy');
  }

  /** Writes what a tag prints. */
  print(text: string, { start, end }: Range): void {
    this.add(text, { start, end }, 'value');
  }

  /** Writes text of another template, which the tag at this range brings in. */
  include(text: string, { start, end }: Range): void {
    this.add(text, { start, end }, 'included');
  }

  /** Writes another output, whose template stands at `base` in ours. */
  append({ text, spans, items }: Output, base = 0): void {
    this.noteLoop(items.map((item) => shifted(item, this.text.length)));
    for (const { start, end, source, kind } of spans)
      this.add(text.slice(start, end), { start: base + source.start, end: base + source.end }, kind);
  }

  /** Gives a loop its items, and notes what each turn writes. */
  *turns<Item>(items: Iterable<Item>): Generator<Item> {
    const turns: Range[] = [];
    try {
      for (const item of items) {
        const start = this.text.length;
        yield item;
        turns.push({ start, end: this.text.length });
      }
    } finally {
      this.noteLoop(turns);
    }
  }

  noteLoop(turns: Range[]): void {
    if (extentOf(turns) >= Math.max(1, extentOf(this.items))) this.items = turns;
  }

  readonly isValue = (offset: number): boolean => this.spanAt(offset)?.kind === 'value';

  /** A loop or a call can put the end of a range above its start; then the source takes in both. */
  readonly toSource = ({ start, end }: Range): Range => {
    const first = this.sourceOf(start);
    if (end <= start) {
      const offset = start < this.text.length ? first.start : first.end;
      return { start: offset, end: offset };
    }
    const last = this.sourceOf(end - 1);
    return { start: Math.min(first.start, last.start), end: Math.max(first.end, last.end) };
  };

  /** Where the template text at `offset` is first written, or else the nearest text after it that is. */
  readonly fromSource = (offset: number): number => {
    let next: Span | undefined;
    for (const span of this.spans) {
      const { start, end } = span.source;
      if (start <= offset && offset < end) return span.start + (span.kind === 'copy' ? offset - start : 0);
      if (offset < start && start < (next?.source.start ?? Infinity)) next = span;
    }
    return next?.start ?? this.text.length;
  };

  private spanAt(offset: number): Span | undefined {
    return this.spans[partitionPoint(this.spans, ({ start }) => start <= offset) - 1];
  }

  private sourceOf(offset: number): Range {
    const span = this.spanAt(offset);
    if (span?.kind !== 'copy') return span?.source ?? { start: 0, end: 0 };
    const start = span.source.start + Math.min(offset, span.end - 1) - span.start;
    return { start, end: start + 1 };
  }

  private add(text: string, source: Range, kind: Span['kind']): void {
    if (text === '') return;
    const start = this.text.length;
    this.spans.push({ start, end: allowLength(start + text.length), source, kind });
    this.text += text;
  }
}
