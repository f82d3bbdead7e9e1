import type { Wording } from '../../engine/service';
import { InputError, UnknownInput } from '../input-error';
import type { LogEntry, LogRecord } from './conversation';
import { JsonLog } from './json-log';
import { MAX_RECORD_LENGTH, RecordSplitter } from './records';
import type { LogReading } from './settings';
import { isReadWhole, readWhole } from './whole';
import { onlyEmptyReplies, onlyFragments, type WhyEmpty } from './why-empty';

interface LogReader {
  /** The records that `chunk` completes. */
  read: (chunk: string, isLast: boolean) => LogRecord[];
  whyEmpty: () => WhyEmpty;
}

function jsonReader(reading: LogReading, isNamed: boolean): LogReader {
  const splitter = new RecordSplitter();
  const log = new JsonLog(reading, isNamed);
  return {
    read: (chunk, isLast) => log.read(splitter.push(chunk, isLast), isLast),
    whyEmpty: () => log.whyEmpty(),
  };
}

function readerFor(reading: LogReading, isNamed: boolean): LogReader {
  if (!isReadWhole(reading)) return jsonReader(reading, isNamed);
  let text = '';
  return {
    read(chunk, isLast) {
      text += chunk;
      if (text.length > MAX_RECORD_LENGTH) throw new InputError(tooLarge);
      return isLast ? readWhole(text, reading).records : [];
    },
    whyEmpty: () => readWhole(text, reading).whyEmpty,
  };
}

const tooLarge: Wording = (say) =>
  say(
    'it is larger than the limit of 64 MB. JSON Lines may have any size.',
    '它超过了 64 MB 的上限。JSON Lines 没有大小限制。',
  );

/**
 * The records of a log; JSON of any size takes flat memory. A file that `isNamed` by the user is meant to be a log, so
 * `UnknownInput` says why when nothing in it can be read.
 */
export async function* streamLog(
  chunks: AsyncIterable<string>,
  reading: LogReading = {},
  isNamed = false,
): AsyncGenerator<LogRecord> {
  const { read, whyEmpty } = readerFor(reading, isNamed);
  async function* batches() {
    for await (const chunk of chunks) yield read(chunk, false);
    yield read('', true);
  }
  const types = new Set<LogEntry['type'] | 'fragment'>();
  for await (const records of batches()) {
    for (const { entries } of records)
      for (const entry of entries) types.add('isFragment' in entry ? 'fragment' : entry.type);
    yield* records;
  }
  if (!isNamed || types.has('reply') || types.has('inbound')) return;
  const why = types.has('fragment') ? onlyFragments : types.has('empty') ? onlyEmptyReplies : whyEmpty();
  throw new UnknownInput((say) => why(say, '--field'));
}

/** Why a whole text gives no record. */
export function whyNoLog(text: string, reading: LogReading): WhyEmpty {
  const { read, whyEmpty } = readerFor(reading, false);
  read(text, true);
  return whyEmpty();
}

/** Whether a text without a telling name starts as a log does. `undefined` while only more of it could tell. */
export function startsAsLog(head: string, field?: string): boolean | undefined {
  if (/^[\s[]*(?:\{\s*)?$/.test(head)) return undefined;
  if (!/^[\s[]*[{[]\s*"/.test(head)) return false;
  return jsonReader({ field }, false).read(head, true).length > 0 || undefined;
}
