import { readInbound, stringField } from '../../engine/service';
import type { Finding, InboundQuestion, Range, Settings } from '../../engine/service';
import type { Embedded } from '../embedded';
import type { JsonPlace } from './content';
import type { StreamPart } from './fragments';
import type { Contents } from './record-contents';
import type { RawRecord } from './records';
import type { Turn } from './turn';
import type { WebhookBody } from './webhook';
import type { WhyEmpty } from './why-empty';

/** What the assistant said. */
export interface Reply {
  type: 'reply';
  text: string;
  /** Where its record has it. A range is in the record's source. */
  place: JsonPlace | (Range & { type: 'cell' | 'scalar' });
  /** What the user said just before. */
  question?: string;
  /** What the log itself calls it: the label of its prompt, or the id of its record. One short line. */
  label?: string;
  /** The values that a test filled its prompt with. */
  variables?: string;
  webhook?: WebhookBody;
  /** It stands in YAML that is a log, and not a file of prompts. */
  isLogged?: boolean;
  /** What the place of a string in YAML says about how it is sent. */
  sentWith?: Partial<Settings>;
  /** Of a template in YAML, once it is rendered. Offsets are in `text`. */
  template?: { findings: Finding[]; rendered?: Embedded; note?: string };
}

/** The assistant's turn, with nothing in it. */
export type EmptyReply = Omit<Reply, 'type'> & { type: 'empty' };

/** A message that DingTalk sent to the bot. */
interface Inbound extends InboundQuestion {
  type: 'inbound';
  sender?: string;
}

/** An `unread` record is sound, but holds no reply that we could find, or only a fragment of a streamed one. */
export type LogEntry = Reply | EmptyReply | Inbound | { type: 'broken' } | { type: 'unread'; isFragment?: boolean };

export interface LogRecord extends RawRecord {
  entries: LogEntry[];
}

/** A file that was read at once. */
export interface WholeLog {
  records: LogRecord[];
  /** What to say if none of them is a reply. */
  whyEmpty: WhyEmpty;
  /** The column that `field` names is there, even if it is empty. */
  hasField?: boolean;
}

const LOOKS_LIKE_LOG =
  /"role"\s*:\s*"(?:assistant|model)"|"from"\s*:\s*"gpt"|"(?:msg_?type|msgKey|finish_reason)"\s*:/i;
/** Bounds, in characters, on what is kept of earlier records. */
const MAX_QUOTABLE = 4 * 2 ** 20;
const MAX_DOUBTFUL = 8 * 2 ** 20;
const ENTRY_OVERHEAD = 100;

/** Reads records in order, and carries over what one means for the next. */
export class Conversation {
  private question?: string;
  /** A record that only asks. The next may be its answer. */
  private unanswered?: LogRecord;
  private readonly openStreams = new Set<string>();
  private isLog = false;
  private hasKnownShape = false;
  /** Whether any record so far is more than `unread`. */
  private hasContent = false;
  /** Records from before anything showed that this is a log. */
  private doubtful: LogRecord[] = [];
  private doubtfulLength = 0;
  /** The texts of recent records by id, in two generations, so that old ones are dropped at no cost. */
  private quotable = { recent: new Map<string, string>(), older: new Map<string, string>(), length: 0 };

  /** In a file that `isNamed` by the user, any string may be a reply. */
  constructor(private readonly isNamed = false) {}

  /** The records that are now known to matter. JSON that is not a log gives none, even when it is broken. */
  read(raw: RawRecord, contents: Contents): LogRecord[] {
    const { ids, label, isMessage, streamPart } = contents;
    if (streamPart && this.isFragment(streamPart)) {
      this.isLog = this.hasContent = true;
      this.unanswered = undefined;
      return this.released([{ ...raw, source: '', entries: [{ type: 'unread', isFragment: true }] }]);
    }
    const turns = this.trusted(raw, contents);
    const entries: LogEntry[] = turns ? turns.flatMap((turn) => this.hear(turn, ids, label)) : [{ type: 'broken' }];
    const isAnswer = turns?.[0] !== undefined && turns[0].role !== 'user';
    const records = this.unanswered && !isAnswer ? [this.unanswered] : [];
    this.unanswered = undefined;
    if (entries.length > 0) {
      this.hasContent = true;
      records.push({ ...raw, entries });
    } else if (!isMessage && turns?.every(({ role }) => role === 'user')) {
      const unread: LogRecord = { ...raw, source: '', entries: [{ type: 'unread' }] };
      if (turns.length > 0) this.unanswered = unread;
      else records.push(unread);
    }
    return this.released(records);
  }

  /** What was waiting for a record that never came. */
  end(): LogRecord[] {
    return this.released(this.unanswered ? [this.unanswered] : []);
  }

  private isFragment({ stream, isOpen }: StreamPart): boolean {
    if (isOpen) this.openStreams.add(stream);
    return isOpen || this.openStreams.delete(stream);
  }

  /** The turns to go by. Notes what they show of the file. */
  private trusted({ source }: RawRecord, { turns, guessed = [], isInconclusive }: Contents): Turn[] | undefined {
    if (!turns) {
      this.isLog ||= LOOKS_LIKE_LOG.test(source);
      return undefined;
    }
    const trusted = turns.length === 0 && this.isNamed && !this.hasKnownShape ? guessed : turns;
    const isSpoken = trusted.some((turn) => turn.role !== 'action');
    this.hasKnownShape ||= turns.length > 0;
    this.isLog ||= isSpoken && (this.isNamed || !isInconclusive);
    return trusted;
  }

  private released(records: LogRecord[]): LogRecord[] {
    if (this.isLog && this.hasContent) return [...this.doubtful.splice(0), ...records];
    for (const record of this.doubtfulLength < MAX_DOUBTFUL ? records : []) {
      this.doubtful.push(record);
      this.doubtfulLength += record.source.length + ENTRY_OVERHEAD;
    }
    return [];
  }

  private hear(turn: Turn, ids: string[], label: string | undefined): LogEntry[] {
    if (turn.role === 'action') return [];
    const { question } = this;
    this.question = turn.role === 'user' ? turn.text : undefined;
    if (turn.role === 'user') return [];
    if (turn.role === 'assistant') {
      const { text, place, webhook, variables } = turn;
      const reply = { text, place, webhook, question, variables, label: turn.label ?? label };
      // A request without a text has a rule of its own.
      if (text === '' && !webhook) return [{ type: 'empty', ...reply }];
      this.remember(ids, text);
      return [{ type: 'reply', ...reply }];
    }
    const { recent, older } = this.quotable;
    const inbound = readInbound(turn.payload, (id) => recent.get(id) ?? older.get(id));
    this.remember([stringField(turn.payload, 'msgId') ?? []].flat(), inbound.question);
    return [{ type: 'inbound', sender: stringField(turn.payload, 'senderNick'), ...inbound }];
  }

  private remember(ids: string[], text: string): void {
    if (this.quotable.length > MAX_QUOTABLE)
      this.quotable = { recent: new Map(), older: this.quotable.recent, length: 0 };
    for (const id of ids) {
      this.quotable.recent.set(id, text);
      this.quotable.length += id.length + text.length + ENTRY_OVERHEAD;
    }
  }
}
