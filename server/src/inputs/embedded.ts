import { Revision, type Edit, type Finding, type Rendered, type Range } from '../engine/service';

/** A text that stands inside another in some other form: escaped, indented, or as a template. */
export interface Embedded {
  text: string;
  /** Of a template's rendering. */
  origin?: Rendered;
  /** Where a range of `text` stands in the source. It never parts an escape. */
  toSource: (range: Range) => Range;
  /** The offset in `text` nearest to an offset in the source. */
  fromSource: (offset: number) => number;
}

/** The text that `edits` make of `source`. They are in order, and `source` stands at `base` in its file. */
export function embed(source: string, edits: readonly Edit[], base = 0): Embedded {
  const revision = new Revision(source, edits);
  const { text } = revision;
  return {
    text,
    toSource: ({ start, end }) => {
      // At the very end, stay before a closing quote that was removed.
      const first = revision.sourceOffset(start, start > 0 && start >= text.length ? 'end' : 'start');
      return { start: base + first, end: base + (end > start ? revision.sourceOffset(end, 'end') : first) };
    },
    fromSource: (position) => Math.min(revision.resultOffset(Math.max(0, position - base), 'start'), text.length),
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

/** Moves a finding to the source. Its fixes are dropped, since the source spells them in some other way. */
export function placeFinding(finding: Finding, { toSource }: Embedded): Finding {
  return { ...finding, ...toSource(finding), fixes: [] };
}
