import { commands, type Disposable, env, window, workspace } from 'vscode';
import type { CancellationToken, TextDocument, TextDocumentChangeEvent, TextEditor, Uri, WebviewPanel } from 'vscode';
import { DEFAULT_PREVIEW_OPTIONS, PreviewCopyRequest, PreviewRequest, TARGET_IDS } from '../../../server/src/protocol';
import { CREATE_SAMPLE_COMMAND, PreviewMessagesRequest, SAMPLE_SUFFIX } from '../../../server/src/protocol';
import type { Copy, LogPlace, Preview, PreviewOptions, ShownMessages } from '../../../server/src/protocol';
import { say } from '../locale';
import type { Server } from '../server';
import type { FromPage, Saved, Source } from './channel';
import { EditorSync } from './editor-sync';
import { exportPreview } from './export';
import { LogCursor } from './log-cursor';
import { PagePanel } from './page-panel';
import { afterEdits, foundAgain } from './selection';
import { documentOf, isLost, nameOf, paramsOf, sourceOf, whyNothingToPreview } from './source';

/** Keeps the preview on its source. */
export class PreviewPanel extends PagePanel {
  private source?: Source;
  /** The active editor's document, which replaces `source` if it proves to have a preview. */
  private candidate?: Source;
  private document?: TextDocument;
  /** The whole text that the source's selection is in. */
  private selectedIn?: string;
  private options: PreviewOptions;
  private readonly log = new LogCursor();
  private awaitingMessages?: (shown: ShownMessages | undefined) => void;
  private readonly editors = new EditorSync();

  constructor(
    view: WebviewPanel,
    extension: Uri,
    private readonly server: Server,
    saved?: Partial<Saved>,
  ) {
    super(view, extension);
    this.source = saved?.source;
    this.options = { ...DEFAULT_PREVIEW_OPTIONS, ...saved?.options, images: false };
    if (saved?.index !== undefined) this.log.goTo({ index: saved.index });
    this.listeners.push(...this.listen());
  }

  show(source: Source): void {
    this.candidate = undefined;
    this.switchTo(source);
    this.restart();
  }

  shows(file: Uri): boolean {
    return file.toString() === this.source?.uri;
  }

  async export(): Promise<void> {
    if (this.source) await exportPreview(this.server, this.source, this.options);
  }

  /** The messages of the view "As sent", once the page shows them. Nothing if it has no preview. */
  sentMessages(): Promise<ShownMessages | undefined> {
    this.handOver(undefined);
    this.options = { ...this.options, view: 'sent' };
    this.restart();
    return new Promise((resolve) => (this.awaitingMessages = resolve));
  }

