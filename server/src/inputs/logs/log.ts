import { limited, Memo, moveFix, shifted, type Finding, type Findings } from '../../engine/service';
import type { LogRecord } from './conversation';
import { analyser, checkRecord, textChecker, type TextChecker } from './findings';
import { JsonLog } from './json-log';
import { contentsOf, type Contents } from './record-contents';
import { RecordSplitter } from './records';
import { settingsKey, type LogSettings } from './settings';
import { isReadWhole, readWhole } from './whole';

/** A log, a table or YAML as it is edited. An edit of JSON costs one scan for the records' ends, and the replies that it touched. */
export class Log {
  /** How far `findings` had come when it was last interrupted, from 0 to 1. */
  shareChecked = 0;
  private text = '';
  private read?: LogRecord[];
  private readonly contents: Record<'byShape' | 'atField', Memo<Contents>>;
  private readonly recordFindings = new Memo<Finding[]>();
  private readonly textFindings: Memo<Finding[]>;
  private readonly check: TextChecker;

  /** `pace` is as for `Analysis`: it may throw to interrupt, and finished steps are kept. */
  constructor(
    readonly settings: LogSettings,
    pace?: () => void,
  ) {
    this.contents = { byShape: new Memo(pace), atField: new Memo(pace) };
    this.textFindings = new Memo(pace);
    this.check = textChecker(settings, analyser(settings, pace));
  }

  update(text: string): this {
    if (text !== this.text) this.read = undefined;
    this.text = text;
    return this;
  }

  /** Those that hold a reply or an inbound message, lack a reply, or are broken. There are none in JSON that is not a log. */
  records(): LogRecord[] {
    if (this.read) return this.read;
    if (isReadWhole(this.settings)) return (this.read = readWhole(this.text, this.settings).records);
    const log = new JsonLog(this.settings, false, (source, field) =>
      this.contents[field === undefined ? 'byShape' : 'atField'].get(source, () => contentsOf(source, field)),
    );
    const records = log.read(new RecordSplitter().push(this.text, true), true);
    for (const memo of Object.values(this.contents)) memo.endRound();
    return (this.read = records);
  }

  /** As `Analysis.findings`, at offsets in the log. No fix is `safe`, since a log is never rewritten unasked. */
  findings(mostPerRule = Infinity): Findings {
    const all = this.records().flatMap((record, index, { length }) => {
      this.shareChecked = index / length;
      return this.relativeFindings(record).map((finding) => ({ rule: finding.rule, finding, by: record.start }));
    });
    this.recordFindings.endRound();
    this.textFindings.endRound();
    const { findings, capped } = limited(all, mostPerRule);
    return { findings: findings.map(({ finding, by }) => moved(finding, by)), capped };
  }

  private relativeFindings(record: LogRecord): Finding[] {
    // One record may be a whole conversation, so its replies are remembered too.
    const checkText: TextChecker = (reply) =>
      this.textFindings.get(`${settingsKey(reply)} ${reply.text}`, () => this.check(reply));
    const compute = () => checkRecord({ ...record, start: 0 }, this.settings, checkText);
    // The message about a broken record has its number, which an edit above it changes.
    const [first] = record.entries;
    if (first?.type === 'broken') return compute();
    // Which cell of a row is the reply depends on the header, and what a YAML string is on the rest of its file.
    const places = record.entries.map((entry) =>
      entry.type === 'reply' && entry.place.type !== 'json' ? `${entry.place.start}${settingsKey(entry)} ` : '',
    );
    return this.recordFindings.get(places.join('') + record.source, compute);
  }
}

const moved = (finding: Finding, by: number): Finding => ({
  ...shifted(finding, by),
  fixes: finding.fixes.map((fix) => moveFix(fix, by)),
});
