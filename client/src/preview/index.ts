import { commands, Uri, ViewColumn, window, workspace } from 'vscode';
import type { ExtensionContext, WebviewPanel } from 'vscode';
import { openExample } from '../commands/open-example';
import { say } from '../locale';
import { sendTestMessage } from '../send';
import { Addresses } from '../send/addresses';
import type { Server } from '../server';
import type { Saved, Source } from './channel';
import { exportPreview } from './export';
import { PreviewPanel } from './panel';
import { selectionOf, sourceOf } from './source';

const VIEW_TYPE = 'chatMarkdown.preview';
/** Outside the files that the server reads, only these are previewed whole. Others are programs or their settings. */
const TEXT_LANGUAGE = /markdown|plaintext|jinja|handlebars|mustache|liquid/;

export function registerPreview(context: ExtensionContext, server: Server): void {
  const addresses = new Addresses(context.secrets);
  let panel: PreviewPanel | undefined;

  /** There is one panel. A restored one may come late, since the editor revives it only when it is first shown. */
  function adopt(view: WebviewPanel, saved?: Saved): PreviewPanel {
    panel?.view.dispose();
    view.onDidDispose(() => (panel = undefined));
    return (panel = new PreviewPanel(view, context.extensionUri, server, saved));
  }

  function open(source: Source): void {
    // Revealing it in the editor's own group would hide the text.
    const isBeside = panel?.view.viewColumn !== window.activeTextEditor?.viewColumn;
    panel?.view.reveal(isBeside ? undefined : ViewColumn.Beside, true);
    const where = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    (panel ?? adopt(window.createWebviewPanel(VIEW_TYPE, '', where, { enableFindWidget: true }))).show(source);
  }

  /** A menu passes the file that it was opened on. */
  async function chosenSource(uri: unknown): Promise<Source | undefined> {
    const editor = window.activeTextEditor ?? window.visibleTextEditors[0];
    const document = uri instanceof Uri ? await workspace.openTextDocument(uri) : editor?.document;
    if (document && (server.handles(document) || TEXT_LANGUAGE.test(document.languageId))) return sourceOf(document);
    if (document)
      return selectionOf(editor?.document === document ? editor : await window.showTextDocument(document), server);
    void window.showInformationMessage(say('Open a file first.', '请先打开一个文件。'));
    return undefined;
  }

  context.subscriptions.push(
    window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel(view, state: { saved?: Saved } | undefined) {
        adopt(view, state?.saved);
        return Promise.resolve();
      },
    }),
    commands.registerCommand('chatMarkdown.openPreview', async (uri: unknown) => {
      if (panel?.view.active && !(uri instanceof Uri)) return;
      // From the walkthrough. The preview opens beside the active editor, so a text editor must be that.
      if (!(uri instanceof Uri) && !window.activeTextEditor) {
        const [visible] = window.visibleTextEditors;
        await (visible ? window.showTextDocument(visible.document, visible.viewColumn) : openExample());
      }
      const source = await chosenSource(uri);
      if (source) open(source);
    }),
    commands.registerCommand('chatMarkdown.previewSelection', async () => {
      const editor = window.activeTextEditor;
      const source = editor && (await selectionOf(editor, server));
      if (source) open(source);
    }),
    commands.registerCommand('chatMarkdown.sendTestMessage', async () => {
      // What is sent is what the panel shows, so the user sees it first.
      const source = panel?.view.visible ? undefined : await chosenSource(undefined);
      if (source) open(source);
      else if (!panel?.view.visible) return;
      const shown = await panel?.sentMessages();
      if (shown) await sendTestMessage(shown, addresses);
    }),
    commands.registerCommand('chatMarkdown.forgetTestAddresses', () => addresses.forget()),
    commands.registerCommand('chatMarkdown.exportPreview', async (uri: unknown) => {
      // What is exported is what the panel shows of the file, which may be one string of it.
      const file = uri instanceof Uri ? uri : window.activeTextEditor?.document.uri;
      if (panel && (file ? panel.shows(file) : panel.view.visible)) return panel.export();
      const source = await chosenSource(uri);
      if (source) await exportPreview(server, source);
    }),
  );
}
