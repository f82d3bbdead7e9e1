import { type CodeAction, CodeActionKind, type Disposable, languages } from 'vscode';
import { CodeActionRequest } from 'vscode-languageclient/node';
import { FIX_ALL } from '../../server/src/protocol';
import { SELECTOR } from './selector';
import type { Server } from './server';

const KIND = CodeActionKind.Empty.append(FIX_ALL);

/** The language client offers nothing before the server has started, so a save would not wait. This provider does. */
export function registerFixOnSave(server: Server): Disposable {
  return languages.registerCodeActionsProvider(
    SELECTOR,
    {
      async provideCodeActions(document, range, { only }, token) {
        if (!only?.contains(KIND)) return undefined;
        const { code2ProtocolConverter: toServer, protocol2CodeConverter: fromServer } = server.client;
        const params = {
          textDocument: { uri: server.uriOf(document) },
          range: toServer.asRange(range),
          context: { diagnostics: [], only: [FIX_ALL] },
        };
        const actions = await server.request(CodeActionRequest.type, params, token);
        return (await fromServer.asCodeActionResult(actions ?? [], token)) as CodeAction[];
      },
    },
    { providedCodeActionKinds: [KIND] },
  );
}
