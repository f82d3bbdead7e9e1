// `chatmd stats` for a person: a column for each run, and one for the change between two.
import { figure, sizeLabel, speaker, widthOf, type Say, type Severity } from '../engine/service';
import type { Place, Verdict } from '../inputs/logs/verdict';
import type { Changed, Comparison, Outcome } from '../inputs/runs/comparison';
import { comparisonHeadline, reasonText, unpairedNote } from '../inputs/runs/wording';
import { perReply, type JudgedLog } from './run-figures';
import { colors, printable } from './terminal';

interface Row {
  label: string;
  show: (run: JudgedLog) => string;
  /** What the change is a change of. */
  measure?: (verdict: Verdict) => number;
  digits?: number;
  unit?: string;
}

interface Section {
  title: string;
  rows: Row[];
}

const MAX_COUNTED_MESSAGES = 5;
const MAX_LISTED_TROUBLES = 5;
const GRAVITY: Severity[] = ['error', 'warning', 'info', 'hint'];

export function statsTable(before: JudgedLog, after: JudgedLog | undefined): string {
  const say = speaker(before.settings.locale);
  const runs = after ? [before, after] : [before];
  const head = ['', ...runs.map(({ name }) => printable(name)), ...(after ? [say('Change', '变化')] : [])];
  const cellsOf = (row: Row) => [
    `  ${row.label}`,
    ...runs.map(row.show),
    after ? change(row, before.verdict, after.verdict) : '',
  ];
  const verdicts = runs.map(({ verdict }) => verdict);
  const lines = sections(verdicts, say).flatMap(({ title, rows }) =>
    rows.length > 0 ? [[title], ...rows.map(cellsOf), []] : [],
  );
  return aligned([head, ...lines]) + (after ? '' : troubles(before, say));
}

/** Each reply that changed, at its place in the new run. */
export function comparisonList(comparison: Comparison, before: JudgedLog, after: JudgedLog): string {
  const say = speaker(before.settings.locale);
  const line = ({ label, reasons, new: reply }: Changed<Outcome>) =>
    placeLine(after, { ...reply, label }, reasons.map((reason) => reasonText(reason, say)).join(say('; ', '；')));
  const list = (title: string, pairs: Changed<Outcome>[]) => (pairs.length > 0 ? [title, ...pairs.map(line), ''] : []);
  const note = unpairedNote(comparison, { old: before.name, new: after.name }, say);
  const lines = [
    ...list(colors.bold(colors.green(say('Better', '变好'))), comparison.better),
    ...list(colors.bold(colors.red(say('Worse', '变差'))), comparison.worse),
    colors.bold(comparisonHeadline(comparison, say)),
    ...(note ? [printable(note)] : []),
  ];
  return `${lines.join('\n')}\n`;
}