  private listen(): Disposable[] {
    return [
      this.server.onDidRefresh(() => this.refresh()),
      window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      workspace.onDidChangeTextDocument((event) => this.shows(event.document.uri) && this.edited(event)),
      // Its tab was closed. Previewing opens a file again, unseen, so that the page goes on following it.
      workspace.onDidCloseTextDocument(({ uri }) => this.shows(uri) && this.refresh()),
      window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
        if (!this.scrollsWith(textEditor.document) || !this.editors.wasScrolled(textEditor)) return;
        this.post({ type: 'scroll', offset: this.editors.top(textEditor.document) });
      }),
      window.onDidChangeTextEditorSelection(({ textEditor: { document } }) => {
        if (this.log.shown && this.shows(document.uri)) this.goTo({ offset: this.editors.cursor(document) });
      }),
    ];
  }

  protected async hear(message: FromPage): Promise<void> {
    const { document } = this;
    switch (message.type) {
      case 'options':
        this.setOptions(message.options);
        break;
      case 'choose':
        if (document) this.server.choose(document, message.choice);
        break;
      case 'compare':
        this.setOptions({
          compared: TARGET_IDS.filter((id) =>
            id === message.target ? message.isShown : this.options.compared.includes(id),
          ),
        });
        break;
      case 'press':
        if (document) await this.press(message.name, message.value, document);
        break;
      case 'jump':
        this.goTo({ index: message.index }, true);
        break;
      case 'copy':
        await this.copy(message.index, message.copy);
        break;
      case 'scrolled':
        if (document && this.scrollsWith(document)) this.editors.scrollTo(document, message.offset);
        break;
      case 'reveal':
        if (document) await this.editors.goTo(document, message, this.view.viewColumn);
    }
  }

  private async press(name: string, value: string, document: TextDocument): Promise<void> {
    // Commands act on the active editor, and a file that one opens must not hide the preview.
    const runInEditor = async (command: string, ...given: unknown[]) => {
      await this.editors.goTo(document, { start: this.editors.cursor(document) }, this.view.viewColumn);
      await commands.executeCommand(command, ...given);
    };
    switch (name) {
      case 'step':
        this.log.step(Number(value));
        this.refresh();
        break;
      case 'column':
        this.server.choose(document, { field: value });
        break;
      case 'export':
        await this.export();
        break;
      case 'send':
        await commands.executeCommand('chatMarkdown.sendTestMessage');
        break;
      case 'createSample':
        await runInEditor(CREATE_SAMPLE_COMMAND, document.uri.toString());
        break;
      case 'reopen':
        await runInEditor('workbench.action.editor.changeEncoding');
    }
  }

  private edited({ document, contentChanges }: TextDocumentChangeEvent): void {
    if (contentChanges.length === 0) return;
    const { source, selectedIn } = this;
    if (source?.selection && selectedIn !== undefined) {
      this.source = { ...source, selection: afterEdits(source.selection, selectedIn, contentChanges) };
      this.selectedIn = document.getText();
    }
    this.refresh();
  }

  /** The source's document may have changed while it was not open. */
  private findSelectionIn(document: TextDocument): void {
    if (!this.source?.selection || !this.shows(document.uri)) return;
    this.selectedIn = document.getText();
    this.source = { ...this.source, selection: foundAgain(this.source.selection, this.selectedIn) };
  }

  private goTo(place: LogPlace, isLinked = false): void {
    this.log.goTo(place, isLinked);
    this.refresh();
  }

  private async copy(index: number, copy: Copy): Promise<void> {
    const text = await this.server.request(PreviewCopyRequest, { index, copy });
    if (!text) throw new Error(say('Nothing was copied: the preview was out of date.', '未复制任何内容：预览已过期。'));
    await env.clipboard.writeText(text);
    this.post({ type: 'copied' });
  }

  /** A log's reply or a selected string is often one line, with nothing to scroll. */
  private scrollsWith(document: TextDocument): boolean {
    return document === this.document && !this.log.shown && !this.source?.selection;
  }

  private follow(editor: TextEditor | undefined): void {
    // Sample values are edited with the template's preview in view, even where they look like a log.
    if (!editor || !this.server.handles(editor.document) || editor.document.uri.path.endsWith(SAMPLE_SUFFIX)) return;
    const source = sourceOf(editor.document);
    this.candidate = source.uri === this.source?.uri ? undefined : source;
    if (this.candidate) this.refresh();
  }

  private switchTo(source: Source): void {
    if (source.uri !== this.source?.uri) {
      this.log.goTo(undefined);
      // The user let one file load images, not the next.
      if (this.options.images || this.imageOrigins.length > 0) this.setOptions({ images: false });
    }
    this.source = source;
    this.selectedIn = undefined;
    const name = nameOf(source);
    this.view.title = source.selection
      ? say(`Preview: selection in ${name}`, `预览：${name} 中的选区`)
      : say(`Preview: ${name}`, `预览：${name}`);
  }

  private setOptions(change: Partial<PreviewOptions>): void {
    this.options = { ...this.options, ...change };
    if (change.images === undefined) this.refresh();
    else this.load([], change.images);
  }

  protected override allowImagesOf(address: string): void {
    if (!this.options.images) super.allowImagesOf(address);
  }

  protected override pause(): void {
    super.pause();
    this.handOver(undefined);
    this.server.setPreviewed(undefined);
  }

  protected async update(token: CancellationToken): Promise<void> {
    const { candidate, options, known } = this;
    const opened = candidate ?? this.source;
    const document = opened && (await documentOf(opened));
    if (document) this.findSelectionIn(document);
    const source = candidate ?? this.source;
    // The user may have turned to another file meanwhile, which an update of its own will show.
    if (source?.uri !== opened?.uri) return;
    const wanted = candidate ? { by: 0 } : this.log.wanted;
    const { place = { offset: document ? this.editors.cursor(document) : 0 }, by } = wanted;
    const params = source &&
      document &&
      !isLost(source) && {
        ...paramsOf(source, document, this.server),
        options,
        place,
        by,
        known,
        isUnasked: Boolean(candidate),
      };
    const preview = params ? await this.server.request(PreviewRequest, params, token) : null;
    if (preview === undefined || token.isCancellationRequested || candidate !== this.candidate) return;

    if (options.problemsOnly && this.log.missedLink(wanted, preview?.step)) {
      this.setOptions({ problemsOnly: false });
      return;
    }

    this.candidate = undefined;
    if (candidate && preview) this.switchTo(candidate);
    if (document && preview) {
      const { step } = preview;
      if (step && step.index !== this.log.shown?.index && ('index' in place || by !== 0))
        this.editors.bringIntoView(document, step.offset);
      this.log.arrive(wanted, step);
      this.presentDocument(document, preview, options);
      if (preview.isCounting) this.refresh();
      if (this.awaitingMessages) this.handOver((await this.server.request(PreviewMessagesRequest, {})) ?? undefined);
    } else if (candidate) this.refresh();
    else {
      const why = document && source && (await whyNothingToPreview(source, document, this.server));
      if (source?.uri === this.source?.uri) this.presentNothing(why);
    }
  }

  private presentDocument(document: TextDocument, preview: Preview, options: PreviewOptions): void {
    const { source } = this;
    this.document = document;
    this.server.setPreviewed(source?.selection ? undefined : document);
    const top = this.scrollsWith(document) ? this.editors.top(document) : 0;
    this.present(preview, { source, options, index: preview.step?.index }, top);
  }

  private handOver(shown: ShownMessages | undefined): void {
    this.awaitingMessages?.(shown);
    this.awaitingMessages = undefined;
  }

  private presentNothing(why: string | undefined): void {
    this.document = undefined;
    this.handOver(undefined);
    this.server.setPreviewed(undefined);
    const invitation = say(
      'Open a Markdown file, a template or a log to preview it.',
      '打开 Markdown 文件、模板或日志即可预览。',
    );
    this.post({ type: 'say', text: why ?? invitation });
  }
}
