import type { Heard } from '../../listen';

export const MAX_ENTRIES = 200;

/** A message as it stands now, or a request that made none. An edit makes a new object. */
export interface Entry {
  heard: Heard;
  edits: number;
  isDeleted?: boolean;
}

/** The latest requests, as a chat would show them. */
export class Conversation {
  entries: Entry[] = [];
  /** Whether older ones were let go. */
  isCut = false;

  add(heard: Heard): void {
    const { verdict, action, id } = heard;
    if (verdict === 'ignored') return;
    // A refused edit leaves the message as it was, so it is an entry of its own.
    const changes = verdict === 'accepted' && action !== 'post';
    const index = changes
      ? this.entries.findLastIndex((entry) => entry.heard.id === id && entry.heard.verdict === 'accepted')
      : -1;
    const earlier = this.entries[index];
    if (action === 'delete') {
      if (earlier) this.entries[index] = { ...earlier, isDeleted: true };
    } else if (earlier) this.entries[index] = { heard, edits: earlier.edits + 1 };
    else if (this.entries.push({ heard, edits: 0 }) > MAX_ENTRIES) {
      this.entries.shift();
      this.isCut = true;
    }
  }
}
