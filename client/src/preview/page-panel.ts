import { Disposable, Uri, window } from 'vscode';
import type { CancellationToken, WebviewPanel } from 'vscode';
import type { Preview } from '../../../server/src/protocol';
import { say } from '../locale';
import { reasonOf } from '../reason';
import type { FromPage, Saved, ToPage } from './channel';
import { originOf } from './origin';
import { Refresher } from './refresher';
import { shell } from './shell';

/** A panel that shows a page of the server's. While it is hidden, it asks the server nothing. */
export abstract class PagePanel {
  /** They end with the panel. */
  protected readonly listeners: Disposable[] = [];
  /** The revision that the page holds. */
  protected known?: number;
  /** The origins whose images the user has asked for. */
  protected imageOrigins: string[] = [];
  private isReady = false;
  private readonly bundles: Uri;
  private readonly refresher = new Refresher((token) =>
    this.update(token).catch((error: unknown) => this.post({ type: 'say', text: reasonOf(error) })),
  );

  constructor(
    readonly view: WebviewPanel,
    extension: Uri,
  ) {
    this.bundles = Uri.joinPath(extension, 'dist');
    view.iconPath = Uri.joinPath(extension, 'client/media/icon.png');
    view.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [this.bundles] };
    this.listeners.push(
      view.webview.onDidReceiveMessage((message: FromPage) => {
        this.receive(message).catch((error: unknown) => void window.showErrorMessage(reasonOf(error)));
      }),
      // The editor throws a hidden page away. The new one says when it is ready.
      view.onDidChangeViewState(() => view.visible || this.pause()),
    );
    view.onDidDispose(() => {
      Disposable.from(...this.listeners).dispose();
      this.pause();
    });
    this.load([]);
  }

  /** Asks the server for the page, and shows it. One runs at a time. */
  protected abstract update(token: CancellationToken): Promise<void>;

  protected abstract hear(message: FromPage): Promise<void>;

  protected refresh(): void {
    if (this.isReady) this.refresher.request();
  }

  /** For when the running update is of no use any more. */
  protected restart(): void {
    this.refresher.cancel();
    this.refresh();
  }

  protected pause(): void {
    this.isReady = false;
    this.refresher.cancel();
  }

  protected present(preview: Preview, saved: Saved, top = 0): void {
    this.known = preview.revision;
    this.post({ type: 'show', preview, saved, top, imageOrigins: this.imageOrigins });
  }

  protected post(message: ToPage): void {
    if (this.isReady) void this.view.webview.postMessage(message);
  }

  /** A page's security policy cannot be changed, so each change of it takes a new page. */
  protected load(imageOrigins: string[], allowsAllImages = false): void {
    this.imageOrigins = imageOrigins;
    this.isReady = false;
    const imageSources = allowsAllImages ? ['https:', 'http:'] : imageOrigins;
    this.view.webview.html = shell(this.view.webview, this.bundles, imageSources);
  }

  protected allowImagesOf(address: string): void {
    const origin = originOf(address);
    if (!origin)
      throw new Error(
        say(`Images cannot be allowed for the host of ${address} alone.`, `无法单独允许 ${address} 所在主机的图片。`),
      );
    this.load([...this.imageOrigins, origin]);
  }

  private async receive(message: FromPage): Promise<void> {
    if (message.type === 'ready') {
      this.isReady = true;
      this.known = undefined;
      this.refresh();
    } else if (message.type === 'image') this.allowImagesOf(message.address);
    else await this.hear(message);
  }
}
