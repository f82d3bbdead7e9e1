import { Disposable, type TextDocument, TextDocumentSaveReason, workspace } from 'vscode';
import { CodeAction, CodeActionRequest, Range } from 'vscode-languageclient/node';
import { FIX_ALL } from '../../server/src/protocol';
import type { Server } from './server';

/**
 * VS Code's own fix on save misses a save before the server has started, and one during which any extension adds a
 * provider of code actions. Both are usual in a new window. What it missed is applied here, and saved again.
 */
export function catchUpOnSave(server: Server): Disposable {
  const due = new WeakSet<TextDocument>();
  const savingAgain = new WeakSet<TextDocument>();

  async function catchUp(document: TextDocument): Promise<void> {
    const { version } = document;
    const [fix] =
      (await server.request(CodeActionRequest.type, {
        textDocument: { uri: server.uriOf(document) },
        range: Range.create(0, 0, 0, 0),
        context: { diagnostics: [], only: [FIX_ALL] },
      })) ?? [];
    const edit = CodeAction.is(fix) && (await server.client.protocol2CodeConverter.asWorkspaceEdit(fix.edit));
    if (!edit || version !== document.version || !(await workspace.applyEdit(edit))) return;
    savingAgain.add(document);
    await document.save();
    savingAgain.delete(document);
  }

  return Disposable.from(
    // "Save without Formatting" does not fire this.
    workspace.onWillSaveTextDocument(({ document, reason }) => {
      const isByUser = reason === TextDocumentSaveReason.Manual && !savingAgain.has(document);
      if (isByUser && server.handles(document) && fixesOnSave(document)) due.add(document);
    }),
    workspace.onDidSaveTextDocument((document) => due.delete(document) && catchUp(document)),
  );
}

/** The setting is a list of kinds, or gives each its occasion. A kind covers those below it. */
function fixesOnSave(document: TextDocument): boolean {
  const setting = workspace.getConfiguration('editor', document).get<string[] | object>('codeActionsOnSave') ?? [];
  const entries = Array.isArray(setting)
    ? setting.map((kind) => [kind, true] as const)
    : Object.entries<unknown>({ ...setting });
  const occasions = entries.filter(([kind]) => `${FIX_ALL}.`.startsWith(`${kind}.`)).map(([, occasion]) => occasion);
  return occasions.length > 0 && occasions.every((occasion) => occasion && occasion !== 'never');
}
