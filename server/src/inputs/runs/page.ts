// Two runs on one page: each reply that got worse or better, beside its partner.
import { figure, laidOut, markup, messageCount, PAGE_END, pageStart, question, speaker } from '../../engine/service';
import type { Html, Say } from '../../engine/service';
import type { EmptyReply, LogRecord, Reply } from '../logs/conversation';
import { replyInLog, whyBroken } from '../logs/findings';
import type { LogSettings } from '../logs/settings';
import { Previewer } from '../preview/previewer';
import { titleOf, whereIs } from '../preview/review';
import { compareRuns, outcomeOf, type Changed, type Comparison, type Outcome } from './comparison';
import type { Pair } from './pairing';
import { comparisonHeadline, reasonText, unpairedNote } from './wording';

export interface RunLog {
  name: string;
  settings: LogSettings;
  records: LogRecord[];
}

interface Logged {
  source: LogRecord;
  reply: Reply | EmptyReply;
}

type Side = Outcome & Logged;

interface PreviewedLog extends RunLog {
  previewer: Previewer;
  replies: Logged[];
  /** Those of `replies` that have been checked so far. */
  judged: Side[];
}

const RUNS = ['old', 'new'] as const;
const MAX_LISTED = 100;

export class RunsPage {
  private readonly runs: Pair<PreviewedLog>;
  private readonly say: Say;
  private comparison?: Comparison<Side>;
  private readonly drawn: Html[] = [];

  /** `pace` is called after each reply. It may throw to interrupt the work, which goes on at the next call. */
  constructor(
    old: RunLog,
    next: RunLog,
    private readonly pace?: () => void,
  ) {
    const opened = (log: RunLog): PreviewedLog => ({
      ...log,
      previewer: new Previewer(log.settings),
      replies: log.records.flatMap((source) =>
        source.entries.flatMap((reply) => ('place' in reply ? { source, reply } : [])),
      ),
      judged: [],
    });
    this.runs = { old: opened(old), new: opened(next) };
    this.say = speaker(old.settings.locale);
  }

  html(): string {
    const { old, new: next } = this.runs;
    const body = this.parts().map(({ source }) => `${source}\n`);
    return pageStart(`${old.name} → ${next.name}`, old.settings.locale) + body.join('') + PAGE_END;
  }

  /** One element for the summary, and one for each pair. */
  parts(): Html[] {
    const { runs, drawn } = this;
    const comparison = (this.comparison ??= compareRuns({ old: this.judge(runs.old), new: this.judge(runs.new) }));
    const changed = [...comparison.worse, ...comparison.better];
    for (let pair; (pair = changed[drawn.length]); this.pace?.())
      drawn.push(this.pair(pair, drawn.length, changed.length));
    return [this.summary(comparison), ...drawn];
  }

  private judge({ previewer, replies, judged }: PreviewedLog): Side[] {
    for (let logged; (logged = replies[judged.length]); this.pace?.()) {
      const { source, reply } = logged;
      judged.push({ ...outcomeOf(source, reply, previewer.judged(source, reply)), source, reply });
    }
    return judged;
  }

  private summary(comparison: Comparison<Side>): Html {
    const { runs, say } = this;
    const { worse, better, unpaired } = comparison;
    const list = (heading: string, pairs: Changed<Side>[], first: number) => {
      const items = pairs.map(
        (pair, at) =>
          markup`<li><a href="#${anchorOf(first + at)}"><bdi>${pair.label}</bdi>${this.reasons(pair)}</a></li>`,
      );
      return pairs.length > 0 && markup`<h2>${counted(heading, pairs, say)}</h2><ol class="troubles">${items}</ol>`;
    };
    const alone = RUNS.filter((run) => unpaired[run].length > 0).map((run) => {
      const { name, settings } = runs[run];
      return markup`<details>
        <summary>${counted(say(`Only in ${name}`, `只在 ${name} 中`), unpaired[run], say)}</summary>
        ${shortList(unpaired[run], (side) => titleOf(side, settings))}
      </details>`;
    });
    const note = unpairedNote(comparison, { old: runs.old.name, new: runs.new.name }, say);
    return markup`<header class="summary runs">
      <p><b>${comparisonHeadline(comparison, say)}</b></p>
      ${RUNS.map((run) => brokenRecords(runs[run], say))}
      ${note && markup`<p><small>${note}</small></p>${alone}`}
      ${list(say('Worse', '变差'), worse, 0)}
      ${list(say('Better', '变好'), better, worse.length)}
    </header>`;
  }

