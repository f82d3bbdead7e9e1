import { CancellationTokenSource, EventEmitter, languages, workspace } from 'vscode';
import type { CancellationToken, ExtensionContext, TextDocument } from 'vscode';
import { DidChangeConfigurationNotification, ErrorCodes, LanguageClient } from 'vscode-languageclient/node';
import { LSPErrorCodes, ResponseError, State, TransportKind } from 'vscode-languageclient/node';
import type { RequestParam, RequestType } from 'vscode-languageclient/node';
import { ChooseNotification, PreviewedNotification, RefreshNotification, SECTION } from '../../server/src/protocol';
import { type Choice, type ClientFacts, type Listening, ListeningNotification } from '../../server/src/protocol';
import { Choices } from './choices';
import { crashHandler } from './crashes';
import { linkToRenderedRule } from './rule-links';
import { SELECTOR } from './selector';
import { userSettings } from './settings';

/** The answer is not wanted any more, or the server is down and the user was told. */
const UNANSWERED: number[] = [
  LSPErrorCodes.RequestCancelled,
  LSPErrorCodes.ContentModified,
  ErrorCodes.ConnectionInactive,
  ErrorCodes.PendingResponseRejected,
  ErrorCodes.MessageWriteError,
];

/** The language server, as the features of the client see it. It starts when it is first needed. */
export class Server {
  readonly client: LanguageClient;
  private readonly refreshed = new EventEmitter<void>();
  /** Fires when answers may have changed although no text did. */
  readonly onDidRefresh = this.refreshed.event;
  private readonly previewMoved = new EventEmitter<void>();
  readonly onDidMovePreview = this.previewMoved.event;
  private readonly heard = new EventEmitter<Listening>();
  /** Fires when the listening starts or stops, and for each request that it hears. */
  readonly onDidHear = this.heard.event;
  private previewed?: TextDocument;
  private readonly choices: Choices;
  private started?: Promise<void>;

  constructor(private readonly context: ExtensionContext) {
    this.choices = new Choices(context.workspaceState);
    this.client = createClient(context);
    context.subscriptions.push(
      this.refreshed,
      this.previewMoved,
      this.client.onNotification(RefreshNotification, () => this.refreshed.fire()),
      this.heard,
      this.client.onNotification(ListeningNotification, (listening) => this.heard.fire(listening)),
      this.choices,
      this.choices.onDidChange((uri) => this.sendChoice(uri)),
      this.client.onDidChangeState(({ newState }) => {
        // A server that crashed cannot take back what it published, and the next knows nothing of it.
        if (newState === State.Stopped) {
          this.client.diagnostics?.clear();
          this.heard.fire({ messages: 0, failed: 0 });
        }
        if (newState !== State.Running) return;
        for (const uri of this.choices.uris()) this.sendChoice(uri);
        this.sendPreviewed();
        this.refreshed.fire();
      }),
      workspace.onDidGrantWorkspaceTrust(() => this.started && this.restart()),
      workspace.onDidOpenTextDocument((document) => this.startFor(document)),
    );
    for (const document of workspace.textDocuments) this.startFor(document);
  }

  handles(document: TextDocument): boolean {
    return languages.match(SELECTOR, document) > 0;
  }

  uriOf(document: TextDocument): string {
    return this.client.code2ProtocolConverter.asUri(document.uri);
  }

  /** Resolves to `undefined` when the request was cancelled or overtaken by an edit, or the server is down. */
  async request<P, R>(
    type: RequestType<P, R, void>,
    params: RequestParam<P>,
    token: CancellationToken = new CancellationTokenSource().token,
  ): Promise<R | undefined> {
    await this.start();
    try {
      return await this.client.sendRequest(type, params, token);
    } catch (error) {
      if (error instanceof ResponseError && UNANSWERED.includes(error.code)) return undefined;
      throw error;
    }
  }

  choiceFor(document: TextDocument): Choice {
    return this.choices.get(this.uriOf(document));
  }

  /** Changes the given parts of a file's choice; `undefined` goes back to what is configured. */
  choose(document: TextDocument, change: Choice): void {
    this.choices.set(this.uriOf(document), { ...this.choiceFor(document), ...change });
  }

  isPreviewed(document: TextDocument): boolean {
    return document === this.previewed;
  }

  setPreviewed(document: TextDocument | undefined): void {
    if (document === this.previewed) return;
    this.previewed = document;
    this.sendPreviewed();
    this.previewMoved.fire();
  }

  async restart(): Promise<void> {
    await this.stop();
    this.started = undefined;
    await this.start();
  }

  async stop(): Promise<void> {
    await this.started;
    if (this.client.isRunning()) await this.client.stop();
  }

  private start(): Promise<void> {
    // The client has shown the user why a start failed.
    return (this.started ??= this.client.start().catch(() => undefined));
  }

  private startFor(document: TextDocument): void {
    if (this.handles(document)) void this.start();
  }

  private sendPreviewed(): void {
    if (!this.client.isRunning()) return;
    void this.client.sendNotification(PreviewedNotification, { uri: this.previewed && this.uriOf(this.previewed) });
  }

  private sendChoice(uri: string): void {
    if (!this.client.isRunning()) return;
    void this.client.sendNotification(ChooseNotification, { uri, ...this.choices.get(uri) });
  }
}

function createClient(context: ExtensionContext): LanguageClient {
  const run = { module: context.asAbsolutePath('dist/server.js'), transport: TransportKind.ipc };
  const debug = { ...run, options: { execArgv: ['--inspect=6009'] } };
  const client: LanguageClient = new LanguageClient(
    SECTION,
    'Chat Markdown',
    { run, debug },
    {
      documentSelector: SELECTOR,
      initializationOptions: (): ClientFacts => ({ untrusted: !workspace.isTrusted, checksJson: true }),
      errorHandler: crashHandler(() => client.outputChannel.show()),
      middleware: {
        workspace: {
          configuration: ({ items }) => items.map(({ scopeUri }) => userSettings(context, scopeUri)),
          // The library would send the settings with every default filled in.
          didChangeConfiguration: () =>
            client.sendNotification(DidChangeConfigurationNotification.type, { settings: null }),
        },
        handleDiagnostics(uri, diagnostics, next) {
          diagnostics.forEach(linkToRenderedRule);
          next(uri, diagnostics);
        },
      },
    },
  );
  return client;
}
