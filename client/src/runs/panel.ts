import { ProgressLocation, Uri, window, workspace } from 'vscode';
import type { CancellationToken, TextDocument, WebviewPanel } from 'vscode';
import { DEFAULT_PREVIEW_OPTIONS, RunsExportRequest, RunsRequest, type Runs } from '../../../server/src/protocol';
import { say } from '../locale';
import type { FromPage } from '../preview/channel';
import { EditorSync } from '../preview/editor-sync';
import { savePage } from '../preview/export';
import { PagePanel } from '../preview/page-panel';
import { nameOf } from '../preview/source';
import type { Server } from '../server';

const COMPARING = say('Comparing the runs', '正在对比两次运行');

/** Keeps two runs side by side, as either file changes. */
export class RunsPanel extends PagePanel {
  private readonly editors = new EditorSync();

  constructor(
    view: WebviewPanel,
    extension: Uri,
    private readonly server: Server,
    private runs: Runs,
  ) {
    super(view, extension);
    const follow = ({ uri }: TextDocument) => Object.values(this.runs).includes(uri.toString()) && this.refresh();
    this.listeners.push(
      server.onDidRefresh(() => this.refresh()),
      workspace.onDidChangeTextDocument(({ document }) => follow(document)),
      // The editor lets go of a file that has no tab. Comparing opens it again.
      workspace.onDidCloseTextDocument(follow),
    );
    this.show(runs);
  }

  show(runs: Runs): void {
    this.runs = runs;
    this.view.title = `${nameOf({ uri: runs.old })} → ${nameOf({ uri: runs.new })}`;
    this.restart();
  }

  protected async update(token: CancellationToken): Promise<void> {
    const { runs, known } = this;
    if (known === undefined) this.post({ type: 'say', text: `${COMPARING}…` });
    const page = await this.whileOpen(() => this.server.request(RunsRequest, { ...runs, known }, token));
    if (!page || token.isCancellationRequested) return;
    const source = { uri: `${runs.old} ${runs.new}` };
    this.present(page, { source, options: { ...DEFAULT_PREVIEW_OPTIONS, width: 'desktop' } });
  }

  protected async hear(message: FromPage): Promise<void> {
    const { runs } = this;
    if (message.type === 'choose') {
      for (const uri of Object.values(runs)) this.server.choose(await opened(uri), message.choice);
    }
    if (message.type !== 'press') return;
    const { name, value } = message;
    if (name === 'swap') this.show({ old: runs.new, new: runs.old });
    else if (name === 'old' || name === 'new')
      await this.editors.goTo(await opened(runs[name]), { start: Number(value) }, this.view.viewColumn);
    else if (name === 'export') {
      const html = await this.whileOpen(() => this.server.request(RunsExportRequest, runs));
      if (html) await savePage(html, Uri.parse(runs.new), '.compared');
    }
  }

  /** The server knows only the files that are open. */
  private whileOpen<T>(ask: () => Promise<T>): Thenable<T> {
    return window.withProgress({ location: ProgressLocation.Window, title: COMPARING }, async () => {
      await Promise.all(Object.values(this.runs).map(opened));
      // The language client hears of that after we do, and must send it first.
      await new Promise(setImmediate);
      return ask();
    });
  }
}

const opened = async (uri: string): Promise<TextDocument> => workspace.openTextDocument(Uri.parse(uri));
