import { languages, type TextDocument, window, workspace } from 'vscode';
import { say } from '../locale';
import type { Server } from '../server';

/** Whether the server reads the document, which the user may have just asked for. */
export async function offerLanguage(server: Server, document: TextDocument): Promise<boolean> {
  if (server.handles(document)) return true;
  const name = workspace.asRelativePath(document.uri);
  const message = say(
    `${name} is not read as Markdown, so it is not split into messages.`,
    `${name} 没有被当作 Markdown 读取，因此不会分条。`,
  );
  const action = say('Change Language to Chat Markdown', '将语言改为 Chat Markdown');
  if (!(await window.showInformationMessage(message, action))) return false;
  return server.handles(await languages.setTextDocumentLanguage(document, 'chat-markdown'));
}
