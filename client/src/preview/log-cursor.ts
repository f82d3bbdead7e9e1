import type { LogPlace, Preview } from '../../../server/src/protocol';

/** Where the preview stands in a log. The user may be some steps ahead of the page. */
export class LogCursor {
  /** What the page shows. Absent outside a log. */
  shown: Preview['step'];
  private place?: LogPlace;
  private stepsAhead = 0;
  /** Whether a link led to `place`, which must then be shown even if it has no problem. */
  private isLinked = false;

  goTo(place: LogPlace | undefined, isLinked = false): void {
    this.place = place;
    this.stepsAhead = 0;
    this.isLinked = isLinked;
  }

  step(by: number): void {
    this.stepsAhead += by;
  }

  /** What to ask the server for. Without a `place`, that is the entry at the editor's cursor. */
  get wanted(): { place?: LogPlace; by: number } {
    return { place: this.place, by: this.stepsAhead };
  }

  /** Whether the answer to `asked` passed over the entry that a link led to. */
  missedLink({ place, by }: LogCursor['wanted'], step: Preview['step']): boolean {
    return (
      this.isLinked &&
      place === this.place &&
      by === 0 &&
      place !== undefined &&
      'index' in place &&
      place.index !== step?.index
    );
  }

  /** Takes the answer to `asked`, unless the user has gone elsewhere since. */
  arrive(asked: LogCursor['wanted'], step: Preview['step']): void {
    this.shown = step;
    if (asked.place !== this.place) return;
    // An index outlasts edits, as an offset would not.
    if (step) this.place = { index: step.index };
    this.stepsAhead -= asked.by;
    this.isLinked = false;
  }
}
