import { CodeAction, CodeActionKind, CodeActionTriggerKind, Disposable, languages, Range, workspace } from 'vscode';
import type { TextDocument } from 'vscode';
import { CodeActionRequest } from 'vscode-languageclient/node';
import { FIX_ALL } from '../../server/src/protocol';
import { SELECTOR } from './selector';
import type { Server } from './server';

const KIND = CodeActionKind.Empty.append(FIX_ALL);

/**
 * The language client offers nothing before the server has started, so this provider does, and makes a save wait.
 * VS Code still drops its answer if any extension adds a provider meanwhile, as several do in a new window. The fix
 * is then applied right after the save.
 */
export function registerFixOnSave(server: Server): Disposable {
  const asked = new WeakMap<TextDocument, { version: number; fix: Promise<CodeAction[]> }>();

  async function applyIfDropped(document: TextDocument): Promise<void> {
    const { version, fix } = asked.get(document) ?? {};
    asked.delete(document);
    const edit = (await fix)?.[0]?.edit;
    if (edit && version === document.version && (await workspace.applyEdit(edit))) await document.save();
  }

  return Disposable.from(
    languages.registerCodeActionsProvider(
      SELECTOR,
      {
        provideCodeActions(document, _, { only, triggerKind }) {
          if (!only?.contains(KIND)) return undefined;
          const fix = safeFixes(server, document);
          if (triggerKind === CodeActionTriggerKind.Automatic) asked.set(document, { version: document.version, fix });
          return fix;
        },
      },
      { providedCodeActionKinds: [KIND] },
    ),
    workspace.onDidSaveTextDocument(applyIfDropped),
  );
}

async function safeFixes(server: Server, document: TextDocument): Promise<CodeAction[]> {
  const { code2ProtocolConverter, protocol2CodeConverter } = server.client;
  const answer = await server.request(CodeActionRequest.type, {
    textDocument: { uri: server.uriOf(document) },
    range: code2ProtocolConverter.asRange(new Range(0, 0, 0, 0)),
    context: { diagnostics: [], only: [FIX_ALL] },
  });
  const actions = await protocol2CodeConverter.asCodeActionResult(answer ?? []);
  return actions.filter((action) => action instanceof CodeAction);
}
