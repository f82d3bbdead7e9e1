import { Option, type Command } from 'commander';
import { isProblem, type Finding } from '../engine/service';
import { checkRecord } from '../inputs/logs/findings';
import { Excerpt } from './excerpt';
import { findingsOf } from './findings';
import { addInputFlags, addOptionFlags, wholeNumber, withExamples, type Flags } from './flags';
import { Reader, requireMarkdown, type LogInput, type TextInput } from './reader';
import { place, type Report } from './report/report';
import { findSources } from './sources';
import { counted, EXIT_FINDINGS, exitWith, failures, note, print } from './terminal';

const FORMATS = {
  pretty: () => import('./report/pretty'),
  json: () => import('./report/json'),
  github: () => import('./report/github'),
  sarif: () => import('./report/sarif'),
};

const NOTHING_FOUND =
  ': no Markdown, template or log of replies was found. In a folder, CSV, YAML, text files and files that Git ignores ' +
  'are skipped. Name a file to check it, or to see why it cannot be checked.';

interface CheckFlags extends Flags {
  format: keyof typeof FORMATS;
  maxWarnings: number;
  verbose?: boolean;
}

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('report what will go wrong in a chat')
    .argument('[path...]', 'files, folders, globs, or - for standard input', ['.'])
    .addOption(new Option('-f, --format <format>', 'the output format').choices(Object.keys(FORMATS)).default('pretty'))
    .option('--max-warnings <n>', 'exit with 1 if there are more warnings than this', wholeNumber, 0)
    .option('--verbose', 'list each thing that is converted automatically, not just the counts')
    .option('--ignore-unknown', 'skip a named file that has nothing to check')
    .action(check);
  withExamples(
    addOptionFlags(addInputFlags(command)),
    'chatmd check',
    'chatmd check "docs/**/*.md" --format github',
    'chatmd check notice.md.j2 --data values.json',
    'chatmd check answers.jsonl --field result.answer',
    'chatmd check answers.csv flow.yml',
  );
}

async function check(paths: string[], flags: CheckFlags): Promise<void> {
  const reader = new Reader(flags);
  const report = (await FORMATS[flags.format]()).createReport(flags);
  const run = new Run(reader, report, flags);
  await print(report.start?.() ?? '');
  for (const source of findSources(paths)) {
    await reader.read(source, (input) => (input.format === 'log' ? run.checkLog(input) : run.checkText(input)));
  }
  await print(report.end?.(failures) ?? '');
  if (flags.format === 'pretty') note(run.summary());
}

class Run {
  private readonly counts = { error: 0, warning: 0, info: 0, hint: 0 };
  private files = 0;
  private fixable = 0;
  /** The rules of the problems whose fixes are not applied unasked. */
  private readonly fixableOnRequest = new Set<string>();

  constructor(
    private readonly reader: Reader,
    private readonly report: Report,
    private readonly flags: CheckFlags,
  ) {}

  async checkText(input: TextInput): Promise<void> {
    const { name, text } = input;
    requireMarkdown(input);
    const findings = await findingsOf(input, this.reader);
    for (const finding of findings)
      if (isProblem(finding) && finding.fixes[0]?.safe === false) this.fixableOnRequest.add(finding.rule);
    await print(this.startFile(name) + this.describe(name, findings, new Excerpt(text)));
  }

  /** JSON that turns up in a folder is listed only if it proves to be a log. */
  async checkLog({ name, settings, records }: LogInput): Promise<void> {
    const isTable = settings.container === 'table';
    let isLog = false;
    for await (const record of records()) {
      const findings = checkRecord(record, settings);
      const heading = isLog ? '' : this.startFile(name);
      isLog = true;
      await print(heading + this.describe(name, findings, new Excerpt(record.source, record), record.number, isTable));
    }
  }

  summary(): string {
    const { error, warning, info, hint } = this.counts;
    const kinds = Object.entries({ error, warning, note: info, hint }).filter(([, count]) => count > 0);
    if (this.files === 0) return `No file was checked${failures.length > 0 ? '.' : NOTHING_FOUND}`;
    const found = kinds.map(([noun, count]) => counted(count, noun)).join(', ') || 'No findings';
    const { fixable, fixableOnRequest: more } = this;
    return [
      `${found} in ${counted(this.files, 'file')}.`,
      fixable > 0 && `"chatmd fix" can fix ${fixable}.`,
      more.size > 0 && `"chatmd fix --also ${[...more].join()}" applies the suggested fixes.`,
    ]
      .filter(Boolean)
      .join(' ');
  }

  private startFile(name: string): string {
    this.files++;
    return this.report.file?.(name) ?? '';
  }

  private describe(name: string, findings: Finding[], excerpt: Excerpt, record?: number, isRow = false): string {
    for (const { severity, fixes } of findings) {
      this.counts[severity]++;
      if (fixes.some(({ safe }) => safe)) this.fixable++;
    }
    // Before printing, so that the code is right also when the reader closes the pipe.
    if (this.counts.error > 0 || this.counts.warning > this.flags.maxWarnings) exitWith(EXIT_FINDINGS);
    return findings
      .map((finding) => this.report.finding(name, place(finding, excerpt, record), excerpt, isRow))
      .join('');
  }
}
