// What `stats` and `preview` share in reading logs.
import { speaker } from '../engine/service';
import { InputError } from '../inputs/input-error';
import type { LogRecord } from '../inputs/logs/conversation';
import { whyBroken } from '../inputs/logs/findings';
import type { Flags } from './flags';
import { Reader, type LogInput } from './reader';
import { singleSource } from './sources';
import { fail } from './terminal';

/** What `read` makes of each log; or nothing, if one of them could not be read. */
export async function readRuns<Run>(
  paths: (string | undefined)[],
  flags: Flags,
  read: (input: LogInput) => Promise<Run>,
): Promise<Run[]> {
  if (paths.filter((path) => path === '-').length > 1) throw new InputError('only one run can be standard input.');
  const reader = new Reader(flags);
  const runs: Run[] = [];
  for (const source of paths.map(singleSource)) {
    await reader.read(source, async (input) => {
      if (input.format === 'log') return void runs.push(await read(input));
      throw new InputError((say) =>
        say(
          'it is not a log. For one reply, use "chatmd split" or "chatmd check".',
          '它不是日志。单条回复请使用 "chatmd split" 或 "chatmd check"。',
        ),
      );
    });
  }
  return runs.length === paths.length ? runs : [];
}

/** The records of a log, for a command that has no findings in which to report a broken one. */
export async function* failingOnBroken({ name, settings, records }: LogInput): AsyncGenerator<LogRecord> {
  for await (const record of records()) {
    if (record.entries.some(({ type }) => type === 'broken'))
      fail(`${name}:${record.line}: ${whyBroken(record, speaker(settings.locale)).message}`);
    yield record;
  }
}
