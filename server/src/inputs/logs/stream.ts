import { contentsOf, Conversation, type LogRecord } from './conversation';
import { RecordSplitter } from './records';

/** The records of a log of any size, in flat memory. `field` is a path to the replies, for a shape that we do not know. */
export async function* streamLog(chunks: AsyncIterable<string>, field?: string): AsyncGenerator<LogRecord> {
  const splitter = new RecordSplitter();
  const conversation = new Conversation();
  const read = (chunk: string, isLast: boolean) =>
    splitter.push(chunk, isLast).flatMap((raw) => conversation.read(raw, contentsOf(raw.source, field)));
  for await (const chunk of chunks) yield* read(chunk, false);
  yield* read('', true);
}
