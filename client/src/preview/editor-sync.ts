// The editor's side of scrolling in step and of going to the source.
import { Range, TextEditorRevealType, ViewColumn, window, type TextDocument, type TextEditor } from 'vscode';
import type { Spot } from './channel';

/** An editor that was told to scroll reports it, and for this long that is taken as an echo. */
const ECHO_MS = 400;

const editorOf = (document: TextDocument): TextEditor | undefined =>
  [window.activeTextEditor, ...window.visibleTextEditors].find((editor) => editor?.document === document);

function rangeAt(document: TextDocument, offset: number): Range {
  const position = document.positionAt(offset);
  return new Range(position, position);
}

export class EditorSync {
  private echoUntil = 0;
  private lastTop?: string;

  /** The offset of the first text in view. */
  top(document: TextDocument): number {
    const start = editorOf(document)?.visibleRanges[0]?.start;
    return start ? document.offsetAt(start) : 0;
  }

  cursor(document: TextDocument): number {
    const active = editorOf(document)?.selection.active;
    return active ? document.offsetAt(active) : 0;
  }

  /** Whether a change of the visible ranges was the user's scrolling. Typing and resizing change them too. */
  wasScrolled({ document, visibleRanges: [first] }: TextEditor): boolean {
    const top = `${document.uri.toString()} ${first?.start.line ?? 0}:${first?.start.character ?? 0}`;
    const moved = top !== this.lastTop;
    this.lastTop = top;
    return moved && Date.now() > this.echoUntil;
  }

  scrollTo(document: TextDocument, offset: number): void {
    this.echoUntil = Date.now() + ECHO_MS;
    editorOf(document)?.revealRange(rangeAt(document, offset), TextEditorRevealType.AtTop);
  }

  bringIntoView(document: TextDocument, offset: number): void {
    editorOf(document)?.revealRange(rangeAt(document, offset), TextEditorRevealType.InCenterIfOutsideViewport);
  }

  async goTo(
    document: TextDocument,
    { start, end, words = '' }: Spot,
    panelColumn: ViewColumn | undefined,
  ): Promise<void> {
    const offset = start + Math.max(0, document.getText().slice(start, end).indexOf(words));
    const beside = panelColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
    const viewColumn = editorOf(document)?.viewColumn ?? beside;
    this.echoUntil = Date.now() + ECHO_MS;
    await window.showTextDocument(document, { viewColumn, selection: rangeAt(document, offset) });
    this.echoUntil = Date.now() + ECHO_MS;
  }
}
