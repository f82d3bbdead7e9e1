// `chatmd listen` logs a message again after each edit, and a streaming bot makes dozens.
import type { LogRecord } from './conversation';

/** An edit that comes after so many other records counts as a message of its own, so that memory stays flat. */
const MAX_HELD = 1000;

/** The records in order, less drafts and each version of a message that an edit replaced. A refused edit replaces none. */
export async function* asLastSeen(records: AsyncIterable<LogRecord>): AsyncGenerator<LogRecord> {
  const held: LogRecord[] = [];
  for await (const record of records) {
    const version = versionIn(record);
    if (version?.type === 'draft') continue;
    const replaced = version?.type === 'edit' ? held.findLastIndex((each) => versionIn(each)?.id === version.id) : -1;
    if (replaced >= 0) held.splice(replaced, 1);
    if (version || held.length > 0) held.push(record);
    else yield record;
    if (held.length > MAX_HELD) yield* held.splice(0, 1);
  }
  yield* held;
}

const versionIn = ({ entries: [first] }: LogRecord) => (first?.type === 'reply' ? first.webhook?.version : undefined);
