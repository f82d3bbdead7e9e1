// Gathers the changes of all steps of a delivery, with ranges in the source.
import type { ParsedText } from '../markdown/parsed-text';
import type { Stage } from '../clean/stages';
import { byPosition, disjoint, editedSlice, shifted } from '../text/edits';
import type { Change, ChangeKind, Edit, Range } from '../types';
import type { Flow } from './flow';
import { changesIn, type SectionChanges } from './section-changes';

/** A change at its range in the cleaned text. */
interface Placed extends Range {
  inSource: Change;
  /** Absent for a change of cleaning, which that text has already, and for one inside another. */
  edit?: Edit;
}

/** Changes that overlap in the cleaned text, as one that says what was finally sent. */
interface Merged {
  outer: Change;
  /** Those of other kinds, each by itself. */
  inner: Change[];
}

/**
 * In source order, and worked out only as far as they are read. Those that are not `wanted` are left out, unless they
 * are merged with one of cleaning.
 */
export function* mergedChanges(flow: Flow, wanted: (kind: ChangeKind) => boolean = () => true): Generator<Merged> {
  const { cleaned, sections, offsets, markdown } = flow;
  const { revision } = cleaned;
  const waiting = placedChangesOf(cleaned);
  let group: Placed[] = [];
  let reached = 0;
  const done: Merged[] = [];
  const add = (placed: Placed) => {
    if (placed.start >= reached && group.length > 0) {
      done.push(merged(group, revision.text, reached));
      group = [];
    }
    group.push(placed);
    reached = Math.max(reached, placed.end);
  };

  let next = waiting.pop();
  let printed: SectionChanges | undefined;
  for (let index = 0, section; (section = sections[index]); index++) {
    const base = offsets[index] ?? 0;
    printed = changesIn(section, printed, markdown, cleaned.parsed.env);
    for (const { kind, text, start: from, end: to, repairs } of printed.list) {
      const [start, end] = [base + from, base + to];
      for (; next && (next.start - start || next.end - end) <= 0; next = waiting.pop()) add(next);
      if (start >= reached && end <= (next?.start ?? end) && !wanted(kind) && repairs.length === 0) continue;
      const source = revision.toSource({ start, end });
      add({ start, end, edit: { start, end, text }, inSource: { kind, start: source.start, end: source.end, text } });
      for (const repair of repairs) {
        const place = shifted(repair, base);
        const { start, end } = revision.toSource(place);
        add({ start: place.start, end: place.end, inSource: { ...repair, start, end } });
      }
    }
    if (done.length > 0) yield* done.splice(0);
  }
  for (; next; next = waiting.pop()) add(next);
  yield* done;
  if (group.length > 0) yield merged(group, revision.text, reached);
}

/** The last comes first. */
const placedChangesOf = ({ revision, changes }: Stage): Placed[] =>
  changes
    .map((change) => ({
      start: revision.resultOffset(change.start, 'start'),
      end: revision.resultOffset(change.end, 'end'),
      inSource: change,
    }))
    .sort(byPosition)
    .reverse();

function merged(group: Placed[], cleaned: string, reached: number): Merged {
  const [first] = group;
  if (group.length === 1 && first?.edit) return { outer: first.inSource, inner: [] };
  const members = group.map((item) => item.inSource);
  const weight = ({ kind, start, end }: Change) => (kind === 'spacing' ? -1 : end - start);
  const { kind } = members.reduce((widest, each) => (weight(each) > weight(widest) ? each : widest));
  const start = members.reduce((least, each) => Math.min(least, each.start), Infinity);
  const end = members.reduce((most, each) => Math.max(most, each.end), 0);
  const edits = group.map(({ edit }) => edit).filter((edit) => edit !== undefined);
  return {
    outer: { kind, start, end, text: editedSlice(cleaned, { start: first?.start ?? 0, end: reached }, edits) },
    inner: members.filter((member) => member.kind !== kind && member.kind !== 'spacing'),
  };
}

/** One by one, with the inner ones after their outer one. */
export function* changesOf(flow: Flow, wanted?: (kind: ChangeKind) => boolean): Generator<Change> {
  for (const { outer, inner } of mergedChanges(flow, wanted)) {
    if (wanted?.(outer.kind) !== false) yield outer;
    for (const change of inner) if (wanted?.(change.kind) !== false) yield change;
  }
}

export function frontMatterOf({ frontMatter, document }: ParsedText): Change[] {
  return frontMatter?.end === document.start ? [{ kind: 'front-matter', start: 0, end: document.start, text: '' }] : [];
}

export function forcedCutsOf(broken: Range[], source: string): Change[] {
  return disjoint(broken).map(({ start, end }) => ({ kind: 'forced-cut', start, end, text: source.slice(start, end) }));
}
