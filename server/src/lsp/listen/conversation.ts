import { isDeepStrictEqual } from 'node:util';
import type { Heard } from '../../listen';

export const MAX_ENTRIES = 200;

/** A message as it stands now, or a request that made none. An edit makes a new object. */
export interface Entry {
  heard: Heard;
  /** How many more requests it stands for: a message's edits, or the retries of one that failed. */
  repeats: number;
  isDeleted?: boolean;
}

/** The latest requests, as a chat would show them. */
export class Conversation {
  entries: Entry[] = [];
  /** Whether older ones were let go. */
  isCut = false;

  add(heard: Heard): void {
    if (heard.verdict === 'ignored') return;
    const index = this.entries.findLastIndex((entry) => follows(heard, entry.heard));
    const earlier = this.entries[index];
    if (heard.action === 'delete') {
      if (earlier) this.entries[index] = { ...earlier, isDeleted: true };
    } else if (earlier) this.entries[index] = { heard, repeats: earlier.repeats + 1 };
    else if (this.entries.push({ heard, repeats: 0 }) > MAX_ENTRIES) {
      this.entries.shift();
      this.isCut = true;
    }
  }
}

/** Whether it changes an earlier message or retries an earlier failure. A refused edit leaves its message as it was. */
function follows(heard: Heard, earlier: Heard): boolean {
  if (heard.verdict !== earlier.verdict) return false;
  if (heard.verdict === 'accepted') return heard.action !== 'post' && heard.id === earlier.id;
  return heard.path === earlier.path && heard.cause === earlier.cause && isDeepStrictEqual(heard.body, earlier.body);
}