  private reasons({ reasons }: Changed<Side>): Html[] {
    return reasons.map(
      (reason) => markup`<span class="reason ${trend(reason)}">${reasonText(reason, this.say)}</span>`,
    );
  }

  private pair(pair: Changed<Side>, index: number, count: number): Html {
    const { say } = this;
    const direction = trend(pair.reasons[0]);
    const { question: asked } = pair.new;
    const isAskedAlike = asked === pair.old.question;
    const onward = index + 1 < count && markup`<a href="#${anchorOf(index + 1)}">${say('Next ↓', '下一条 ↓')}</a>`;
    return markup`<section class="pair" id="${anchorOf(index)}">
      <header>
        <h2><span class="${direction}">${direction === 'worse' ? say('Worse', '变差') : say('Better', '变好')}</span> <bdi>${pair.label}</bdi></h2>
        <nav><a href="#top">${say('↑ Summary', '↑ 概览')}</a>${onward}</nav>
      </header>
      <p>${this.reasons(pair)}</p>
      ${isAskedAlike && asked?.trim() && laidOut([question(asked, say)])}
      <div class="sides">${RUNS.map((run) => this.side(run, pair[run], !isAskedAlike))}</div>
    </section>`;
  }

  private side(run: keyof Pair<PreviewedLog>, side: Side, withQuestion: boolean): Html {
    const { say } = this;
    const { name, settings, previewer } = this.runs[run];
    const { source, reply, messages, line } = side;
    // A problem's anchor is its offset, so the new run is drawn as if it followed the old in one file.
    const base = run === 'new' ? (this.runs.old.records.at(-1)?.end ?? 0) + 1 : 0;
    const entry = withQuestion ? reply : { ...reply, question: undefined };
    const { sections } = previewer.entry({ ...source, start: base + source.start }, entry, 'sent');
    const { start } = replyInLog(source, reply).toSource({ start: 0, end: 0 });
    return markup`<details class="column ${run}" open>
      <summary data-target="${settings.target}">
        <b>${run === 'old' ? say('Old', '旧') : say('New', '新')}</b> · ${messageCount(messages, say)}
        <small data-run="${run}" data-line="${line}" data-offset="${start}"><bdi>${name}</bdi> · ${whereIs(side, settings)}</small>
      </summary>
      ${laidOut(sections)}
    </details>`;
  }
}

function brokenRecords({ name, records }: RunLog, say: Say): Html | undefined {
  const broken = records.filter(({ entries }) => entries.some(({ type }) => type === 'broken'));
  if (broken.length === 0) return undefined;
  return markup`<details open>
    <summary class="error">${counted(say(`Could not be read in ${name}`, `${name} 中无法读取的记录`), broken, say)}</summary>
    ${shortList(broken, (record) => whyBroken(record, say).message)}
  </details>`;
}

function shortList<Item>(items: Item[], wordsOf: (item: Item) => string): Html {
  const lines = items.slice(0, MAX_LISTED).map(wordsOf);
  if (items.length > lines.length) lines.push('…');
  return markup`<ol>${lines.map((line) => markup`<li><small><bdi>${line}</bdi></small></li>`)}</ol>`;
}

const anchorOf = (index: number): string => `pair-${index + 1}`;

const trend = (reason?: { isWorse: boolean }) => (reason?.isWorse ? 'worse' : 'better');

const counted = (heading: string, { length }: unknown[], say: Say): string =>
  heading + say(` (${figure(length)})`, `（${figure(length)}）`);
