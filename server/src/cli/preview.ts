import { createReadStream, mkdtempSync, rmSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { TARGET_IDS, type Settings, type TargetId } from '../engine/service';
import { embed } from '../inputs/embedded';
import { InputError, reasonOf } from '../inputs/input-error';
import type { LogRecord } from '../inputs/logs/conversation';
import { PageExport } from '../inputs/preview/export';
import { RunsPage } from '../inputs/runs/page';
import { addInputFlags, addOptionFlags, withExamples, type Flags } from './flags';
import { Reader, type LogInput } from './reader';
import { failingOnBroken, readRuns } from './runs';
import { singleSource } from './sources';
import { fail, print, printableLines } from './terminal';

interface PreviewFlags extends Flags {
  output?: string;
  compare?: TargetId[];
}

export function addPreview(program: Command): void {
  const command = program
    .command('preview')
    .description('write the messages as one self-contained HTML page')
    .argument('[path]', 'a reply, a template or a log; by default, standard input')
    .argument('[other]', 'a later run of the same questions, to show the replies that got worse or better')
    .option('-o, --output <file>', 'where to write the page; by default, standard output')
    .option('--compare <targets>', 'show other targets side by side, such as feishu,slack', targets)
    .action((path: string | undefined, other: string | undefined, flags: PreviewFlags) =>
      other === undefined ? preview(path, flags) : previewRuns([path, other], flags),
    );
  withExamples(
    addOptionFlags(addInputFlags(command)),
    'chatmd preview reply.chat.md -o reply.html',
    'chatmd preview reply.chat.md --compare feishu,telegram,slack -o compared.html',
    'chatmd preview bot.jsonl -o review.html',
    'chatmd preview old-prompt.jsonl new-prompt.jsonl -o changes.html',
  );
}

function targets(value: string, earlier: TargetId[] = []): TargetId[] {
  const named = value.split(',').map((name) => {
    const target = TARGET_IDS.find((id) => id === name.trim());
    if (!target) throw new InvalidArgumentError(`"${name}" is not a target. Choose from ${TARGET_IDS.join(', ')}.`);
    return target;
  });
  return [...earlier, ...named];
}

async function preview(path: string | undefined, flags: PreviewFlags): Promise<void> {
  const { output } = flags;
  const reader = new Reader(flags, { kind: 'reply' });
  const source = singleSource(path);
  await reader.read(source, async (input) => {
    refuseToOverwrite(source.file, output);
    const pageWith = (settings: Settings) => new PageExport(basename(input.name), settings, flags.compare ?? 'sent');
    if (input.format === 'log') return exportLog(input, pageWith(input.settings), output);
    const sampled = await reader.sampled(input);
    const page = pageWith(sampled?.settings ?? input.settings);
    const body = page.text(sampled?.rendered ?? embed(input.text, []), sampled?.note);
    await write([page.start, body, page.end], output);
  });
}

async function previewRuns(paths: (string | undefined)[], flags: PreviewFlags): Promise<void> {
  if (flags.compare) throw new InputError('--compare takes one file. Two runs are shown for one target.');
  const [old, next] = await readRuns(paths, flags, async (input) => {
    refuseToOverwrite(input.path, flags.output);
    const records: LogRecord[] = [];
    for await (const record of failingOnBroken(input)) records.push(record);
    return { name: input.name, settings: input.settings, records };
  });
  if (old && next) await write([new RunsPage(old, next).html()], flags.output);
}

function refuseToOverwrite(...paths: [input: string | undefined, output: string | undefined]): void {
  const [a, b] = paths.map((path) => (path === undefined ? undefined : statSync(path, { throwIfNoEntry: false })));
  if (a && a.ino === b?.ino && a.dev === b.dev)
    throw new InputError('the page would overwrite it. Give --output another name.');
}

/** The counts at the top are known only at the end, so the replies wait in a file, and memory stays flat. */
async function exportLog(input: LogInput, page: PageExport, output: string | undefined): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'chatmd-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  process.once('SIGINT', () => process.exit(130));
  const body = join(folder, 'body.html');
  async function* entries() {
    for await (const record of failingOnBroken(input))
      for (const entry of record.entries) yield page.entry(record, entry);
  }
  async function* whole() {
    yield page.start;
    yield* createReadStream(body, 'utf8') as AsyncIterable<string>;
    yield page.end;
  }
  await writeFile(body, entries());
  await write(whole(), output);
}

async function write(parts: AsyncIterable<string> | string[], output: string | undefined): Promise<void> {
  if (output === undefined || output === '-') {
    for await (const part of parts) await print(printableLines(part));
  } else {
    await writeFile(output, parts).catch((error: unknown) => fail(`cannot write ${output}: ${reasonOf(error)}`));
  }
}
