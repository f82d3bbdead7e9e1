// The commands that code actions name. They stand for work that is too slow to do before it is chosen.
import { ErrorCodes, ResponseError, WorkspaceEdit, type Connection } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Edit, RuleId } from '../engine/service';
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
  /** Gives how many edits there were. They are dropped if the user has typed meanwhile. */
  async function rewrite(document: OpenDocument, editsOf: () => Promise<Edit[]>): Promise<number> {
    const { version } = document.text;
    const edits = await editsOf();
    if (edits.length > 0 && version === document.text.version)
      await connection.workspace.applyEdit(workspaceEdit(document, edits, client));
    return edits.length;
  }

  function allFixes({ uri, text }: OpenDocument, rules: readonly string[]): Promise<Edit[]> {
    const findingsOf = async (version: string) =>
      (await check(documents.wrap(TextDocument.create(uri, text.languageId, 0, version)))).findings;
    return bulkFix(text.getText(), rules, findingsOf);
  }

  connection.onExecuteCommand(async ({ command, arguments: [given, rule] = [] }) => {
    await documents.ready;
    const document = documents.get(String(given));
    if (command === APPLY_EDIT && WorkspaceEdit.is(given)) return connection.workspace.applyEdit({ edit: given });
    if (command === FIX_RULE && document) return rewrite(document, () => allFixes(document, [String(rule)]));
    if (command === CONVERT_COMMAND && document) return rewrite(document, () => allFixes(document, CONVERTED));
    if (command === CREATE_SAMPLE_COMMAND && document) {
      await createSample(document, connection, client);
      documents.refresh();
      return null;
    }
    const usage = `${APPLY_EDIT} takes a WorkspaceEdit, and the other commands the URI of an open document.`;
    throw new ResponseError(ErrorCodes.InvalidParams, usage);
  });
}
