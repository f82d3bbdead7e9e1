import { type TextEditor, window } from 'vscode';
import { SanitizeRequest } from '../../../server/src/protocol';
import { say } from '../locale';
import type { Server } from '../server';

/** Rewrites the document into what is sent, as one step that Undo takes back. */
export async function sanitize(server: Server, editor: TextEditor): Promise<void> {
  const { document } = editor;
  const result = await server.request(SanitizeRequest, { uri: server.uriOf(document) });
  if (result === null) {
    void window.showInformationMessage(say('Only Markdown can be sanitized.', '只能清理 Markdown 文件。'));
  } else if (result?.version !== document.version) {
    void window.showWarningMessage(
      say('Sanitizing was interrupted. Nothing was changed.', '清理被中断，未做任何更改。'),
    );
  } else if (result.edits.length === 0) {
    void window.showInformationMessage(say('This file is already sent as it is written.', '此文件已经会按原样发送。'));
  } else {
    await editor.edit((builder) => {
      for (const { range, newText } of result.edits) {
        builder.replace(server.client.protocol2CodeConverter.asRange(range), newText);
      }
    });
  }
}
