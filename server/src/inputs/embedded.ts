import { applyEdits, partitionPoint } from '../engine/edits';
import type { Edit, Finding, Range } from '../engine/types';

/** A text that stands inside another in some other form: escaped, indented, or as a template. */
export interface Embedded {
  text: string;
  /** Where a range of `text` stands in the source. It never parts an escape. */
  toSource: (range: Range) => Range;
  /** The offset in `text` nearest to an offset in the source. */
  fromSource: (offset: number) => number;
}

/** The text that `edits` make of `source`. They are in order, and `source` stands at `base` in its file. */
export function embed(source: string, edits: readonly Edit[], base = 0): Embedded {
  const text = applyEdits(source, edits);
  let growth = 0;
  const pairs = edits.map((from) => {
    const start = from.start + growth;
    growth += from.text.length - (from.end - from.start);
    return { from, to: { start, end: from.end + growth } };
  });

  const startOf = (offset: number): number => {
    const pair = pairs[partitionPoint(pairs, ({ to }) => to.start <= offset) - 1];
    if (!pair) return offset;
    return offset < pair.to.end ? pair.from.start : pair.from.end + offset - pair.to.end;
  };
  const endOf = (offset: number): number => {
    const pair = pairs[partitionPoint(pairs, ({ to }) => to.start < offset) - 1];
    return pair ? pair.from.end + Math.max(0, offset - pair.to.end) : offset;
  };

  return {
    text,
    toSource: ({ start, end }) => {
      // At the very end, stay before a closing quote that was removed.
      const first = start > 0 && start >= text.length ? endOf(start) : startOf(start);
      return { start: base + first, end: base + (end > start ? endOf(end) : first) };
    },
    fromSource: (position) => {
      const offset = Math.max(0, position - base);
      const pair = pairs[partitionPoint(pairs, ({ from }) => from.start <= offset) - 1];
      const mapped = !pair ? offset : offset < pair.from.end ? pair.to.start : pair.to.end + offset - pair.from.end;
      return Math.min(mapped, text.length);
    },
  };
}

/** `inner` stands in the text of `outer`. */
export function within(outer: Embedded, inner: Embedded): Embedded {
  return {
    text: inner.text,
    toSource: (range) => outer.toSource(inner.toSource(range)),
    fromSource: (offset) => inner.fromSource(outer.fromSource(offset)),
  };
}

/** Moves a finding to the source. Its fixes are kept only given a way to `escape` them, and are never applied unasked. */
export function placeFinding(finding: Finding, { toSource }: Embedded, escape?: (text: string) => string): Finding {
  const fixes = escape
    ? finding.fixes.map(({ title, edits }) => ({
        title,
        safe: false,
        edits: edits.map((edit) => ({ ...toSource(edit), text: escape(edit.text) })),
      }))
    : [];
  return { ...finding, ...toSource(finding), fixes };
}
