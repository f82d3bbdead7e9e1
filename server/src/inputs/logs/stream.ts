import { contentsOf, Conversation, type LogRecord } from './conversation';
import { RecordSplitter } from './records';

function recordReader(field?: string): (chunk: string, isLast: boolean) => LogRecord[] {
  const splitter = new RecordSplitter();
  const conversation = new Conversation();
  return (chunk, isLast) =>
    splitter.push(chunk, isLast).flatMap((raw) => conversation.read(raw, contentsOf(raw.source, field)));
}

/** The records of a log of any size, in flat memory. `field` is a path to the replies, for a shape that we do not know. */
export async function* streamLog(chunks: AsyncIterable<string>, field?: string): AsyncGenerator<LogRecord> {
  const read = recordReader(field);
  for await (const chunk of chunks) yield* read(chunk, false);
  yield* read('', true);
}

/** Whether a text without a telling name starts as a log does. `undefined` while only more of it could tell. */
export function startsAsLog(head: string): boolean | undefined {
  if (/^[\s[]*(?:\{\s*)?$/.test(head)) return undefined;
  if (!/^[\s[]*\{\s*"/.test(head)) return false;
  return recordReader()(head, true).length > 0 || undefined;
}
