// What the client's commands need to know.
import { type Connection, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { chunkingInstructions, insertion, isDirect, isRefusal } from '../engine/service';
import { InsertRequest, SanitizeRequest } from '../protocol';
import { blockInsertion, indentedInsertion } from './block-insertion';
import type { Documents } from './documents';

export function registerCommands(connection: Connection, documents: Documents): void {
  connection.onRequest(InsertRequest, async ({ uri, languageId, text, what, positions }, token) => {
    await documents.ready;
    const document = documents.wrap(TextDocument.create(uri, languageId, 0, text));
    const { settings } = document;
    const [marker] = settings.chunking.markers;
    const instructions = chunkingInstructions(settings, document.config.settings.isTargetChosen);
    const block = what === 'marker' ? settings.chunking.enabled && marker : instructions;
    if (!block) return null;
    const isMarkdown = documents.get(uri)?.isMarkdown === true;
    const editAt = (offset: number) => {
      const { format, container } = document.type;
      if (format === 'log' && !container) return insertion(offset, JSON.stringify(block).slice(1, -1));
      if (format === 'log') return indentedInsertion(text, offset, block);
      return blockInsertion(text, isMarkdown ? document.analysis.partingNear(offset) : { offset }, block);
    };
    const edits = await document.compute(() => positions.map((at) => editAt(document.text.offsetAt(at))), token);
    // Several cursors may lead to one place.
    return document.textEdits([...new Map(edits.map((edit) => [edit.end, edit])).values()]);
  });

  connection.onRequest(SanitizeRequest, ({ uri }, token) =>
    documents.answer(uri, token, (document) => {
      if (!document.isMarkdown) return null;
      try {
        const { kind, target, sender } = document.settings;
        return {
          version: document.text.version,
          kind,
          target,
          sender,
          edits: isDirect({ sender }) ? [] : document.textEdits(document.analysis.sanitized()),
        };
      } catch (error) {
        throw isRefusal(error) ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
      }
    }),
  );
}
