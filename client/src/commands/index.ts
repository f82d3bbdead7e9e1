import { commands, Disposable, type TextEditor, type Uri, window } from 'vscode';
import { say } from '../locale';
import type { Server } from '../server';
import { checkWorkspace } from './check-workspace';
import { convertTemplate } from './convert-template';
import { goToSplit } from './go-to-split';
import { insert } from './insert';
import { offerLanguage } from './offer-language';
import { openExample } from './open-example';
import { sanitize } from './sanitize';

export function registerCommands(server: Server): Disposable {
  const inEditor = (run: (editor: TextEditor) => Promise<void>) => async () => {
    const editor = window.activeTextEditor;
    if (editor) await run(editor);
    else void window.showInformationMessage(say('Open a file first.', '请先打开一个文件。'));
  };
  const inMarkdown = (run: (editor: TextEditor) => Promise<void>) =>
    inEditor(async (editor) => {
      if (await offerLanguage(server, editor.document)) await run(editor);
    });
  const handlers = {
    insertMarker: inEditor((editor) => insert(server, editor, 'marker')),
    insertInstructions: inEditor((editor) => insert(server, editor, 'instructions')),
    nextSplit: inMarkdown((editor) => goToSplit(server, editor, 'next')),
    previousSplit: inMarkdown((editor) => goToSplit(server, editor, 'previous')),
    sanitize: inMarkdown((editor) => sanitize(server, editor)),
    convertTemplate: inMarkdown((editor) => convertTemplate(server, editor)),
    checkWorkspace: () => checkWorkspace(server),
    openExample,
    openMarkdownPreview: (uri?: Uri) => commands.executeCommand('markdown.showPreviewToSide', uri),
    restartServer: () => server.restart(),
  };
  return Disposable.from(
    ...Object.entries(handlers).map(([name, handler]) => commands.registerCommand(`chatMarkdown.${name}`, handler)),
  );
}
