import {
  isDirect,
  laidOut,
  senderLine,
  markup,
  messageCount,
  note,
  PAGE_END,
  pageStart,
  speaker,
} from '../../engine/service';
import type { Html, Say, Section, Settings } from '../../engine/service';
import type { Embedded } from '../embedded';
import type { LogEntry, LogRecord } from '../logs/conversation';
import { Previewer, type Display, type Shown } from './previewer';
import { placeOf, Review, titleOf } from './review';
import { anchorOf, logSummary, replySummary } from './summary';

const MAX_GIST_LENGTH = 100;
const BOLD_OR_HEADING = /\*\*|^#+ /gm;

/** An exported page, made a part at a time. The caller keeps the parts, in memory or on disk. */
export class PageExport {
  private readonly review = new Review();
  private readonly previewer: Previewer;
  private readonly say: Say;
  private isLog = false;

  constructor(
    private readonly name: string,
    settings: Settings,
    private readonly display: Display,
    pace?: () => void,
  ) {
    this.previewer = new Previewer(settings, pace);
    this.say = speaker(settings.locale);
  }

  /** What goes before the parts. It counts them, so ask for it last. */
  get start(): string {
    const { settings } = this.previewer;
    const { review, display } = this;
    const view = typeof display === 'string' ? display : 'sent';
    const summary = this.isLog
      ? logSummary(review, settings, review.entries, view)
      : replySummary(review, settings, view);
    const sender = isDirect(settings) && laidOut([note(senderLine(settings))]);
    return pageStart(this.name, settings.locale) + markup`${summary}${sender}`.source;
  }

  /** The last problem was written before it was known to be the last, so its "Next problem" leads here. */
  get end(): string {
    const { troubled } = this.review;
    if (!this.isLog || troubled === 0) return PAGE_END;
    const text = this.say('No more problems.', '没有更多问题了。');
    return (
      markup`<p class="onward" id="problem-${troubled + 1}">${this.linkToTop()}<span>${text}</span></p>`.source +
      PAGE_END
    );
  }

  /** Throws when the text cannot be delivered, since the page would hold nothing else. */
  text(source: Embedded, warning?: string): string {
    const shown = this.previewer.embedded(source, this.display);
    if (shown.refusal) throw shown.refusal;
    const { text } = source;
    const whole = { type: 'scalar', start: 0, end: text.length } as const;
    this.review.add({ number: 1, line: 1 }, { type: 'reply', text, place: whole }, shown);
    const sections = warning ? [note(warning, 'warning'), ...shown.sections] : shown.sections;
    return laidOut(sections)
      .map(({ source }) => `${source}\n`)
      .join('');
  }

  /** An entry with a problem is open, and leads on to the next. The others are folded to one line. */
  entry(record: LogRecord, entry: LogEntry): string {
    const { review, say } = this;
    const shown = this.previewer.entry(record, entry, this.display);
    const place = placeOf(review.entries, record, entry);
    const title = titleOf(place, this.previewer.settings);
    const body = laidOut([...this.senderNote(entry), ...shown.sections]);
    this.isLog = true;
    const html = review.add(record, entry, shown)
      ? markup`<details class="entry troubled" id="${anchorOf(place.index)}" open>
          <summary id="problem-${review.troubled}"><bdi>${title}</bdi></summary>
          <div>
            <p class="onward">${this.linkToTop()}<a href="#problem-${review.troubled + 1}">${say('Next problem ↓', '下一个问题 ↓')}</a></p>
            ${body}
          </div>
        </details>`
      : markup`<details class="entry" id="${anchorOf(place.index)}">
          <summary><bdi>${title}</bdi> <small>${gistOf(entry, shown, say)}</small></summary>
          <div>${body}</div>
        </details>`;
    return `${html.source}\n`;
  }

  /** A string of YAML may have a sender of its own. */
  private senderNote(entry: LogEntry): Section[] {
    if (entry.type !== 'reply' || !entry.sentWith) return [];
    const settings = { ...this.previewer.settings, ...entry.sentWith };
    return isDirect(settings) ? [note(senderLine(settings))] : [];
  }

  private linkToTop(): Html {
    return markup`<a href="#top">${this.say('↑ Summary', '↑ 概览')}</a>`;
  }
}

/** What tells a folded entry from its neighbours. */
function gistOf(entry: LogEntry, { plan }: Shown, say: Say): string {
  if (entry.type === 'unread')
    return entry.isFragment ? say('A fragment of a streamed reply', '流式回复的片段') : say('No reply', '没有回复');
  if (entry.type === 'broken') return '';
  // From the source, since what is sent may be in another dialect.
  const start = plan?.messages[0]?.start ?? 0;
  const words =
    entry.type === 'inbound' || entry.question?.trim()
      ? entry.question
      : entry.text.slice(start, plan?.messages[0]?.end ?? 0).replace(BOLD_OR_HEADING, '');
  const opening = (words ?? '').trim().slice(0, MAX_GIST_LENGTH).toWellFormed();
  const count = plan?.messages.length ?? 1;
  return count === 1 ? opening : `${messageCount(count, say)} · ${opening}`;
}
