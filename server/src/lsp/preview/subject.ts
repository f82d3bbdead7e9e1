// Works out what a request is about: a document as it stands, a log, or a text that is derived from a document.
import type { CancellationToken } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Settings } from '../../engine/service';
import type { Embedded } from '../../inputs/embedded';
import { isNamedAsOther } from '../../inputs/file-type';
import type { LogRecord } from '../../inputs/logs/conversation';
import { renderSamples, type Sampled } from '../../inputs/templates/sampled';
import { starterFor } from '../../inputs/templates/starter';
import { selectedText, stringAtCursor } from '../../inputs/selection';
import type { Documents } from '../documents';
import { stringsOf } from '../findings';
import type { OpenDocument } from '../open-document';
import { throwIfCancelled } from '../scheduler';
import type { PreviewSource } from './messages';

export interface Subject {
  document: OpenDocument;
  settings: Settings;
  /** Of a log, a table or YAML. */
  records?: LogRecord[];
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
    // A selection is a reply, whatever kind of file it stands in.
    const settings = excerptSettings.get(document.settings) ?? { ...document.settings, kind: 'reply' };
    excerptSettings.set(document.settings, settings);
    return { document, settings, derived };
  }

  const document = documents.get(uri);
  if (!document) return undefined;
  const { settings, template } = document;
  if (document.type.format === 'log') {
    const { records, requests, scenario } = await stringsOf(document, options?.scenario);
    throwIfCancelled(token);
    const lacksSamples = (await starterFor(...requests)) !== undefined;
    return records.length > 0
      ? { document, settings, records, sampled: { scenario, unknownCalls: [], included: [] }, lacksSamples }
      : undefined;
  }
  // What only looks like code is shown to whoever asks for it.
  if (!document.isMarkdown && (isUnasked === true || isNamedAsOther(document.name))) return undefined;
  const sampled = await renderSamples({ ...template, scenario: options?.scenario, definition: options?.definition });
  const hasSamples = sampled?.hasValues;
  if (hasSamples && options?.samples === false) return { document, settings, hasSamples };
  const lacksSamples = (await starterFor(template)) !== undefined;
  return {
    document,
    settings: sampled?.settings ?? settings,
    sampled,
    hasSamples,
    lacksSamples,
    derived: sampled?.rendered,
  };
}
