import {
  Analysis,
  closedUp,
  column,
  inbound,
  isDirect,
  isRefusal,
  note,
  placed,
  platformName,
  question,
  Renderer,
  speaker,
  withProblems,
  type Finding,
  type Located,
  type Message,
  type Rendered,
  type Plan,
  type Query,
  type Section,
  type Settings,
  type TargetId,
  type View,
} from '../../engine/service';
import { embed, placeFinding, within, type Embedded } from '../embedded';
import type { LogEntry, LogRecord, Reply } from '../logs/conversation';
import { checkEntry, originOf, replyInLog } from '../logs/findings';
import { settingsKey, settingsOfReply, type LogSettings } from '../logs/settings';
import { fitNote } from '../templates/fit';

/** A view, or the targets whose messages are set beside those of the reply's own. */
export type Display = View | TargetId[];

/** A reply, or another entry of a log, ready to be shown. Every range is in the file. */
export interface Shown {
  sections: Section[];
  /** Absent when nothing can be delivered. */
  plan?: Plan;
  /** Those of the sections, in their order. */
  messages?: Message[];
  /** What they were made of. */
  sent?: { text: string; settings: Settings };
  /** Those that the sections speak of. */
  findings: Finding[];
  /** Why there is no plan, when the text cannot be delivered. */
  refusal?: Error;
}

/** Shows whatever holds a reply, for the panel and for export. Showing much the same text again costs little. */
export class Previewer {
  private readonly analysis: Analysis;
  private readonly renderer: Renderer;
  private readonly others = new Map<string, Previewer>();

  constructor(
    readonly settings: LogSettings,
    private readonly pace?: () => void,
  ) {
    this.analysis = new Analysis(settings, pace);
    this.renderer = new Renderer(settings, pace);
  }

  /** The messages alone, of a text whose findings are shown elsewhere. */
  analysed(analysis: Analysis, display: Display): Shown {
    return this.withOthers(this.alone(analysis, display), analysis.text, display);
  }

  /** A whole file, under the problems that were found in it. */
  checked(text: string, findings: Finding[], display: Display): Shown {
    const whole = embed(text, []);
    return this.underProblems(whole, locatedIn(whole, findings), display);
  }

  /** A selection, a rendered template or a whole file, under its problems. */
  embedded(source: Embedded, display: Display): Shown {
    const findings = this.analysis
      .update(source.text, source.origin)
      .findings()
      .findings.map((finding) => ({
        ...placeFinding(finding, source),
        inReply: finding,
      }));
    return this.underProblems(source, onceEach(findings), display);
  }

  /** What `entry` would say of it, without drawing anything. */
  judged(record: LogRecord, entry: LogEntry): Omit<Shown, 'sections'> {
    const previewer = this.forEntry(entry);
    const findings = this.findingsOfEntry(record, entry, previewer);
    return entry.type === 'reply'
      ? { ...planOf(previewer.analysis.update(...sentOf(record, entry))), findings }
      : { findings };
  }

  entry(record: LogRecord, entry: LogEntry, display: Display): Shown {
    const say = speaker(this.settings.locale);
    const previewer = this.forEntry(entry);
    const findings = this.findingsOfEntry(record, entry, previewer);
    if (entry.type === 'inbound') return { sections: [inbound(entry, say)], findings };
    if (entry.type === 'broken') return { sections: withProblems(findings, '', [], say).list, findings };
    if (entry.type === 'unread') {
      const text = entry.isFragment
        ? say(
            'This is a fragment of a streamed reply. Only whole replies are checked.',
            '这是流式回复的一个片段。只有完整的回复才会被检查。',
          )
        : say('No reply could be read in this record.', '这条记录中没有可读取的回复。');
      return { sections: [note(text)], findings };
    }
    const lead = entry.question?.trim() ? [question(entry.question, say)] : [];
    if (entry.type === 'empty') {
      const text = say('The reply is empty, so nothing is sent.', '回复是空的，不会发送任何消息。');
      return { sections: [...lead, note(text, 'warning')], findings };
    }

    const written = replyInLog(record, entry);
    const { rendered, note: lacking } = entry.template ?? {};
    const reply = rendered
      ? { ...within(written, rendered), origin: rendered.origin }
      : { ...written, origin: originOf(record, entry) };
    const shown = this.underProblems(reply, locatedIn(reply, findings), display, previewer);
    const label = platformName(previewer.settings.target, say);
    if (entry.webhook) lead.push(note(say(`This request went to ${label}.`, closedUp(`这个请求发到了 ${label}。`))));
    const labels = (entry.webhook?.request?.rows ?? []).flat().flatMap((each) => ('label' in each && each.label) || []);
    if (labels.length > 0)
      lead.push(note(say(`It also shows: ${labels.join(' · ')}`, `它还会显示：${labels.join(' · ')}`)));
    if (lacking) lead.push(note(lacking, 'warning'));
    return { ...shown, sections: [...lead, ...shown.sections] };
  }

