import { type TextEditor, window, workspace } from 'vscode';
import { closedUp, isDirect, platformName, SanitizeRequest, type TargetId } from '../../../server/src/protocol';
import { say } from '../locale';
import type { Server } from '../server';
import { applyEdits } from './apply-edits';

/** Rewrites the document into what is sent. */
export async function sanitize(server: Server, editor: TextEditor): Promise<void> {
  const result = await server.request(SanitizeRequest, { uri: server.uriOf(editor.document) });
  if (result === null) {
    void window.showInformationMessage(say('Only Markdown can be sanitized.', '只能清理 Markdown 文件。'));
  } else if (result === undefined) {
    void window.showWarningMessage(
      say('Sanitizing was interrupted. Nothing was changed.', '清理被中断，未做任何更改。'),
    );
  } else if (isDirect(result)) {
    void window.showInformationMessage(
      say(
        'This file is posted as it is. To rewrite it, run "Convert Template for Its Platform".',
        '此文件会按原样发送。如需改写，请运行“将模板转换为目标平台的格式”。',
      ),
    );
  } else if (result.edits.length === 0) {
    void window.showInformationMessage(say('This file is already sent as it is written.', '此文件已经会按原样发送。'));
  } else if (result.kind === 'reply' || (await confirm(editor, result.target))) {
    await applyEdits(server, editor, result);
  }
}

async function confirm({ document }: TextEditor, target: TargetId): Promise<boolean> {
  const name = workspace.asRelativePath(document.uri);
  const label = platformName(target, say);
  const detail = say(
    `This file is not a reply. Its text would be replaced with what is sent to ${label}, which may lose formatting. Undo takes it back.`,
    closedUp(`此文件不是回复。其内容将被替换为发送到 ${label} 的文本，部分格式可能丢失。可以撤销。`),
  );
  const question = say(`Rewrite ${name} for ${label}?`, closedUp(`要按 ${label} 的格式改写`) + ` ${name} 吗？`);
  return (await window.showWarningMessage(question, { modal: true, detail }, say('Rewrite', '改写'))) !== undefined;
}
