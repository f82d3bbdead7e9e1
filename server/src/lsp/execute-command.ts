// The commands that code actions name. They stand for work that is too slow to do before it is chosen.
import { ErrorCodes, MessageType, ResponseError, ShowMessageNotification } from 'vscode-languageserver';
import { WorkspaceEdit, type Connection } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { applyEdits, figure, speaker, type Edit, type Finding, type RuleId, type Say } from '../engine/service';
import { bulkFix } from '../inputs/bulk-fix';
import { CONVERT_COMMAND, CREATE_SAMPLE_COMMAND } from '../protocol';
import type { Client } from './client';
import { createSample } from './create-sample';
import type { Documents } from './documents';
import { check } from './findings';
import type { OpenDocument } from './open-document';

/** For a client that takes no action literals. It takes a `WorkspaceEdit`. */
export const APPLY_EDIT = 'chatMarkdown.applyEdit';
/** It takes a document's URI and a rule's id. */
export const FIX_RULE = 'chatMarkdown.fixRule';

/** The rules whose fixes make a text right for the platform that it is posted to as it is. */
export const CONVERTED: string[] = [
  'refused-message',
  'foreign-syntax',
  'unescaped-value',
  'collapsed-line-break',
] satisfies RuleId[];

export const commandsFor = (client: Client): string[] =>
  client.takesActionLiterals ? [CREATE_SAMPLE_COMMAND, FIX_RULE, CONVERT_COMMAND] : [APPLY_EDIT];

/** Tied to the version where the client allows, so that it is never applied to other text. */
export function workspaceEdit(document: OpenDocument, offsetEdits: Edit[], client: Client): WorkspaceEdit {
  const { uri, version } = document.text;
  const edits = document.textEdits(offsetEdits);
  return client.capabilities.workspace?.workspaceEdit?.documentChanges
    ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
    : { changes: { [uri]: edits } };
}

export function registerExecuteCommand(connection: Connection, documents: Documents, client: Client): void {
  const tell = (message: string) =>
    connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });

  /** Says what is left, or else `ifNone` when there was nothing to do. It is dropped if the user has typed meanwhile. */
  async function fixAll(document: OpenDocument, rules: readonly string[], ifNone?: string): Promise<void> {
    const { uri, version, languageId } = document.text;
    const text = document.text.getText();
    const findingsOf = async (revised: string) =>
      (await check(documents.wrap(TextDocument.create(uri, languageId, 0, revised)))).findings;
    const edits = await bulkFix(text, rules, findingsOf);
    const left = (await findingsOf(applyEdits(text, edits))).filter(({ rule }) => rules.includes(rule));
    if (version !== document.text.version) return;
    if (edits.length > 0) await connection.workspace.applyEdit(workspaceEdit(document, edits, client));
    if (left.length > 0) await tell(leftNote(left, speaker(document.settings.locale)));
    else if (edits.length === 0 && ifNone) await tell(ifNone);
  }

  connection.onExecuteCommand(async ({ command, arguments: [given, rule] = [] }) => {
    await documents.ready;
    const document = documents.get(String(given));
    if (command === APPLY_EDIT && WorkspaceEdit.is(given)) return connection.workspace.applyEdit({ edit: given });
    if (command === FIX_RULE && document) return fixAll(document, [String(rule)]);
    if (command === CONVERT_COMMAND && document) {
      const say = speaker(document.settings.locale);
      return fixAll(document, CONVERTED, say('There is nothing to convert.', '没有需要转换的内容。'));
    }
    if (command === CREATE_SAMPLE_COMMAND && document) {
      await createSample(document, connection, client);
      documents.refresh();
      return null;
    }
    const usage = `${APPLY_EDIT} takes a WorkspaceEdit, and the other commands the URI of an open document.`;
    throw new ResponseError(ErrorCodes.InvalidParams, usage);
  });
}

function leftNote(left: Finding[], say: Say): string {
  const rules = [...new Set(left.map(({ rule }) => rule))].join(say(', ', '、'));
  const count = figure(left.length);
  return say(
    `${count} ${left.length === 1 ? 'finding is' : 'findings are'} left to fix by hand (${rules}).`,
    `还有 ${count} 处需要手动修复（${rules}）。`,
  );
}
