import { Disposable, env, window, workspace } from 'vscode';
import type { CancellationToken, TextDocument, TextEditor, Uri, WebviewPanel } from 'vscode';
import { DEFAULT_PREVIEW_OPTIONS, PreviewCopyRequest, PreviewRequest, TARGET_IDS } from '../../../server/src/protocol';
import type { LogPlace, Preview, PreviewOptions } from '../../../server/src/protocol';
import { say } from '../locale';
import type { Server } from '../server';
import type { FromPage, Saved, Source, ToPage } from './channel';
import { EditorSync } from './editor-sync';
import { exportPreview, nothingToPreview } from './export';
import { Refresher } from './refresher';
import { shell } from './shell';
import { afterEdits, documentOf, nameOf, paramsOf, sourceOf } from './source';

/** Keeps the preview on its source. While it is hidden, it asks the server nothing. */
export class PreviewPanel {
  private source?: Source;
  /** The active editor's document, which replaces `source` if it proves to have a preview. */
  private candidate?: Source;
  private document?: TextDocument;
  private options: PreviewOptions;
  private place?: LogPlace;
  private step: Preview['step'];
  /** The revision that the page holds. */
  private known?: number;
  private isReady = false;
  private readonly refresher = new Refresher((token) =>
    this.update(token).catch((error: unknown) => this.post({ type: 'say', text: reasonOf(error) })),
  );
  private readonly editors = new EditorSync();

