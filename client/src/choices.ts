import { Disposable, EventEmitter, type Memento, type TextDocument, type Uri, window, workspace } from 'vscode';
import { type Choice, isChosen } from '../../server/src/protocol';

const KEY = 'choices';

/** What the user picked for each file, by its URI. It is remembered for the workspace, and moves with the file. */
export class Choices implements Disposable {
  private readonly changed = new EventEmitter<string>();
  readonly onDidChange = this.changed.event;
  private readonly byUri: Map<string, Choice>;
  private readonly subscriptions: Disposable;

  constructor(private readonly state: Memento) {
    this.byUri = new Map(state.get<[string, Choice][]>(KEY));
    this.subscriptions = Disposable.from(
      this.changed,
      workspace.onDidRenameFiles(({ files }) => files.forEach(({ oldUri, newUri }) => this.move(oldUri, newUri))),
      workspace.onDidDeleteFiles(({ files }) => files.forEach((uri) => this.move(uri))),
      workspace.onDidChangeTextDocument(({ document }) => this.inherit(document)),
      workspace.onDidSaveTextDocument((document) => this.inherit(document)),
      workspace.onDidCloseTextDocument(({ uri, isUntitled, isClosed }) => {
        // The name of an untitled document is used again. A change of language also fires this, with it still open.
        if (isUntitled && isClosed) this.move(uri);
      }),
    );
  }

  uris(): string[] {
    return [...this.byUri.keys()];
  }

  get(uri: string): Choice {
    return this.byUri.get(uri) ?? {};
  }

  set(uri: string, choice: Choice): void {
    if (isChosen(choice)) this.byUri.set(uri, choice);
    else if (!this.byUri.delete(uri)) return;
    void this.state.update(KEY, [...this.byUri]);
    this.changed.fire(uri);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Save As, and the first save of an untitled document, have no event. They copy the active text into a file unseen. */
  private inherit(copy: TextDocument): void {
    const original = window.activeTextEditor?.document;
    const choice = original && this.byUri.get(original.uri.toString());
    if (!choice || window.visibleTextEditors.some(({ document }) => document === copy)) return;
    if (copy.uri.scheme === 'file' && copy.getText() === original.getText()) this.set(copy.uri.toString(), choice);
  }

  /** `from` is a file or a folder. With nowhere to go, its choices are dropped. */
  private move(from: Uri, to?: Uri): void {
    const prefix = from.toString();
    for (const uri of this.uris().filter((candidate) => `${candidate}/`.startsWith(`${prefix}/`))) {
      if (to) this.set(to.toString() + uri.slice(prefix.length), this.get(uri));
      this.set(uri, {});
    }
  }
}
