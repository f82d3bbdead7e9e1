import { isProblem, speaker, type Finding, type TargetId } from '../../engine/service';
import type { LogEntry, LogRecord } from '../logs/conversation';
import type { LogSettings } from '../logs/settings';
import { RunTally, type Place, type PlanOutline, type Trouble, type Verdict } from '../logs/verdict';

export interface Judgement {
  findings: Finding[];
  plan?: PlanOutline;
}

/** An entry that the summary leads to, for the rules that it breaks or for what it lacks. */
export interface Listed extends Trouble {
  lacks?: 'quote' | 'text';
}

const MAX_LINKED = 1000;

/** The one count of a log, behind the panel and the exported page. To a reviewer, a lost quote and an empty reply are problems too. */
export class Review {
  entries = 0;
  troubled = 0;
  inbound = 0;
  lostQuotes = 0;
  fragments = 0;
  /** The platforms that logged requests and the strings of YAML go to. `undefined` stands for any other reply. */
  readonly targets = new Set<TargetId | undefined>();
  /** The first records without a reply. They are no problem, since a log may well hold other events. */
  readonly unread: Listed[] = [];
  private readonly tally = new RunTally();
  private readonly lacking: Listed[] = [];

  /** Gives whether the entry has a problem. */
  add(record: Pick<LogRecord, 'number' | 'line'>, entry: LogEntry, { findings, plan }: Judgement): boolean {
    const lacks = lackOf(entry);
    const list = lacks ? this.lacking : entry.type === 'unread' ? this.unread : undefined;
    if (list && list.length < MAX_LINKED) list.push({ ...placeOf(this.entries, record, entry), rules: [], lacks });
    const isTroubled = lacks !== undefined || findings.some(isProblem);
    if (isTroubled) this.troubled++;
    if (lacks === 'quote') this.lostQuotes++;
    if ('isFragment' in entry) this.fragments++;
    if (entry.type === 'inbound') this.inbound++;
    if (entry.type === 'reply') this.targets.add(entry.webhook?.target ?? entry.sentWith?.target);
    this.entries++;
    this.tally.add(record, entry, findings, plan);
    return isTroubled;
  }

  get verdict(): Verdict {
    const { verdict } = this.tally;
    const troubles = [...verdict.troubles, ...this.lacking].sort((a, b) => a.index - b.index);
    return { ...verdict, troubles: troubles.slice(0, MAX_LINKED) };
  }
}

function lackOf(entry: LogEntry): Listed['lacks'] {
  if (entry.type === 'empty') return 'text';
  return entry.type === 'inbound' && entry.lost !== undefined ? 'quote' : undefined;
}

export function placeOf(
  index: number,
  { number, line }: Pick<LogRecord, 'number' | 'line'>,
  entry: LogEntry,
): Omit<Trouble, 'rules'> {
  return { index, record: number, line, label: 'label' in entry ? entry.label : undefined };
}

/** As the program that the reader opens the file in would number it. */
export function whereIs({ record, line }: Place, { container, locale }: LogSettings): string {
  const say = speaker(locale);
  if (container === 'table') return say(`Row ${record}`, `表格第 ${record} 行`);
  return record === line || container === 'yaml'
    ? say(`Line ${line}`, `第 ${line} 行`)
    : say(`Record ${record}, at line ${line}`, `第 ${record} 条记录，位于第 ${line} 行`);
}

/** Such as "Line 3 · refund-v2". */
export const titleOf = (place: Place, settings: LogSettings): string =>
  [whereIs(place, settings), place.label].filter(Boolean).join(' · ');
