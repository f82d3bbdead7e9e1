import type { Connection } from 'vscode-languageserver';
import { type Overview, OverviewRequest } from '../protocol';
import { settingsOfReply } from '../inputs/logs/settings';
import type { Documents } from './documents';
import { stringsOf } from './findings';
import type { OpenDocument } from './open-document';
import { openParseMode } from './parse-mode';
import { planOrRefusal, showsMessages } from './planning';
import { splitPlace } from './split-place';

export function registerOverview(connection: Connection, documents: Documents): void {
  connection.onRequest(OverviewRequest, async ({ uri, asMessages }, token) => {
    const overview = await documents.answer(uri, token, (document) => overviewOf(document, asMessages));
    const document = documents.get(uri);
    return overview && document?.type.container === 'yaml'
      ? { ...overview, ...(await sharedRoute(document)) }
      : overview;
  });
}

function overviewOf(document: OpenDocument, asMessages: boolean): Overview | null {
  const { settings, text } = document;
  const { kind, target, sender } = settings;
  const unsplit = { version: text.version, kind, target, sender, parseMode: openParseMode(settings), splits: [] };
  if (!document.isMarkdown) {
    if (!document.isLog) return null;
    // The strings in YAML may be of any kind, so that stays a choice.
    return document.type.container === 'yaml' ? unsplit : { ...unsplit, kind: 'log' };
  }
  if (!asMessages && !showsMessages(document)) return unsplit;
  const plan = planOrRefusal(document);
  if (typeof plan === 'string') return { ...unsplit, refusal: plan };
  return {
    ...unsplit,
    messageCount: plan.messages.length,
    splits: plan.splits.map((split) => {
      const { start, end } = splitPlace(split, document);
      return [split.kind, start.line, start.character, end.line, end.character];
    }),
  };
}

/** YAML may name the sender and platform of each string, as Alertmanager's does. Nothing where they differ. */
async function sharedRoute(document: OpenDocument): Promise<Partial<Overview> | undefined> {
  const { settings } = document;
  const { records } = await stringsOf(document);
  const [first, ...others] = records.flatMap(({ entries }) =>
    entries.flatMap((entry) => (entry.type === 'reply' ? settingsOfReply(settings, entry) : [])),
  );
  if (!first || first.sender === settings.sender) return undefined;
  const { kind, target, sender } = first;
  return others.every((other) => other.target === target && other.sender === sender)
    ? { kind, target, sender }
    : undefined;
}
