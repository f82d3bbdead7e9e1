import { detach } from '../text/detach';
import type { Source } from './scanner';
import type { Segment } from './segment';

const KEY_LENGTH = 48;

const keyAt = (text: string, start: number): string => text.slice(start, start + KEY_LENGTH);

/** Whether reading from `start` would give this very segment. */
function standsAt({ extent }: Segment, { text, masking }: Source, start: number): boolean {
  const end = start + extent.text.length;
  const isSame = text.slice(start, end) === extent.text && masking.slice(text, { start, end }) === extent.masked;
  return isSame && (!extent.atEnd || end === text.length);
}

/** Segments that an edit pushed out of a document, in case their text turns up again. */
export class Displaced {
  private readonly segments: (Segment | undefined)[] = [];
  private readonly indexes = new Map<string, number>();
  private next = 0;

  get size(): number {
    return this.segments.length;
  }

  /** Segments come in the order of the text. */
  add(segment: Segment, text: string, start: number): void {
    this.indexes.set(detach(keyAt(text, start)), this.segments.push(segment) - 1);
  }

  /**
   * A segment that stands at `start`: the successor of the last one found, or one that starts alike. None is given
   * twice, since two equal list items that shared a segment would be taken for one.
   */
  take(source: Source, start: number, silenced: string): Segment | undefined {
    if (this.size === 0) return undefined;
    const index = [this.next, this.indexes.get(keyAt(source.text, start)) ?? -1].find((candidate) => {
      const segment = this.segments[candidate];
      return segment?.silences.before === silenced && standsAt(segment, source, start);
    });
    if (index === undefined) return undefined;
    this.next = index + 1;
    const segment = this.segments[index];
    this.segments[index] = undefined;
    return segment;
  }
}
