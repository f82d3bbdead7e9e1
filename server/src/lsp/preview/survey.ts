import { Memo } from '../../engine/service';
import type { LogRecord } from '../../inputs/logs/conversation';
import { settingsKey } from '../../inputs/logs/settings';
import type { Previewer } from '../../inputs/preview/previewer';
import { Review, type Judgement } from '../../inputs/preview/review';
import { pace } from '../scheduler';
import { stepsOf, type Step } from './log-steps';

/** Counts a log a stretch at a time, so that a long one can be read meanwhile. An edit costs the replies that it touched. */
export class Survey {
  steps: Step[] = [];
  review = new Review();
  /** The indexes of the steps with a problem, so far. */
  troubled: number[] = [];
  private records?: LogRecord[];
  private readonly judgements = new Memo<Judgement>();

  constructor(private readonly previewer: Previewer) {}

  get isDone(): boolean {
    return this.review.entries === this.steps.length;
  }

  /** Goes on until `deadline`, a time of `performance.now()`. Use it inside `compute`. */
  advance(records: LogRecord[], deadline: number): void {
    if (records !== this.records) this.restart(records);
    for (let step; (step = this.steps[this.review.entries]);) {
      const index = this.review.entries;
      if (this.review.add(step.record, step.entry, this.judged(step))) this.troubled.push(index);
      if (this.isDone) this.judgements.endRound();
      else if (performance.now() > deadline) return;
      pace();
    }
  }

  private restart(records: LogRecord[]): void {
    this.records = records;
    this.steps = stepsOf(records);
    this.review = new Review();
    this.troubled = [];
  }

  /** Findings are only counted, so those of the same text elsewhere will do. */
  private judged({ record, entry }: Step): Judgement {
    const judge = () => outlineOf(this.previewer.judged(record, entry));
    // What a template makes depends on more than its text.
    if (entry.type !== 'reply' || entry.template) return judge();
    return this.judgements.get(`${entry.webhook ? record.source : settingsKey(entry)}\0${entry.text}`, judge);
  }
}

/** Without the texts, which would hold the log in memory a second time. */
const outlineOf = ({ findings, plan }: Judgement): Judgement => ({
  findings: findings.map((finding) => ({ ...finding, fixes: [] })),
  plan: plan && { splits: plan.splits, messages: plan.messages.map(({ gauge }) => ({ gauge })) },
});
