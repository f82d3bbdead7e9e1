import { env, ProgressLocation, Uri, window, workspace } from 'vscode';
import { PreviewExportRequest, type PreviewOptions } from '../../../server/src/protocol';
import { say } from '../locale';
import type { Server } from '../server';
import type { Source } from './channel';
import { documentOf, isLost, nameOf, paramsOf, whyNothingToPreview } from './source';

export async function exportPreview(server: Server, source: Source, options?: PreviewOptions): Promise<void> {
  const document = await documentOf(source);
  if (!document || isLost(source)) {
    void window.showWarningMessage(await whyNothingToPreview(source, document, server));
    return;
  }
  const name = nameOf(source);
  const html = await window.withProgress(
    { location: ProgressLocation.Window, title: say('Exporting the preview', '正在导出预览') },
    (_, token) => server.request(PreviewExportRequest, { ...paramsOf(source, document, server), options, name }, token),
  );
  if (!html) {
    const interrupted = say(`${name} changed during the export. Try again.`, `导出期间 ${name} 发生了变化，请重试。`);
    void window.showWarningMessage(html === null ? await whyNothingToPreview(source, document, server) : interrupted);
    return;
  }
  await savePage(html, document.uri);
}

/** Asks where. The page is named after `original`, with any `suffix`. */
export async function savePage(html: string, original: Uri, suffix = ''): Promise<void> {
  const name = nameOf({ uri: original.toString() }).replace(/(?<=.)\.[^.]*$/, '');
  const folder = original.scheme === 'file' ? Uri.joinPath(original, '..') : workspace.workspaceFolders?.[0]?.uri;
  const file = await window.showSaveDialog({
    defaultUri: folder && Uri.joinPath(folder, `${name}${suffix}.html`),
    filters: { HTML: ['html'] },
  });
  if (!file) return;
  await workspace.fs.writeFile(file, new TextEncoder().encode(html));

  const saved = workspace.asRelativePath(file);
  // A browser cannot open a file on a remote machine.
  const actions = env.remoteName ? [] : [say('Open in Browser', '在浏览器中打开')];
  void window
    .showInformationMessage(say(`Exported to ${saved}.`, `已导出到 ${saved}。`), ...actions)
    .then((action) => action !== undefined && env.openExternal(file));
}
