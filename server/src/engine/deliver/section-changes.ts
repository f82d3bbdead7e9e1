// Changes are read off what was printed, so that the source with them is what is sent, whatever a printer did.
import type { Lowered } from '../lower/lowering';
import type { Environment } from '../markdown/parsed-text';
import type { Segment } from '../markdown/segment';
import type { Leaf } from '../message/tree';
import type { MarkdownPrinter } from '../print/markdown';
import { indented, marginOf, type Printed } from '../print/printer';
import { commonEnds } from '../text/common-ends';
import { editedSlice, overlapping } from '../text/edits';
import { skipSpace, skipSpaceBack } from '../text/lines';
import type { Change, Edit } from '../types';

/** All that the changes of a section depend on of those before it. Equal keys give equal changes. */
interface Preceding {
  key: string;
  printed?: Printed;
  /** The white space since that leaf. */
  trail: string;
}

interface PrintedChange extends Change {
  /** The repairs inside a change of another kind, such as those of a table that becomes a list. */
  repairs: Change[];
}

export interface SectionChanges {
  /** The key of what preceded when they were worked out. */
  key: string;
  /** As they would be written into a Markdown file. The first may start before the segment does. */
  list: readonly PrintedChange[];
  next: Preceding;
}

/** What is needed of a section. */
interface LoweredSegment {
  segment: Segment;
  leaves: readonly Leaf[];
  lowered: readonly Lowered[];
  changes?: SectionChanges;
}

const NOTHING: Preceding = { key: '', trail: '' };

/** `above`: the changes of the section before. */
export function changesIn(
  section: LoweredSegment,
  above: SectionChanges | undefined,
  printer: MarkdownPrinter,
  { pace }: Environment,
): SectionChanges {
  const before = above?.next ?? NOTHING;
  if (section.changes?.key === before.key) return section.changes;
  const { segment, leaves, lowered } = section;
  let previous = before.printed;
  const printed = leaves.map((leaf) => (previous = printer.print(leaf, previous)));
  const { list, trail } = compare(segment.text, before, printed, lowered, printer);
  const next = previous && !segment.marker ? { key: keyOf(previous, trail), printed: previous, trail } : NOTHING;
  section.changes = { key: before.key, list, next };
  pace();
  return section.changes;
}

/** The next top-level block is printed by the outermost container of this leaf, and by the white space after it. */
function keyOf({ leaf, frames: [frame] }: Printed, trail: string): string {
  const item = frame?.container.type === 'item' ? frame.container : undefined;
  const list = item ? `${item.number ?? ''}${item.table ? 'row' : ''}` : '';
  return `${frame?.first ?? ''}|${frame?.state ?? ''}|${list}|${leaf.after ?? 0}|${trail}`;
}

/** The differences between a segment and its printed leaves, and the white space that ends it. */
function compare(
  segment: string,
  before: Preceding,
  printed: readonly Printed[],
  lowered: readonly Lowered[],
  printer: MarkdownPrinter,
): { list: PrintedChange[]; trail: string } {
  const shift = before.trail.length;
  const text = before.trail + segment;
  const edits: Edit[] = [];
  const put = (start: number, end: number, sent: string) => {
    if (text.slice(start + shift, end + shift) !== sent)
      edits.push({ start: start + shift, end: end + shift, text: sent });
  };

  // White space before the first text of a message is no change.
  let reached = before.printed ? -shift : skipSpace(segment, 0);
  for (const [index, each] of printed.entries()) {
    const { leaf, frames, gap, lead, body } = each;
    // A container that lowering made belongs to what it was made from.
    const madeUp = frames.reduce(
      (all, { container, first }) => (container.start >= leaf.start ? all + first : all),
      '',
    );
    const outer = gap + lead.slice(0, Math.max(0, lead.length - madeUp.length));
    const isFirst = index === 0 && !before.printed;
    put(Math.min(reached, leaf.start), leaf.start, isFirst ? outer.trimStart() : outer);
    if (body !== leaf.written || madeUp !== '')
      for (const part of placed(each, madeUp, printer)) put(part.start, part.end, part.text);
    reached = leaf.end;
  }
  const end = Math.max(reached, skipSpaceBack(text, text.length) - shift);
  put(reached, end, '');

  const labels = lowered.map(({ kind, start, end, fix }) => ({ kind, start: start + shift, end: end + shift, fix }));
  const list = overlapping<Edit | Lowered>([...labels, ...edits]).map(({ start, end, items }): PrintedChange => {
    const own = items.filter((item) => 'text' in item);
    const [label, ...inner] = items
      .filter((item) => 'kind' in item)
      .sort((a, b) => b.end - b.start - (a.end - a.start));
    const sent = editedSlice(text, { start, end }, own);
    const { prefix, suffix } = label ? { prefix: 0, suffix: 0 } : commonEnds(text.slice(start, end), sent);
    return {
      kind: label?.kind ?? 'spacing',
      start: start + prefix - shift,
      end: end - suffix - shift,
      text: sent.slice(prefix, sent.length - suffix),
      repairs: inner.flatMap(({ kind, start, end, fix = [] }) => {
        const range = { start: start - shift, end: end - shift };
        return kind === 'repair' && label?.kind !== kind
          ? { kind, ...range, text: editedSlice(segment, range, fix) }
          : [];
      }),
    };
  });
  return { list, trail: text.slice(end + shift) };
}

/** The body of a leaf as edits that cover its range, in order. Text that was made up or moved joins its neighbour. */
function placed({ leaf, frames }: Printed, lead: string, printer: MarkdownPrinter): Edit[] {
  const margin = marginOf(frames);
  const edits: Edit[] = [];
  let [reached, pending] = [leaf.start, lead];
  for (const { start, end, text: own } of printer.partsOf(leaf)) {
    const text = indented(own, margin);
    const last = edits.at(-1);
    if (start >= reached && start < end && end <= leaf.end) {
      if (start > reached) edits.push({ start: reached, end: start, text: pending });
      edits.push({ start, end, text: start > reached ? text : pending + text });
      [reached, pending] = [end, ''];
    } else if (last && pending === '' && start >= 0 && start < reached) last.text += text;
    else pending += text;
  }
  const last = edits.at(-1);
  if (last && reached === leaf.end) last.text += pending;
  else edits.push({ start: reached, end: leaf.end, text: pending });
  return edits;
}
