import { fstatSync, realpathSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { applyEdits, isDirect, type Finding } from '../engine/service';
import { bulkFix } from '../inputs/bulk-fix';
import { decode } from '../inputs/encoding';
import { classify, natureOf } from '../inputs/file-type';
import { InputError, reasonOf, UnknownInput } from '../inputs/input-error';
import { checkRecord } from '../inputs/logs/findings';
import { readYaml } from '../inputs/logs/yaml';
import { createAnalysis } from '../inputs/mdx/analysis';
import { holds } from '../inputs/side-file';
import { findingsOf } from './findings';
import { addInputFlags, addOptionFlags, ruleIds, withExamples, type Flags } from './flags';
import { Reader, requireMarkdown, type LogInput, type TextInput } from './reader';
import { replaceFile } from './replace-file';
import { findSources, type Source } from './sources';
import { colors, counted, note, print, printable, printableLines } from './terminal';

interface FixFlags extends Flags {
  diff?: boolean;
  also?: string[];
}

export function addFix(program: Command): void {
  const command = program
    .command('fix')
    .description('apply the safe fixes, in place')
    .argument('[path...]', 'files, folders, globs, or - to fix standard input to standard output (default: ".")')
    .option('--diff', 'print the changes and write nothing')
    .option('--also <rule>', "also apply this rule's preferred fix; several are separated by commas", ruleIds)
    .action(fix);
  withExamples(
    addOptionFlags(addInputFlags(command, ['encoding', 'stdinFilename', 'fromModel', 'data'])),
    'chatmd fix docs --diff',
    'chatmd fix docs --also unclosed-emphasis --also heading-space',
    'chatmd fix alert.tmpl -t telegram --also refused-message,foreign-syntax,unescaped-value',
    'chatmd fix - < reply.md > fixed.md',
  );
}

async function fix(paths: string[], flags: FixFlags): Promise<void> {
  if (paths.length === 0 && isPipedInto()) {
    throw new InputError('name what to fix: "-" for standard input, or "." for the current folder.');
  }
  const reader = new Reader(flags);
  const sources = findSources(paths.length > 0 ? paths : ['.']).filter(
    ({ file, named }) => named || classify(file).format !== 'log',
  );
  let changed = 0;
  let spared = 0;
  for (const source of sources) {
    await reader.read(source, async (input) => {
      if (input.format === 'log') {
        const { also } = flags;
        if (!also || input.settings.container !== 'yaml') return leaveLog(input, source, flags);
        if (await fixYaml(input, source, reader, { ...flags, also })) changed++;
        return;
      }
      // To name a template that looks like code is enough to check it, but not to rewrite it.
      requireMarkdown({ ...input, isAsked: flags.kind !== undefined || (source.named && flags.also !== undefined) });
      if (flags.kind === undefined) requireKnownName(source, input);
      const { text } = input;
      const fixed = await fixedText(input, reader, flags.also);
      if (fixed !== text && leadsOut(source)) {
        note(`${input.name}: left as it is, since it links to a file outside the folder. Name it to fix it.`);
        return;
      }
      if (!source.named && isSpared(input)) {
        if (fixed !== text) spared++;
        return;
      }
      await (flags.diff ? printDiff(input, fixed) : write(input, source, fixed));
      if (fixed !== text) changed++;
      if (flags.also) noteLeft(input, await findingsOf({ ...input, text: fixed }, reader), flags.also);
    });
  }
  if (sources.some(({ file }) => file === undefined)) return;
  note(`${flags.diff ? 'Would fix' : 'Fixed'} ${changed} of ${counted(sources.length, 'file')}.`);
  if (spared > 0)
    note(
      `Left ${counted(spared, 'prompt')} or ${spared === 1 ? 'template' : 'templates'} unchanged. To fix one, name it.`,
    );
}

async function fixedText(input: TextInput, reader: Reader, also: string[] | undefined): Promise<string> {
  const analysis = createAnalysis(input.settings);
  const repaired = (text: string) => applyEdits(text, analysis.update(text).repairs());
  const safe = repaired(input.text);
  if (!also) return safe;
  return repaired(applyEdits(safe, await bulkFix(safe, also, (text) => findingsOf({ ...input, text }, reader))));
}

/** Only in its templates and its receivers' messages, since the rest may be a log. Gives whether there was anything to fix. */
async function fixYaml(log: LogInput, source: Source, reader: Reader, flags: FixFlags & { also: string[] }) {
  const original = await buffer(log.bytes());
  const input: TextInput = { ...log, ...decode(original, flags.encoding), format: 'text', original, isAsked: true };
  const findingsIn = async (text: string) => {
    const { records } = await reader.strings(readYaml(text, log.settings.field).records, log);
    return records.flatMap((record) => {
      const entries = record.entries.filter((entry) => 'template' in entry && !entry.isLogged);
      return checkRecord({ ...record, entries }, log.settings);
    });
  };
  const fixed = applyEdits(input.text, await bulkFix(input.text, flags.also, findingsIn));
  await (flags.diff ? printDiff(input, fixed) : write(input, source, fixed));
  noteLeft(input, await findingsIn(fixed), flags.also);
  return fixed !== input.text;
}

function noteLeft({ name }: TextInput, findings: Finding[], rules: string[]): void {
  const left = findings.map(({ rule }) => rule).filter((rule) => rules.includes(rule));
  if (left.length === 0) return;
  const which = [...new Set(left)].join(', ');
  note(`${name}: ${counted(left.length, 'finding')} left to fix by hand (${which}). "chatmd check" shows where.`);
}

/** A model or a program reads its exact bytes, so it is fixed only when it is named. */
const isSpared = ({ path, settings }: TextInput): boolean =>
  settings.kind === 'prompt' || (classify(path).format === 'template' && isDirect(settings));

/** A repository chooses where its links lead, and the user chose only the folder. */
const leadsOut = ({ file, root }: Source): boolean =>
  file !== undefined && root !== undefined && !holds(realpathSync(root), realpathSync(file));

/** No list of languages is complete, and a wrong guess would damage a program. */
function requireKnownName({ file }: Source, { text }: TextInput): void {
  if (classify(file).format !== 'other' || natureOf(file, text) !== 'unknown') return;
  throw new UnknownInput((say) =>
    say(
      'left as it is, since its extension is not a Markdown one. If it is Markdown, add --kind document.',
      '未作修改：从文件名看不出它是 Markdown。如果是，请加上 --kind document。',
    ),
  );
}

/** `cat reply.md | chatmd fix` must not rewrite a whole folder. */
function isPipedInto(): boolean {
  const stats = fstatSync(process.stdin.fd);
  return stats.isFIFO() || stats.isFile();
}

async function leaveLog({ name, bytes }: LogInput, { file }: Source, { diff }: FixFlags): Promise<void> {
  note(`${name}: left as it is. A log or a table is never rewritten, and YAML only with --also.`);
  if (file !== undefined || diff) return;
  for await (const chunk of bytes()) await print(process.stdout.isTTY ? printableLines(chunk.toString()) : chunk);
}

async function write(input: TextInput, { file }: Source, fixed: string): Promise<void> {
  const { name, text, original } = input;
  if (file === undefined && process.stdout.isTTY) return print(printableLines(fixed));
  if (fixed === text) return file === undefined ? print(original) : undefined;
  // The tables of encodings are large, and most runs change nothing.
  const bytes = (await import('./encode')).encodeLike(original, input, fixed);
  if (file === undefined) return print(bytes);
  try {
    await replaceFile(file, bytes);
  } catch (error) {
    throw new InputError(
      (say) => say('not fixed, and left as it was: ', '未修复，文件保持原样：') + reasonOf(error, say),
    );
  }
  note(`Fixed ${name}`);
}

/** Into a pipe or a file it goes unescaped, so that `patch` can apply it. */
async function printDiff({ name, text }: TextInput, fixed: string): Promise<void> {
  if (fixed === text) return;
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import('diff');
  const label = printable(name);
  const patch = createTwoFilesPatch(label, label, text, fixed, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  const painted = () =>
    printableLines(patch).replace(/^[-+].*/gm, (line) => (line.startsWith('+') ? colors.green : colors.red)(line));
  await print(process.stdout.isTTY ? painted() : patch);
}
