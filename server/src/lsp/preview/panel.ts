import type { CancellationToken } from 'vscode-languageserver';
import { Analysis, heading, isDirect, note, section, speaker } from '../../engine/service';
import type { Copy, Message, Settings } from '../../engine/service';
import { settingsOfReply } from '../../inputs/logs/settings';
import { Previewer, type Display, type Shown } from '../../inputs/preview/previewer';
import { placeOf, titleOf } from '../../inputs/preview/review';
import { logSummary } from '../../inputs/preview/summary';
import { WEBHOOKS } from '../../send/webhooks';
import type { OpenDocument } from '../open-document';
import { pace } from '../scheduler';
import { columnChooser, columnOffer } from './columns';
import { Deltas } from './delta';
import { encodingNotes } from './encoding-note';
import { offsetOf, positionIn, type Position, type Step } from './log-steps';
import {
  DEFAULT_PREVIEW_OPTIONS,
  type Preview,
  type PreviewOptions,
  type PreviewParams,
  type ShownMessages,
} from './messages';
import type { Subject } from './subject';
import { Survey } from './survey';
import { templateNotes } from './template-notes';
import { toolbar } from './toolbar';

/** How long an answer waits for a log to be counted. */
const COUNTING_MS = 100;

interface Content extends Pick<Shown, 'sections' | 'messages' | 'sent'>, Pick<Preview, 'step' | 'isCounting'> {
  position?: Position;
  troubled?: number;
  /** Of a log's entry, which may name its own platform and sender. */
  settings?: Settings;
}

/** What is worked out about one document under one set of settings. */
interface Work {
  uri: string;
  previewer: Previewer;
  survey: Survey;
  shown?: ShownMessages & Pick<Shown, 'sent'>;
}

/** What the server remembers of the editor's one preview panel. It works only when it is asked. */
export class Panel {
  private readonly deltas = new Deltas();
  private work?: Work;

  async show(subject: Subject, params: PreviewParams, token: CancellationToken): Promise<Preview> {
    const { document, settings, records, sampled, hasSamples } = subject;
    const options = optionsFor(settings, params.options);
    // Which entries have a problem is known only at the end.
    const deadline = options.problemsOnly ? Infinity : performance.now() + COUNTING_MS;
    const garbled = await encodingNotes(document);
    const work = this.workOn(params.uri, subject);

    return document.compute(() => {
      const isWholeLog = records && !subject.step;
      if (isWholeLog) work.survey.advance(records, deadline);
      const content = isWholeLog
        ? logContent(work, params, options)
        : textContent(work.previewer, subject, displayOf(options));
      const { sections, messages, sent, position, troubled, step, isCounting, settings: own = settings } = content;
      work.shown = { target: own.target, messages: messages ?? [], sent, isUnfilled: isUnfilled(subject) };
      const all = [...garbled, ...templateNotes(subject, speaker(settings.locale)), ...sections];
      const extras = { position, troubled, hasSamples, sampled, columnChooser: columnChooser(document) };
      const bar = toolbar(settings, own, optionsFor(own, options), extras);
      return { ...this.deltas.encode(bar, all, params.known), step, isCounting };
    }, token);
  }

  /** For a log in which nothing was found: what the user can do about it, if anything. */
  async showRemedy(document: OpenDocument, { known }: PreviewParams): Promise<Preview | null> {
    this.work = undefined;
    const garbled = await encodingNotes(document);
    const sections = garbled.length > 0 ? garbled : columnOffer(document);
    return sections.length > 0 ? this.deltas.encode('<nav></nav>', sections, known) : null;
  }

  get shown(): ShownMessages | null {
    const shown = this.work?.shown;
    if (!shown) return null;
    const { messages, sent, ...rest } = shown;
    const bare = ({ text, payload }: Pick<Message, 'text' | 'payload'>) => ({ text, payload });
    return { ...rest, messages: messages.map(bare), signed: sent && withRoomToSign(sent)?.map(bare) };
  }

  copy(index: number, copy: Copy): string | null {
    const message = this.work?.shown?.messages[index];
    return (copy === 'text' ? message?.text : message?.payload && JSON.stringify(message.payload)) ?? null;
  }

  /** Frees what was kept of a closed document. */
  forget(uri: string): void {
    if (uri !== this.work?.uri) return;
    this.work = undefined;
    this.deltas.forget();
  }

  private workOn(uri: string, { settings }: Subject): Work {
    if (this.work?.uri === uri && this.work.previewer.settings === settings) return this.work;
    // Counting has an analysis of its own, or it would undo what was drawn before an interruption.
    const survey = new Survey(new Previewer(settings, pace));
    return (this.work = { uri, previewer: new Previewer(settings, pace), survey });
  }
}

const isUnfilled = ({ sampled, derived, hasSamples, lacksSamples }: Subject): boolean =>
  derived ? Boolean(sampled?.unfilled?.length) : hasSamples === true || lacksSamples === true;

/** Nothing where the messages need no more room, or where their sender would not cut them. */
function withRoomToSign({ text, settings }: NonNullable<Shown['sent']>): Message[] | undefined {
  const reserve = WEBHOOKS.find(({ targets }) => targets.includes(settings.target))?.signatureSize ?? 0;
  if (reserve <= settings.envelope.reserve || isDirect(settings)) return undefined;
  return new Analysis({ ...settings, envelope: { ...settings.envelope, reserve } }).update(text).plan().messages;
}

/** A direct sender changes nothing, so what is written is what is sent. */
export function optionsFor(settings: Settings, asked?: Partial<PreviewOptions>): PreviewOptions {
  const options = { ...DEFAULT_PREVIEW_OPTIONS, ...asked };
  return isDirect(settings) && options.view !== 'compare' ? { ...options, view: 'sent' } : options;
}

export const displayOf = ({ view, compared }: PreviewOptions): Display => (view === 'compare' ? compared : view);

function textContent(previewer: Previewer, { document, step, derived, findings }: Subject, display: Display): Content {
  if (step) return entryContent(previewer, step, display);
  if (derived) return previewer.embedded(derived, display);
  return findings
    ? previewer.checked(document.text.getText(), findings, display)
    : previewer.analysed(document.analysis, display);
}

const entryContent = (previewer: Previewer, { record, entry }: Step, display: Display): Content => ({
  ...previewer.entry(record, entry, display),
  settings: entry.type === 'reply' ? settingsOfReply(previewer.settings, entry) : undefined,
});

function logContent(
  { previewer, survey }: Work,
  { place = { index: 0 }, by = 0 }: PreviewParams,
  options: PreviewOptions,
): Content {
  const { settings } = previewer;
  const { steps, review, troubled, isDone } = survey;
  const say = speaker(settings.locale);
  const position = positionIn(steps, options.problemsOnly ? troubled : [...steps.keys()], place, by);
  const { index = -1 } = position;
  const step = steps[index];
  const counts = { position, troubled: isDone ? troubled.length : undefined, isCounting: !isDone };
  const shown = step && entryContent(previewer, step, displayOf(options));
  const summary = section(logSummary(review, settings, steps.length));
  if (!shown) {
    const text = say('No reply in this log has a problem.', '这份日志中的回复都没有问题。');
    return { ...counts, sections: [summary, note(text)] };
  }
  const title = heading(titleOf(placeOf(index, step.record, step.entry), settings));
  return {
    ...counts,
    ...shown,
    sections: [summary, title, ...shown.sections],
    step: { index, offset: offsetOf(step) },
  };
}
