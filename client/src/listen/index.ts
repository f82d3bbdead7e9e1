import { commands, Disposable, type ExtensionContext, ViewColumn, window } from 'vscode';
import { ListenRequest } from '../../../server/src/protocol';
import { say } from '../locale';
import type { Server } from '../server';
import { ListenPanel } from './panel';
import { LISTEN, registerListeningStatus, STOP_LISTENING } from './status';

export function registerListen(context: ExtensionContext, server: Server): Disposable {
  let panel: ListenPanel | undefined;

  function showConversation(): void {
    if (panel) {
      panel.view.reveal(undefined, true);
      return;
    }
    const viewColumn = window.activeTextEditor ? ViewColumn.Beside : ViewColumn.Active;
    const title = say('My Bot', '我的机器人');
    const where = { viewColumn, preserveFocus: true };
    const view = window.createWebviewPanel('chatMarkdown.listen', title, where, { enableFindWidget: true });
    view.onDidDispose(() => (panel = undefined));
    panel = new ListenPanel(view, context.extensionUri, server);
  }

  return Disposable.from(
    registerListeningStatus(server),
    // A key binding may pass a port.
    commands.registerCommand(LISTEN, async (port: unknown) => {
      const params = { action: 'start', port: typeof port === 'number' ? port : undefined } as const;
      if (await server.request(ListenRequest, params)) showConversation();
    }),
    commands.registerCommand(STOP_LISTENING, () => server.request(ListenRequest, { action: 'stop' })),
  );
}
