// The pipeline from a text to the messages that are sent.
import { byPosition, disjoint, partitionPoint } from './edits';
import { InputLimitError } from './errors';
import { countLineEndings, trimSpace } from './lines';
import { excessesOf } from './markdown/excesses';
import { describeLimit, MAX_DOCUMENT_LENGTH, type Excess } from './markdown/limits';
import { parse } from './markdown/parse';
import { Memo } from './memo';
import type { Plan, PlannedMessage, Split } from './plan';
import { prepare, type Prepared } from './prepare';
import type { Reading, Setup } from './reading';
import { sanitize } from './sanitize/sanitize';
import { Budget } from './split/budget';
import { Cutter, type Part } from './split/cut';
import type { MarkerEffect } from './split/division';
import { assemble, type Piece } from './split/pieces';
import { firstLineOf, openingOf, titleOf } from './split/title';
import { Stages } from './stages';
import { TARGETS } from './targets';
import type { Cause, Change, Edit, Range } from './types';

/** A part with its ranges in the source. */
type Draft = Part & { cause: Cause };

/** Plans one text again and again as it is edited, and keeps what it can from one plan to the next. */
export class Planner {
  private readonly stages = new Stages();
  private readonly budget: Budget;
  private readonly firstLines: Memo<string>;
  private readonly fragments: Memo<string>;

  constructor(private readonly setup: Setup) {
    this.budget = new Budget(setup.settings);
    this.firstLines = new Memo(setup.pace);
    this.fragments = new Memo(setup.pace);
  }

  plan(source: Reading): Plan {
    const prepared = this.prepare(source);
    const { reading, revision } = prepared;
    const { pieces, changes } = assemble(reading.document, prepared.markers, reading.setup);
    const drafts = pieces.flatMap((piece) => this.cut(piece, prepared, pieces.length === 1));
    const messages = drafts.map((draft, index) => this.message(draft, index, drafts));
    this.firstLines.endRound();
    this.fragments.endRound();
    const inSource = changes.map((change) => ({ ...change, ...revision.toSource(change) }));
    return {
      messages,
      splits: splitsOf(prepared.sourceMarkers, messages),
      changes: [...frontMatterOf(source), ...prepared.changes, ...inSource, ...forcedCutsOf(drafts, source.text)].sort(
        byPosition,
      ),
    };
  }

  /** The edits that write what is sent into the source. */
  edits(source: Reading): readonly Edit[] {
    const { reading, revision, markers } = this.prepare(source);
    return revision.followedBy(disjoint(assemble(reading.document, markers, reading.setup).edits())).edits;
  }

  private prepare(source: Reading): Prepared {
    const { text } = source;
    if (text.length > MAX_DOCUMENT_LENGTH)
      this.refuse(text, { start: MAX_DOCUMENT_LENGTH, end: text.length, limit: 'document' });
    const [excess] = excessesOf(source.document);
    if (excess) this.refuse(text, excess);
    return prepare(source, this.stages);
  }

  private refuse(text: string, { start, end, limit }: Excess): never {
    const { say } = this.setup;
    const line = countLineEndings(text.slice(0, start)) + 1;
    const place = limit === 'document' ? '' : say(`Line ${line}: `, `第 ${line} 行：`);
    throw new InputLimitError(place + describeLimit(limit, say), { start, end });
  }

  private cut(piece: Piece, { revision }: Prepared, isAlone: boolean): Draft[] {
    const tree = piece.builder.build();
    const cutter = new Cutter(tree, this.budget, (fragment) => this.settle(fragment));
    const fits = this.budget.share(tree.text, isAlone ? this.title(tree.text, 0, 1) : undefined) <= 1;
    const parts = (fits ? [cutter.whole()] : cutter.parts()).filter(({ text }) => text.trim() !== '');
    const inSource = <T extends Range>(range: T): T => ({ ...range, ...revision.toSource(piece.toPrepared(range)) });
    return parts.map((part, index) => ({
      ...inSource(part),
      passages: part.passages.map(inSource),
      broken: part.broken && inSource(part.broken),
      cause: index < parts.length - 1 ? 'size' : 'marker',
    }));
  }

  private settle(fragment: string): string {
    const { settings } = this.setup;
    const { syntax } = TARGETS[settings.target];
    if (!syntax) return fragment;
    return this.fragments.get(fragment, () =>
      trimSpace(sanitize(parse(fragment, settings.tags), syntax, this.setup).tree.text),
    );
  }

  private title(text: string, index: number, count: number): string {
    const { settings, say } = this.setup;
    const opening = openingOf(text);
    return (
      settings.title ??
      titleOf(this.firstLines.get(opening, () => firstLineOf(opening)) || say('Message', '消息'), index, count)
    );
  }

  private message({ start, end, passages, cause, ...draft }: Draft, index: number, all: Draft[]): PlannedMessage {
    const text = draft.text.toWellFormed();
    const title = this.title(text, index, all.length);
    const next = all[index + 1];
    return {
      text,
      title,
      ...this.budget.measure(title, text),
      cause: next ? cause : 'end',
      start,
      // Two messages that were cut out of one rewritten line would both claim all of it.
      end: Math.max(start, Math.min(end, next?.start ?? end)),
      payload: TARGETS[this.setup.settings.target].payload?.(title, text),
      passages,
    };
  }
}

function splitsOf(markers: MarkerEffect[], messages: PlannedMessage[]): Split[] {
  let reached = 0;
  const byMarker = markers.map((marker): Split => {
    const next = partitionPoint(messages, ({ end }) => end <= marker.start);
    // A piece that held only a comment makes no message.
    const isIdle = marker.kind === 'marker' && (next === reached || next === messages.length);
    if (marker.kind === 'marker') reached = next;
    return { ...marker, kind: isIdle ? 'empty' : marker.kind, next };
  });
  const bySize = messages.flatMap(({ start }, next): Split | [] =>
    messages[next - 1]?.cause === 'size' ? { kind: 'size', start, end: start, next } : [],
  );
  return [...byMarker, ...bySize].sort(byPosition);
}

function frontMatterOf({ frontMatter, document }: Reading): Change[] {
  return frontMatter?.end === document.start ? [{ kind: 'front-matter', start: 0, end: document.start, text: '' }] : [];
}

function forcedCutsOf(drafts: Draft[], source: string): Change[] {
  const broken = disjoint(drafts.flatMap((draft) => draft.broken ?? []));
  return broken.map(({ start, end }) => ({ kind: 'forced-cut', start, end, text: source.slice(start, end) }));
}