  private forEntry(entry: LogEntry): Previewer {
    if (entry.type !== 'reply') return this;
    const settings = settingsOfReply(this.settings, entry);
    // Each request mutes mentions of its own, so there is nothing to share.
    if (settings.muted) return new Previewer(settings, this.pace);
    return settings === this.settings ? this : this.other(settingsKey(entry), settings);
  }

  private other(name: string, settings: Settings): Previewer {
    const other = this.others.get(name) ?? new Previewer(settings, this.pace);
    this.others.set(name, other);
    return other;
  }

  private findingsOf(text: string, query?: Query): Finding[] {
    return this.analysis.update(text).findings(query).findings;
  }

  /** The record is held to the log's settings, and its text to those of `own`. */
  private findingsOfEntry(record: LogRecord, entry: LogEntry, own: Previewer): Finding[] {
    return checkEntry(record, entry, this.settings, ({ text }) => own.findingsOf(text, { unsilenced: true }));
  }

  private underProblems(
    { text, toSource, origin }: Embedded,
    findings: Located[],
    display: Display,
    first: Previewer = this,
  ): Shown {
    const shown = first.alone(first.analysis.update(text, origin), display);
    const listed = shown.refusal ? findings.filter(({ rule }) => rule !== 'input-limit') : findings;
    const { list, marked } = withProblems(listed, text, shown.sections, speaker(this.settings.locale));
    const all = this.withOthers({ ...shown, sections: marked }, text, display, first.settings, origin);
    return {
      ...all,
      sections: [...list, ...fitNote(first.analysis, origin, shown.plan), ...placed(all.sections, toSource)],
      findings,
    };
  }

  private alone(analysis: Analysis, display: Display): Shown {
    const { plan, refusal } = planOf(analysis);
    if (refusal) return { sections: [note(refusal.message, 'error')], findings: [], refusal };
    const sections = this.renderer.sections(analysis.text, plan, viewOf(display, analysis.settings));
    return {
      sections,
      plan,
      messages: plan.messages,
      sent: { text: analysis.text, settings: analysis.settings },
      findings: [],
    };
  }

  /** `settings` are those of `own`. A logged request has its own, which are not for the other targets. */
  private withOthers(own: Shown, text: string, display: Display, settings = this.settings, origin?: Rendered): Shown {
    if (typeof display === 'string') return own;
    const others = [...new Set([this.settings.target, ...display])]
      .filter((target) => target !== settings.target)
      .map((target) => {
        const other = this.other(target, { ...this.settings, target });
        return {
          ...other.alone(
            other.analysis.update(text, origin && { ...origin, body: undefined, gauge: undefined }),
            'sent',
          ),
          settings: other.settings,
        };
      });
    const all = [{ ...own, settings }, ...others];
    return {
      ...own,
      sections: all.flatMap((each, index) => column(index, each.sections, each.plan, each.settings)),
      messages: all.flatMap(({ messages = [] }) => messages),
    };
  }
}

/** The text that an entry makes, as `Analysis` takes it. */
const sentOf = (record: LogRecord, reply: Reply): [string, Rendered?] => [
  reply.template?.rendered?.text ?? reply.text,
  reply.template?.rendered?.origin ?? originOf(record, reply),
];

const viewOf = (display: Display, settings: Settings): View =>
  typeof display === 'string' && !isDirect(settings) ? display : 'sent';

/** A loop of a template repeats the problems of its body. */
function onceEach(findings: Located[]): Located[] {
  const firsts = new Map<string, Located>();
  for (const finding of findings) {
    const key = `${finding.rule} ${finding.start} ${finding.end}`;
    if (!firsts.has(key)) firsts.set(key, finding);
  }
  return [...firsts.values()];
}

function planOf(analysis: Analysis): { plan: Plan; refusal?: never } | { plan?: never; refusal: Error } {
  try {
    return { plan: analysis.plan() };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { refusal: error };
  }
}

function locatedIn({ text, toSource, fromSource }: Embedded, findings: Finding[]): Located[] {
  const whole = toSource({ start: 0, end: text.length });
  return findings.map((finding) => {
    const { start, end } = finding;
    const isInside = whole.start <= start && end <= whole.end;
    return isInside ? { ...finding, inReply: { start: fromSource(start), end: fromSource(end) } } : finding;
  });
}
