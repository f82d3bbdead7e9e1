import { CancellationTokenSource, Disposable, EventEmitter, type TextDocument, window, workspace } from 'vscode';
import { type Overview, OverviewRequest } from '../../server/src/protocol';
import type { Server } from './server';

/** Keeps the server's overview of each visible document current. A hidden document costs nothing. */
export class Overviews implements Disposable {
  private readonly changed = new EventEmitter<TextDocument>();
  readonly onDidChange = this.changed.event;
  private readonly latest = new WeakMap<TextDocument, Overview | null>();
  private readonly pending = new WeakMap<TextDocument, CancellationTokenSource>();
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      this.changed,
      server.onDidRefresh(() => this.updateVisible()),
      server.onDidMovePreview(() => this.updateVisible()),
      window.onDidChangeVisibleTextEditors(() => this.updateVisible()),
      workspace.onDidOpenTextDocument((document) => this.updateIfVisible(document)),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.updateIfVisible(document);
      }),
    );
    this.updateVisible();
  }

  /** May be of an earlier version while the next is on its way. */
  of(document: TextDocument): Overview | undefined {
    return this.latest.get(document) ?? undefined;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private updateVisible(): void {
    for (const document of new Set(window.visibleTextEditors.map((editor) => editor.document))) {
      void this.update(document);
    }
  }

  private updateIfVisible(document: TextDocument): void {
    if (window.visibleTextEditors.some((editor) => editor.document === document)) void this.update(document);
  }

  private async update(document: TextDocument): Promise<void> {
    this.pending.get(document)?.cancel();
    const source = new CancellationTokenSource();
    this.pending.set(document, source);
    // The language client hears of an edit after we do, and must send it first.
    await new Promise(setImmediate);
    const params = { uri: this.server.uriOf(document), asMessages: this.server.isPreviewed(document) };
    const overview = this.server.handles(document)
      ? await this.server.request(OverviewRequest, params, source.token)
      : null;
    if (overview === undefined || source.token.isCancellationRequested) return;
    this.latest.set(document, overview);
    this.changed.fire(document);
  }
}
