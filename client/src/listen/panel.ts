import { env, ViewColumn, window, workspace } from 'vscode';
import type { CancellationToken, Uri, WebviewPanel } from 'vscode';
import { ConversationLogRequest, ConversationRequest, DEFAULT_PREVIEW_OPTIONS } from '../../../server/src/protocol';
import { ListenRequest } from '../../../server/src/protocol';
import type { FromPage } from '../preview/channel';
import { PagePanel } from '../preview/page-panel';
import type { Server } from '../server';

/** The live conversation. Closing it does not stop the listening. */
export class ListenPanel extends PagePanel {
  constructor(
    view: WebviewPanel,
    extension: Uri,
    private readonly server: Server,
  ) {
    super(view, extension);
    this.listeners.push(
      server.onDidHear(() => this.refresh()),
      server.onDidRefresh(() => this.refresh()),
    );
  }

  protected async update(token: CancellationToken): Promise<void> {
    const page = await this.server.request(ConversationRequest, { known: this.known }, token);
    if (page && !token.isCancellationRequested)
      this.present(page, { options: { ...DEFAULT_PREVIEW_OPTIONS, width: 'desktop' } });
  }

  protected async hear(message: FromPage): Promise<void> {
    if (message.type !== 'press') return;
    const { name, value } = message;
    if (name === 'start' || name === 'stop' || name === 'clear') {
      await this.server.request(ListenRequest, { action: name });
    } else if (name === 'copy') {
      await env.clipboard.writeText(value);
      this.post({ type: 'copied' });
    } else if (name === 'log') {
      const content = await this.server.request(ConversationLogRequest, {});
      await window.showTextDocument(await workspace.openTextDocument({ language: 'jsonl', content }), ViewColumn.One);
    }
  }
}
