// The language server. Loading this file starts it, on the transport that the command line names.
import { createConnection, TextDocumentSyncKind } from 'vscode-languageserver/node';
import { registerCheckWorkspace } from './check-workspace';
import { Client } from './client';
import { codeActionCapabilities, registerCodeActions } from './code-actions';
import { registerCommands } from './commands';
import { MARKER_OPENERS, registerCompletion } from './completion';
import { registerConfigProblems } from './config-problems';
import { registerDiagnostics } from './diagnostics';
import { Documents } from './documents';
import { EditorSettings } from './editor-settings';
import { registerExecuteCommand } from './execute-command';
import { registerHeapLimit } from './heap';
import { registerHover } from './hover';
import { registerListen } from './listen';
import { registerLiveReload } from './live-reload';
import { registerOutline } from './outline';
import { registerOverview } from './overview';
import { registerPreview } from './preview';
import { registerRuns } from './preview/runs';
import { Problems } from './problems';
import { registerSplitHints } from './split-hints';
import { Workspace } from './workspace';

const namesTransport = process.argv.some((argument) => /^--(?:node-ipc|stdio|socket|pipe)\b/.test(argument));
const connection = namesTransport ? createConnection() : createConnection(process.stdin, process.stdout);
const client = new Client();
const editorSettings = new EditorSettings(connection, client);
const documents = new Documents(client, editorSettings);
const problems = new Problems(connection, client);
const workspace = new Workspace(connection.console, documents, editorSettings, problems, client);

connection.onInitialize((params) => {
  client.introduce(params);
  editorSettings.initialize(params);
  return {
    serverInfo: { name: 'Chat Markdown' },
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
      ...codeActionCapabilities(client),
      completionProvider: { triggerCharacters: MARKER_OPENERS },
      hoverProvider: true,
      inlayHintProvider: true,
      documentSymbolProvider: { label: 'Chat Markdown' },
      foldingRangeProvider: true,
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  };
});

registerLiveReload(connection, documents, editorSettings, client);
registerDiagnostics(connection, documents, problems, client);
registerConfigProblems(connection, documents, workspace, problems, client);
registerCodeActions(connection, documents, client);
registerExecuteCommand(connection, documents, client);
registerOverview(connection, documents);
registerSplitHints(connection, documents, client);
registerHeapLimit(documents);
registerHover(connection, documents, client);
registerOutline(connection, documents, client);
registerCompletion(connection, documents);
registerCommands(connection, documents);
registerCheckWorkspace(connection, workspace, problems, client);
registerPreview(connection, documents);
registerRuns(connection, documents, client);
registerListen(connection, documents);

documents.listen(connection);
connection.listen();
