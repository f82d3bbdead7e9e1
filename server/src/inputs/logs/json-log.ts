import { Conversation, type LogRecord } from './conversation';
import { contentsOf, type Contents } from './record-contents';
import type { RawRecord } from './records';
import type { LogReading } from './settings';
import { whyNoJsonReply, type WhyEmpty } from './why-empty';

/** A log that has nothing at `field` within so many characters is taken to lack it. */
const MAX_WAITING = 8 * 2 ** 20;

/** Reads the records of JSON in order: at `field` if the log has it, and otherwise by their shapes. */
export class JsonLog {
  /** The first record that is JSON, or else the very first. */
  private sample?: RawRecord;
  private isSampleSound = false;
  private readonly conversation: Conversation;
  private field?: string;
  /** The records so far, while none of them has `field`. */
  private waiting?: RawRecord[];

  /** A caller may put a cache in `contents`. */
  constructor(
    private readonly reading: LogReading,
    isNamed = false,
    private readonly contents: (source: string, field: string | undefined) => Contents = contentsOf,
  ) {
    this.conversation = new Conversation(isNamed);
    this.field = reading.field;
    if (reading.field !== undefined && !reading.isFieldRequired) this.waiting = [];
  }

  /** The records that are now known to matter. */
  read(raws: RawRecord[], isLast: boolean): LogRecord[] {
    const records = this.released(raws, isLast).flatMap((raw) => {
      const contents = this.contents(raw.source, this.field);
      if (!this.sample || (contents.turns && !this.isSampleSound)) this.sample = raw;
      this.isSampleSound ||= contents.turns !== undefined;
      return this.conversation.read(raw, contents);
    });
    return isLast ? [...records, ...this.conversation.end()] : records;
  }

  /** For a log that gave no reply. */
  whyEmpty(): WhyEmpty {
    return whyNoJsonReply(this.sample, this.reading.field);
  }

  private released(raws: RawRecord[], isLast: boolean): RawRecord[] {
    if (!this.waiting) return raws;
    const all = (this.waiting = this.waiting.concat(raws));
    const hasField = ({ start, source }: RawRecord) =>
      start < MAX_WAITING && this.contents(source, this.field).turns?.some(({ role }) => role === 'assistant');
    if (!raws.some(hasField)) {
      if (!isLast && (all.at(-1)?.end ?? 0) < MAX_WAITING) return [];
      this.field = undefined;
    }
    this.waiting = undefined;
    return all;
  }
}
