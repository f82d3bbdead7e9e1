import { type Range, type TextDocument, type TextEditor, window } from 'vscode';
import { ChunkingRequest } from '../../../server/src/protocol';
import { say } from '../locale';
import type { Server } from '../server';

export async function insertMarker(server: Server, editor: TextEditor): Promise<void> {
  const chunking = await chunkingOf(server, editor.document);
  if (chunking) await insertBlock(editor, chunking.marker);
}

export async function insertInstructions(server: Server, editor: TextEditor): Promise<void> {
  const chunking = await chunkingOf(server, editor.document);
  if (chunking) await insertBlock(editor, chunking.instructions);
}

async function chunkingOf(server: Server, document: TextDocument) {
  const chunking = await server.request(ChunkingRequest, { uri: server.uriOf(document) });
  if (chunking === null) {
    void window.showInformationMessage(
      say(
        'Markers are off for this file: "chunking.enabled" is false.',
        '此文件未启用标记："chunking.enabled" 为 false。',
      ),
    );
  }
  return chunking;
}

/** Puts `text` after each selection, between blank lines, so that it joins no paragraph, list or table. */
async function insertBlock(editor: TextEditor, text: string): Promise<void> {
  await editor.edit((builder) => {
    for (const selection of editor.selections) {
      const { before, after } = missingBreaks(editor.document, selection);
      builder.insert(selection.end, '\n'.repeat(before) + text + '\n'.repeat(after));
    }
  });
}

function missingBreaks(document: TextDocument, { end: { line, character } }: Range) {
  const { text } = document.lineAt(line);
  const isBlank = (index: number) =>
    index < 0 || index >= document.lineCount || document.lineAt(index).isEmptyOrWhitespace;
  const breaks = (rest: string, neighbour: number) => (rest.trim() ? 2 : isBlank(neighbour) ? 0 : 1);
  return { before: breaks(text.slice(0, character), line - 1), after: breaks(text.slice(character), line + 1) };
}