  constructor(
    readonly view: WebviewPanel,
    private readonly bundles: Uri,
    private readonly server: Server,
    saved?: Partial<Saved>,
  ) {
    this.source = saved?.source;
    this.options = { ...DEFAULT_PREVIEW_OPTIONS, ...saved?.options, images: false };
    if (saved?.index !== undefined) this.place = { index: saved.index };
    view.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [bundles] };
    const listeners = this.listen();
    view.onDidDispose(() => {
      listeners.dispose();
      this.pause();
    });
    this.load();
  }

  show(source: Source): void {
    this.candidate = undefined;
    this.switchTo(source);
    this.refresher.cancel();
    this.refresh();
  }

  async export(): Promise<void> {
    if (this.source) await exportPreview(this.server, this.source, this.options);
  }

  private listen(): Disposable {
    const isSource = ({ uri }: TextDocument) => uri.toString() === this.source?.uri;
    return Disposable.from(
      this.view.webview.onDidReceiveMessage((message: FromPage) => {
        this.hear(message).catch((error: unknown) => void window.showErrorMessage(reasonOf(error)));
      }),
      // The editor throws a hidden page away. The new one says when it is ready.
      this.view.onDidChangeViewState(() => this.view.visible || this.pause()),
      this.server.onDidRefresh(() => this.refresh()),
      window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (!this.source || !isSource(document) || contentChanges.length === 0) return;
        this.source = afterEdits(this.source, contentChanges);
        this.refresh();
      }),
      workspace.onDidCloseTextDocument((document) => isSource(document) && document.isUntitled && this.refresh()),
      window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
        if (!this.scrollsWith(textEditor.document) || !this.editors.wasScrolled(textEditor)) return;
        this.post({ type: 'scroll', offset: this.editors.top(textEditor.document) });
      }),
      window.onDidChangeTextEditorSelection(({ textEditor: { document } }) => {
        if (!this.step || !isSource(document)) return;
        this.place = { offset: this.editors.cursor(document) };
        this.refresh();
      }),
    );
  }

  private async hear(message: FromPage): Promise<void> {
    const { document } = this;
    switch (message.type) {
      case 'ready':
        this.isReady = true;
        this.known = undefined;
        this.refresh();
        break;
      case 'options':
        this.setOptions(message.options);
        break;
      case 'target':
        if (document) this.server.choose(document, { target: TARGET_IDS.find((id) => id === message.target) });
        break;
      case 'step':
        this.place = { index: message.index };
        this.refresh();
        break;
      case 'copy': {
        const text = await this.server.request(PreviewCopyRequest, message);
        if (text) await env.clipboard.writeText(text);
        break;
      }
      case 'export':
        await this.export();
        break;
      case 'scrolled':
        if (document && this.scrollsWith(document)) this.editors.scrollTo(document, message.offset);
        break;
      case 'reveal':
        if (document) await this.editors.goTo(document, message, this.view.viewColumn);
    }
  }

  /** A log's reply or a selected string is often one line, with nothing to scroll. */
  private scrollsWith(document: TextDocument): boolean {
    return document === this.document && !this.step && !this.source?.selection;
  }

  private follow(editor: TextEditor | undefined): void {
    if (!editor || !this.server.handles(editor.document)) return;
    const source = sourceOf(editor.document);
    this.candidate = source.uri === this.source?.uri ? undefined : source;
    if (this.candidate) this.refresh();
  }

  private switchTo(source: Source): void {
    if (source.uri !== this.source?.uri) {
      this.place = undefined;
      // The user let one file load images, not the next.
      if (this.options.images) this.setOptions({ images: false });
    }
    this.source = source;
    const name = nameOf(source);
    this.view.title = source.selection
      ? say(`Preview: selection in ${name}`, `预览：${name} 中的选区`)
      : say(`Preview: ${name}`, `预览：${name}`);
  }

  private setOptions(change: Partial<PreviewOptions>): void {
    this.options = { ...this.options, ...change };
    // A page's security policy cannot be changed once it is loaded.
    if (change.images === undefined) this.refresh();
    else this.load();
  }

  private load(): void {
    this.isReady = false;
    this.view.webview.html = shell(this.view.webview, this.bundles, this.options.images);
  }

  private pause(): void {
    this.isReady = false;
    this.refresher.cancel();
    this.server.setPreviewed(undefined);
  }

  private refresh(): void {
    if (this.isReady) this.refresher.request();
  }

  private async update(token: CancellationToken): Promise<void> {
    const { candidate, options, known } = this;
    const source = candidate ?? this.source;
    const document = source && (await documentOf(source));
    const wanted = this.place;
    const place = (candidate ? undefined : wanted) ?? { offset: document ? this.editors.cursor(document) : 0 };
    const params = document && { ...paramsOf(source, document, this.server), options, place, known };
    const preview = params ? await this.server.request(PreviewRequest, params, token) : null;
    if (preview === undefined || token.isCancellationRequested || candidate !== this.candidate) return;

    this.candidate = undefined;
    if (candidate && preview) this.switchTo(candidate);
    if (document && preview) {
      const { step } = preview;
      if (step && step.index !== this.step?.index && 'index' in place)
        this.editors.bringIntoView(document, step.offset);
      // An index outlasts edits, as an offset would not.
      if (step && (candidate ?? this.place === wanted)) this.place = { index: step.index };
      this.present(document, preview, options);
    } else if (candidate) this.refresh();
    else this.presentNothing(document && source);
  }

  private present(document: TextDocument, preview: Preview, options: PreviewOptions): void {
    const { source } = this;
    this.document = document;
    this.step = preview.step;
    this.known = preview.revision;
    this.server.setPreviewed(source?.selection ? undefined : document);
    const top = this.scrollsWith(document) ? this.editors.top(document) : 0;
    this.post({ type: 'show', preview, top, saved: { source, options, index: preview.step?.index } });
  }

  private presentNothing(source: Source | undefined): void {
    this.document = undefined;
    this.server.setPreviewed(undefined);
    const invitation = say(
      'Open a Markdown file, a template or a log to preview it.',
      '打开 Markdown 文件、模板或日志即可预览。',
    );
    this.post({ type: 'say', text: source ? nothingToPreview(source) : invitation });
  }

  private post(message: ToPage): void {
    if (this.isReady) void this.view.webview.postMessage(message);
  }
}

const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