function sections(verdicts: Verdict[], say: Say): Section[] {
  const share = (label: string, count: (verdict: Verdict) => number): Row => {
    const measure = (verdict: Verdict) => 100 * perReply(count(verdict), verdict);
    const show = ({ verdict }: JudgedLog) =>
      `${figure(count(verdict))} ${`(${measure(verdict).toFixed(1)}%)`.padStart(8)}`;
    return { label, show, measure, digits: 1, unit: say(' pt', ' 个百分点') };
  };
  const total = (label: string, measure: (verdict: Verdict) => number, digits = 0): Row => ({
    label,
    show: ({ verdict }) => decimal(measure(verdict), digits),
    measure,
    digits,
  });
  const size = (label: string, which: 'median' | 'largest'): Row => ({
    label,
    show: ({ verdict: { sizes }, settings }) => (sizes ? sizeLabel(sizes[which], settings) : '–'),
    // Runs for different targets count in different units.
    measure: ({ sizes }) => (sizes && sizes[which].unit === verdicts[0]?.sizes?.[which].unit ? sizes[which].size : NaN),
  });
  const unlessNone = (...rows: Row[]) => rows.filter((row) => verdicts.some((verdict) => row.measure?.(verdict)));

  const byMessages = Array.from({ length: MAX_COUNTED_MESSAGES + 1 }, (_, count) => {
    const more = count === MAX_COUNTED_MESSAGES ? '+' : '';
    return share(say(`${count}${more} message${count === 1 ? '' : 's'}`, `${count}${more} 条消息`), (verdict) =>
      sum(
        verdict.messagesPerReply.map(({ messages, replies }) =>
          Math.min(messages, MAX_COUNTED_MESSAGES) === count ? replies : 0,
        ),
      ),
    );
  });
  const counts = verdicts.flatMap(({ rules }) => rules);
  const rules = [...new Map(counts.map((count) => [`${count.rule} ${count.severity}`, count])).values()]
    .sort((a, b) => GRAVITY.indexOf(a.severity) - GRAVITY.indexOf(b.severity))
    .map(({ rule, severity }) => ({
      label: `${severity.padEnd('warning'.length)} ${rule}`,
      countIn: (verdict: Verdict) => verdict.rules.find((one) => one.rule === rule && one.severity === severity),
    }));

  return [
    {
      title: say('Replies', '回复'),
      rows: [
        total(say('In all', '总数'), (verdict) => verdict.replies),
        share(say('With a marker', '使用了标记'), (verdict) => verdict.repliesWithMarker),
        share(say('Cut by size', '因大小被切分'), (verdict) => verdict.repliesCut),
        share(say('With a problem', '有问题'), (verdict) => verdict.repliesWithProblems),
      ],
    },
    {
      title: say('Not counted above', '未计入上述回复'),
      rows: unlessNone(
        total(say('Empty replies', '空回复'), (verdict) => verdict.emptyReplies),
        total(say('Records without a reply', '没有回复的记录'), (verdict) => verdict.recordsWithoutReply),
        total(say('Unreadable records', '无法读取的记录'), (verdict) => verdict.brokenRecords),
      ),
    },
    {
      title: say('Messages', '消息'),
      rows: [
        total(say('In all', '总数'), (verdict) => verdict.messages),
        total(say('Per reply', '每条回复平均'), (verdict) => perReply(verdict.messages, verdict), 2),
        total(say('Cuts by size', '因大小切分的次数'), (verdict) => verdict.cuts),
        size(say('Median size', '大小中位数'), 'median'),
        size(say('Largest', '最大'), 'largest'),
      ],
    },
    { title: say('Replies sent as', '每条回复分成几条消息'), rows: unlessNone(...byMessages) },
    {
      title: say('Replies with a finding', '各规则涉及的回复数'),
      rows: unlessNone(...rules.map(({ label, countIn }) => share(label, (one) => countIn(one)?.replies ?? 0))),
    },
    {
      title: say('Findings', '各规则的检出次数'),
      rows: rules.map(({ label, countIn }) => total(label, (one) => countIn(one)?.findings ?? 0)),
    },
  ];
}

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
const decimal = (value: number, digits: number): string => (digits === 0 ? figure(value) : value.toFixed(digits));

function change({ measure, digits = 0, unit = '' }: Row, before: Verdict, after: Verdict): string {
  const by = measure ? Number((measure(after) - measure(before)).toFixed(digits)) : NaN;
  return by ? `${by > 0 ? '+' : '-'}${decimal(Math.abs(by), digits)}${unit}` : '';
}

/** Labels to the left, figures to the right. A line of one cell is a title. */
function aligned(lines: string[][]): string {
  const widest = (column: number) => Math.max(...lines.map((cells) => widthOf(cells[column] ?? '')));
  const padded = (cell: string, column: number) => {
    const room = ' '.repeat(widest(column) - widthOf(cell));
    return column === 0 ? cell + room : room + cell;
  };
  return lines
    .map((cells) => `${cells.length === 1 ? colors.bold(cells[0]) : cells.map(padded).join('   ').trimEnd()}\n`)
    .join('');
}

function placeLine({ name, settings }: JudgedLog, { record, line, label }: Place, what: string): string {
  const row = settings.container === 'table' && speaker(settings.locale)(`row ${record}`, `表格第 ${record} 行`);
  return printable([`  ${name}:${line}`, row, label, what].filter(Boolean).join('  '));
}

function troubles(run: JudgedLog, say: Say): string {
  const { verdict } = run;
  if (verdict.troubles.length === 0) return '';
  const listed = verdict.troubles
    .slice(0, MAX_LISTED_TROUBLES)
    .map((trouble) => placeLine(run, trouble, trouble.rules.join(', ')));
  if (verdict.troubles.length > listed.length)
    listed.push(say('  "chatmd check" lists them all.', '  "chatmd check" 会列出全部问题。'));
  return `${colors.bold(say('Problems', '问题'))}\n${listed.join('\n')}\n\n`;
}
