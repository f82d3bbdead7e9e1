// Works out what a request is about: a document as it stands, a log, or a text that is derived from a document.
import type { CancellationToken } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { isDirect, overlaps, type Finding, type Range, type Settings } from '../../engine/service';
import type { Embedded } from '../../inputs/embedded';
import { isNamedAsOther } from '../../inputs/file-type';
import type { LogRecord } from '../../inputs/logs/conversation';
import { replyInLog } from '../../inputs/logs/findings';
import { settingsOfReply } from '../../inputs/logs/settings';
import { renderSamples, type Sampled } from '../../inputs/templates/sampled';
import { starterFor } from '../../inputs/templates/starter';
import { selectedText, stringAtCursor } from '../../inputs/selection';
import type { Documents } from '../documents';
import { reportOf, stringsOf } from '../findings';
import type { OpenDocument } from '../open-document';
import { throwIfCancelled } from '../scheduler';
import { stepsOf, type Step } from './log-steps';
import type { PreviewSource } from './messages';

export interface Subject {
  document: OpenDocument;
  settings: Settings;
  /** Of a log, a table or YAML. */
  records?: LogRecord[];
  /** The one entry of `records` that is asked for. */
  step?: Step;
  /** Of a text that is posted as it is, where nothing is `derived`. */
  findings?: Finding[];
  /** A selection or a rendered template, shown in place of the document's own text. */
  derived?: Embedded;
  /** What rendering a template gave. Absent while its sample values are switched off. */
  sampled?: Sampled;
  hasSamples?: boolean;
  /** Whether a first sample file can be made for it. */
  lacksSamples?: boolean;
}

const excerptSettings = new WeakMap<Settings, Settings>();

export async function subjectOf(
  documents: Documents,
  { uri, excerpt, options, isUnasked }: PreviewSource,
  token: CancellationToken,
): Promise<Subject | undefined> {
  await documents.ready;
  if (excerpt) {
    const { text, start, end, language } = excerpt;
    const derived =
      end === undefined ? stringAtCursor(text, start, language) : selectedText(text, { start, end }, language);
    if (!derived) return undefined;
    const document = documents.get(uri) ?? documents.wrap(TextDocument.create(uri, language, 0, ''));
    const log = await logSubject(document, options?.scenario, token);
    const step = log && postedAt(derived.toSource({ start: 0, end: derived.text.length }), log);
    if (step) return { ...log, step };
    // Any other selection is a reply, whatever kind of file it stands in.
    const settings = excerptSettings.get(document.settings) ?? { ...document.settings, kind: 'reply', isBody: false };
    excerptSettings.set(document.settings, settings);
    return { document, settings, derived };
  }

  const document = documents.get(uri);
  if (!document) return undefined;
  const { settings, template } = document;
  if (document.type.format === 'log') return logSubject(document, options?.scenario, token);
  // What only looks like code is shown to whoever asks for it.
  if (!document.isMarkdown && (isUnasked === true || isNamedAsOther(document.name))) return undefined;
  const sampled = await renderSamples({ ...template, scenario: options?.scenario, definition: options?.definition });
  const hasSamples = sampled?.hasValues;
  const isWithheld = hasSamples && options?.samples === false;
  const isBare = isDirect(settings) && (isWithheld === true || !sampled?.rendered);
  const findings = isBare ? (await reportOf(document)).findings : undefined;
  if (isWithheld) return { document, settings, hasSamples, findings };
  const lacksSamples = (await starterFor(template)) !== undefined;
  return {
    document,
    settings: sampled?.settings ?? settings,
    sampled,
    hasSamples,
    lacksSamples,
    derived: sampled?.rendered,
    // The template's fault has a note of its own.
    findings: findings?.filter(({ message }) => message !== sampled?.error?.message),
  };
}

async function logSubject(
  document: OpenDocument,
  wanted: string | undefined,
  token: CancellationToken,
): Promise<Subject | undefined> {
  const { records, requests, scenario } = await stringsOf(document, wanted);
  throwIfCancelled(token);
  if (records.length === 0) return undefined;
  const lacksSamples = (await starterFor(...requests)) !== undefined;
  const sampled = { scenario, unknownCalls: [], included: [] };
  return { document, settings: document.settings, records, sampled, lacksSamples };
}

/** The entry at `range`, if it is posted as it is. A platform takes or refuses such a text whole. */
function postedAt(range: Range, { records = [], settings }: Subject): Step | undefined {
  return stepsOf(records.filter((record) => overlaps(record, range))).find(
    ({ record, entry }) =>
      entry.type === 'reply' &&
      isDirect(settingsOfReply(settings, entry)) &&
      overlaps(replyInLog(record, entry).toSource({ start: 0, end: entry.text.length }), range),
  );
}
