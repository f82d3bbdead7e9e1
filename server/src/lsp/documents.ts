import { type CancellationToken, type Connection, Emitter, type Range, TextDocuments } from 'vscode-languageserver';
import { TextDocument, type TextDocumentContentChangeEvent } from 'vscode-languageserver-textdocument';
import { Configuration, type Request, type Resolved } from '../inputs/config/configuration';
import { type Choice, isChosen } from '../protocol';
import type { Client } from './client';
import type { EditorSettings } from './editor-settings';
import { OpenDocument } from './open-document';

/** Some clients write `range: null` for the whole text, where the specification leaves the key out. */
function withoutNulls({ range, text }: { range?: Range | null; text: string }): TextDocumentContentChangeEvent {
  return range ? { range, text } : { text };
}

/** Whoever names the program that posts a text means that text as a reply. */
const flagsOf = (choice: Choice = {}): Choice => ({ ...choice, kind: choice.kind ?? (choice.sender && 'reply') });

/** The open documents, each with its settings. */
export class Documents {
  private readonly open = new Map<string, OpenDocument>();
  private readonly choices = new Map<string, Choice>();
  private readonly configuration: Configuration;
  /** Settles once the editor's settings are known. Until then, results would be those of the wrong settings. */
  ready: Promise<void> = Promise.resolve();
  /** The URI of the document in the preview. */
  previewed?: string;

  private readonly changed = new Emitter<OpenDocument>();
  /** The document was opened or edited, or its settings may have changed. */
  readonly onDidChange = this.changed.event;
  private readonly opened = new Emitter<OpenDocument>();
  readonly onDidOpen = this.opened.event;
  private readonly closed = new Emitter<OpenDocument>();
  readonly onDidClose = this.closed.event;
  private readonly refreshed = new Emitter<void>();
  readonly onDidRefresh = this.refreshed.event;
  private readonly included = new Emitter<void>();
  /** A template has come to include another file. */
  readonly onDidInclude = this.included.event;

  constructor(
    private readonly client: Client,
    private readonly editorSettings: EditorSettings,
  ) {
    this.configuration = new Configuration(client);
  }

  listen(connection: Connection): void {
    const texts = new TextDocuments<TextDocument>({
      create: TextDocument.create,
      update: (text, changes, version) => TextDocument.update(text, changes.map(withoutNulls), version),
    });
    texts.onDidOpen(({ document: text }) => {
      this.open.get(text.uri)?.invalidate();
      const document = this.wrap(text);
      this.open.set(text.uri, document);
      // Nothing watched this file's configuration while it was closed.
      this.configuration.invalidate();
      this.opened.fire(document);
    });
    texts.onDidChangeContent(({ document: { uri } }) => {
      const document = this.open.get(uri);
      this.touch(document);
      this.touchReadersOf(document?.path);
    });
    texts.onDidClose(({ document: { uri } }) => {
      const document = this.open.get(uri);
      if (!document) return;
      this.open.delete(uri);
      document.invalidate();
      this.closed.fire(document);
      this.touchReadersOf(document.path);
    });
    texts.listen(connection);
  }

  get(uri: string): OpenDocument | undefined {
    return this.open.get(uri);
  }

  all(): OpenDocument[] {
    return [...this.open.values()];
  }

  /** Clients differ in how they escape a URI, so a file on disk is looked up by its path. */
  atPath(path: string): OpenDocument | undefined {
    return this.all().find((document) => document.path === path);
  }

  /** A document with the settings that it would have if it were open. */
  wrap(text: TextDocument): OpenDocument {
    const resolve = (request: Request) =>
      this.configuration.resolve({
        ...request,
        ...this.editorSettings.of(request.path),
        defaults: { locale: this.client.locale },
        flags: flagsOf(this.choices.get(text.uri)),
      });
    return new OpenDocument(text, resolve, {
      workspaceOf: (path) => this.editorSettings.of(path).folder,
      openText: (path) => this.atPath(path)?.text.getText(),
      onIncluded: () => void this.included.fire(),
    });
  }

  /** The configuration of any URI, open or not. */
  configure(uri: string): Resolved {
    return (this.get(uri) ?? this.wrap(TextDocument.create(uri, '', 0, ''))).config;
  }

  /** Answers a request about a document, in slices. Null when it is not open. */
  async answer<T>(uri: string, token: CancellationToken, work: (document: OpenDocument) => T): Promise<T | null> {
    await this.ready;
    const document = this.get(uri);
    return document ? document.compute(() => work(document), token) : null;
  }

  choose(uri: string, choice: Choice): void {
    if (isChosen(choice)) this.choices.set(uri, choice);
    else this.choices.delete(uri);
    this.touch(this.get(uri));
    this.refreshed.fire();
  }

  /** Reads all configuration again. A document whose settings stay the same keeps its analysis. */
  refresh(): void {
    this.configuration.invalidate();
    for (const document of this.all()) this.touch(document);
    this.refreshed.fire();
  }

  /** A sample file or an included one counts as the editor holds it, saved or not. */
  private touchReadersOf(path: string | undefined): void {
    const readers = path === undefined ? [] : this.all().filter((document) => document.templateFiles.includes(path));
    for (const reader of readers) this.touch(reader);
    if (readers.length > 0) this.refreshed.fire();
  }

  private touch(document: OpenDocument | undefined): void {
    if (!document) return;
    document.invalidate();
    this.changed.fire(document);
  }
}
