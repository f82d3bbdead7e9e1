import { disjoint, replacement } from '../text/edits';
import type { ParsedText } from '../markdown/parsed-text';
import { Revision } from '../text/revision';
import type { Change, ChangeKind, Edit } from '../types';

/** A source text after some steps of rewriting it as a whole. */
export interface Stage {
  parsed: ParsedText;
  /** From the source to the parsed text. */
  revision: Revision;
  /** With their ranges in the source. */
  changes: Change[];
}

export const firstStage = (parsed: ParsedText): Stage => ({ parsed, revision: new Revision(parsed.text), changes: [] });

/** Keeps each step's parse from one version of the source to the next, so that an edit is small in all of them. */
export class Stages {
  private readonly texts = new Map<string, ParsedText>();

  parsed(name: string, open: () => ParsedText): ParsedText {
    const parsed = this.texts.get(name) ?? open();
    this.texts.set(name, parsed);
    return parsed;
  }

  /** The stage after `changes`, which have their ranges in the text of `stage`. */
  advance(name: string, stage: Stage, changes: Change[]): Stage {
    if (changes.length === 0) {
      this.texts.delete(name);
      return stage;
    }
    const revision = stage.revision.followedBy(disjoint(changes).map((change) => replacement(change, change.text)));
    const parsed = this.parsed(name, () => stage.parsed.fork());
    const placed = changes.map((change) => {
      const { start, end } = stage.revision.toSource(change);
      return { kind: change.kind, start, end, text: change.text };
    });
    return {
      parsed: parsed.update(revision.text, stage.parsed.document.start),
      revision,
      changes: [...stage.changes, ...placed],
    };
  }
}

export const asChanges = (kind: ChangeKind, edits: Edit[]): Change[] =>
  edits.map(({ start, end, text }) => ({ kind, start, end, text }));
