// The one tally of a run, behind `chatmd stats`, the preview and the exported page.
import { isProblem, type Finding, type Plan, type PlannedMessage, type Severity } from '../../engine/service';
import type { LogEntry, LogRecord } from './conversation';

type Gauge = PlannedMessage['gauge'];

export interface RuleCount {
  rule: string;
  severity: Severity;
  findings: number;
  /** How many replies have at least one of them. */
  replies: number;
}

/** As much of a plan as is counted. */
export interface PlanOutline {
  messages: Pick<PlannedMessage, 'gauge'>[];
  splits: Plan['splits'];
}

/** Where an entry of a log is, and what it is called. */
export interface Place {
  record: number;
  line: number;
  label?: string;
}

/** A reply with a warning or an error, or a record that could not be read. */
export interface Trouble extends Place {
  /** Its place among all that was added to the tally, from 0. */
  index: number;
  /** Those of its problems, each once. */
  rules: string[];
}

export interface Verdict {
  replies: number;
  repliesWithMarker: number;
  repliesWithProblems: number;
  /** Replies that were cut because of their size, and the number of such cuts. */
  repliesCut: number;
  cuts: number;
  /** Not among `replies`. */
  emptyReplies: number;
  /** Sound records in which no reply was found. */
  recordsWithoutReply: number;
  brokenRecords: number;
  messages: number;
  /** How many replies became each number of messages, by rising number. One that cannot be delivered became 0. */
  messagesPerReply: { messages: number; replies: number }[];
  /** Absent when there is no message. */
  sizes?: {
    median: Gauge;
    largest: Gauge;
    /** How many messages fill up to 10% of their limit, up to 20%, and so on. Absent when nothing limits them. */
    tenths?: number[];
  };
  /** The gravest first, then the commonest. */
  rules: RuleCount[];
  /** The first `MAX_TROUBLES`, in order. */
  troubles: Trouble[];
}

const MAX_TROUBLES = 1000;
const GRAVITY: Severity[] = ['error', 'warning', 'info', 'hint'];

/** Takes a log an entry at a time. Its memory does not grow with the log. */
export class RunTally {
  private added = 0;
  private readonly totals = {
    replies: 0,
    repliesWithMarker: 0,
    repliesWithProblems: 0,
    repliesCut: 0,
    cuts: 0,
    emptyReplies: 0,
    recordsWithoutReply: 0,
    brokenRecords: 0,
    messages: 0,
  };
  private readonly messagesPerReply = new Map<number, number>();
  private readonly gauges = new Map<string, { gauge: Gauge; count: number }>();
  private readonly rules = new Map<string, RuleCount>();
  private readonly troubles: Trouble[] = [];

  /** `plan` is that of a reply, unless it cannot be delivered. */
  add(record: Pick<LogRecord, 'number' | 'line'>, entry: LogEntry, findings: Finding[], plan?: PlanOutline): void {
    const index = this.added++;
    const isReply = entry.type === 'reply';
    if (isReply) this.addReply(plan);
    if (entry.type === 'empty') this.totals.emptyReplies++;
    if (entry.type === 'unread') this.totals.recordsWithoutReply++;
    if (entry.type === 'broken') this.totals.brokenRecords++;
    this.addFindings(findings, isReply);

    const rules = [...new Set(findings.filter(isProblem).map(({ rule }) => rule))];
    if (rules.length === 0) return;
    if (isReply) this.totals.repliesWithProblems++;
    if (this.troubles.length < MAX_TROUBLES) {
      const label = isReply ? entry.label : undefined;
      this.troubles.push({ index, record: record.number, line: record.line, label, rules });
    }
  }

  /** Of all that was added so far. It is plain data, which later additions leave alone. */
  get verdict(): Verdict {
    const rank = ({ severity }: RuleCount) => GRAVITY.indexOf(severity);
    return {
      ...this.totals,
      messagesPerReply: [...this.messagesPerReply]
        .map(([messages, replies]) => ({ messages, replies }))
        .sort((a, b) => a.messages - b.messages),
      sizes: this.sizes(),
      rules: [...this.rules.values()]
        .map((count) => ({ ...count }))
        .sort((a, b) => rank(a) - rank(b) || b.findings - a.findings),
      troubles: [...this.troubles],
    };
  }

  private addReply({ messages, splits }: PlanOutline = { messages: [], splits: [] }): void {
    const { totals } = this;
    const cuts = splits.filter(({ kind }) => kind === 'size').length;
    totals.replies++;
    totals.messages += messages.length;
    totals.cuts += cuts;
    if (cuts > 0) totals.repliesCut++;
    // The model wrote the marker, even where it was merged away or split nothing.
    if (splits.length > cuts) totals.repliesWithMarker++;
    this.messagesPerReply.set(messages.length, (this.messagesPerReply.get(messages.length) ?? 0) + 1);
    for (const { gauge } of messages) {
      const key = `${gauge.size}/${gauge.limit ?? ''} ${gauge.unit}`;
      this.gauges.set(key, { gauge, count: (this.gauges.get(key)?.count ?? 0) + 1 });
    }
  }

  private addFindings(findings: Finding[], isReply: boolean): void {
    const counted = new Set<RuleCount>();
    for (const { rule, severity } of findings) {
      const key = `${rule} ${severity}`;
      const count = this.rules.get(key) ?? { rule, severity, findings: 0, replies: 0 };
      this.rules.set(key, count);
      count.findings++;
      if (isReply && !counted.has(count)) count.replies++;
      counted.add(count);
    }
  }

  private sizes(): Verdict['sizes'] {
    const rising = [...this.gauges.values()].sort((a, b) => a.gauge.size - b.gauge.size);
    let passed = 0;
    const median = rising.find(({ count }) => (passed += count) * 2 >= this.totals.messages)?.gauge;
    const largest = rising.at(-1)?.gauge;
    if (!median || !largest) return undefined;
    const limited = rising.filter(({ gauge }) => gauge.limit !== undefined);
    if (limited.length === 0) return { median, largest };
    const tenths = new Array<number>(10).fill(0);
    for (const { gauge, count } of limited) {
      const tenth = Math.min(9, Math.max(0, Math.ceil((10 * gauge.size) / (gauge.limit ?? 1)) - 1));
      tenths[tenth] = (tenths[tenth] ?? 0) + count;
    }
    return { median, largest, tenths };
  }
}
