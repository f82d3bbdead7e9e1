import type { TextEditor } from 'vscode';
import { ExecuteCommandRequest } from 'vscode-languageclient/node';
import { CONVERT_COMMAND, isDirect, OverviewRequest } from '../../../server/src/protocol';
import { pickSender } from '../chooser';
import { say } from '../locale';
import type { Server } from '../server';

/** Rewrites a text that is posted as it is in its platform's own syntax. Asks who posts it, if we are taken to. */
export async function convertTemplate(server: Server, { document }: TextEditor): Promise<void> {
  const uri = server.uriOf(document);
  const overview = await server.request(OverviewRequest, { uri, asMessages: false });
  if (!overview) return;
  // The strings in YAML have senders of their own.
  if (!isDirect(overview) && document.languageId !== 'yaml') {
    const choice = await pickSender(overview, say('Which program posts this text?', '这段文本由哪个程序发送？'));
    if (!choice || choice.sender === 'chatmd') return;
    server.choose(document, choice);
  }
  await server.request(ExecuteCommandRequest.type, { command: CONVERT_COMMAND, arguments: [uri] });
}
