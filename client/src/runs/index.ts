import { commands, type Disposable, type ExtensionContext, ViewColumn, window } from 'vscode';
import type { Server } from '../server';
import { RunsPanel } from './panel';
import { pickRuns } from './pick';

export function registerRuns(context: ExtensionContext, server: Server): Disposable {
  let panel: RunsPanel | undefined;
  // The Explorer passes the file that was clicked, and then all that are selected.
  return commands.registerCommand('chatMarkdown.compareRuns', async (_: unknown, selected: unknown) => {
    const runs = await pickRuns(selected);
    if (!runs) return;
    if (panel) {
      panel.show(runs);
      panel.view.reveal();
      return;
    }
    const view = window.createWebviewPanel('chatMarkdown.runs', '', ViewColumn.Active, { enableFindWidget: true });
    view.onDidDispose(() => (panel = undefined));
    panel = new RunsPanel(view, context.extensionUri, server, runs);
  });
}
