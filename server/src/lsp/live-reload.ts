// Whatever changes a document's results, other than its own text: settings, and the files beside it.
import { dirname, join } from 'node:path';
import { type Connection, DidChangeConfigurationNotification } from 'vscode-languageserver';
import { CONFIG_FILE_NAME } from '../inputs/config/config-file';
import { ChooseNotification, RefreshNotification, SECTION } from '../protocol';
import { type Client, ignoreRefusal } from './client';
import type { Documents } from './documents';
import type { EditorSettings } from './editor-settings';
import { FileWatcher } from './file-watcher';
import type { OpenDocument } from './open-document';

export function registerLiveReload(
  connection: Connection,
  documents: Documents,
  editorSettings: EditorSettings,
  client: Client,
): void {
  function pullSettings(): void {
    const earlier = documents.ready;
    documents.ready = earlier.then(() => editorSettings.pull()).then(() => documents.refresh());
  }

  connection.onInitialized(() => {
    pullSettings();
    if (client.capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) {
      connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION }).catch(ignoreRefusal);
    }
    if (!client.capabilities.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders((event) => {
      editorSettings.changeFolders(event);
      pullSettings();
    });
  });
  connection.onDidChangeConfiguration(({ settings }) => {
    editorSettings.push(settings);
    pullSettings();
  });
  connection.onNotification(ChooseNotification, ({ uri, ...choice }) => documents.choose(uri, choice));

  const watcher = new FileWatcher(() => documents.refresh());
  const watch = () => {
    watcher.watchOnly(new Set(documents.all().flatMap((document) => filesBehind(document, editorSettings))));
  };
  documents.onDidOpen(watch);
  documents.onDidClose(watch);
  documents.onDidInclude(watch);
  documents.onDidRefresh(() => {
    watch();
    void connection.sendNotification(RefreshNotification);
  });
}

/** The files that were read for a document, and those that would be if they existed. */
function filesBehind({ path, config, templateFiles }: OpenDocument, editorSettings: EditorSettings): string[] {
  const files = [...config.files, ...templateFiles];
  let folder = path === undefined ? editorSettings.of(path).folder : dirname(path);
  while (folder !== undefined) {
    const candidate = join(folder, CONFIG_FILE_NAME);
    if (files.includes(candidate)) break;
    files.push(candidate);
    folder = dirname(folder) === folder ? undefined : dirname(folder);
  }
  return files;
}
