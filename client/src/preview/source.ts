import { Position, Range, Uri, workspace } from 'vscode';
import type { TextDocument, TextDocumentContentChangeEvent, TextEditor } from 'vscode';
import type { PreviewSource } from '../../../server/src/protocol';
import type { Server } from '../server';
import type { Source } from './channel';

export const sourceOf = (document: TextDocument): Source => ({ uri: document.uri.toString() });

export function selectionOf({ document, selection }: TextEditor): Source {
  const offsets = { start: document.offsetAt(selection.start), end: document.offsetAt(selection.end) };
  return { ...sourceOf(document), selection: offsets };
}

export const nameOf = ({ uri }: Source): string => Uri.parse(uri).path.split('/').at(-1) ?? '';

/** Undefined when it is gone. */
export async function documentOf(source: Source): Promise<TextDocument | undefined> {
  const open = workspace.textDocuments.find(({ uri }) => uri.toString() === source.uri);
  const uri = Uri.parse(source.uri);
  // Opening an untitled document would make a new one.
  if (open ?? uri.scheme === 'untitled') return open;
  return workspace.openTextDocument(uri).then(undefined, () => undefined);
}

/** A document that the server is not told about, such as a text file or an old revision, is sent along as Markdown. */
export function paramsOf({ selection }: Source, document: TextDocument, server: Server): PreviewSource {
  const uri = server.uriOf(document);
  if (selection) {
    const text = document.getText(new Range(new Position(0, 0), document.positionAt(selection.end)));
    return { uri, excerpt: { text, start: Math.min(selection.start, text.length), language: document.languageId } };
  }
  return server.handles(document)
    ? { uri }
    : { uri, excerpt: { text: document.getText(), start: 0, language: 'markdown' } };
}

/** Keeps a selection on its text. What is typed at either edge joins it. */
export function afterEdits(source: Source, changes: readonly TextDocumentContentChangeEvent[]): Source {
  if (!source.selection) return source;
  let { start, end } = source.selection;
  for (const { rangeOffset, rangeLength, text } of changes) {
    const moved = (offset: number) => Math.max(rangeOffset, offset - rangeLength) + text.length;
    if (rangeOffset < start) start = moved(start);
    if (rangeOffset <= end) end = moved(end);
  }
  return { ...source, selection: { start, end } };
}
