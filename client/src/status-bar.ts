import { commands, Disposable, StatusBarAlignment, ThemeColor, window } from 'vscode';
import { type Choice, isDirect, type Overview, platformName, senderName } from '../../server/src/protocol';
import { KINDS, pickSender, pickTargetOrKind } from './chooser';
import { say } from './locale';
import type { Overviews } from './overviews';
import type { Server } from './server';

const SWITCH = 'chatMarkdown.switchTargetOrKind';

export function registerStatusBar(server: Server, overviews: Overviews): Disposable {
  const item = window.createStatusBarItem('chatMarkdown.status', StatusBarAlignment.Right, 101);
  item.name = 'Chat Markdown';
  item.command = SWITCH;
  let active = false;

  function show(): void {
    const document = window.activeTextEditor?.document;
    const overview = document && overviews.of(document);
    if (active !== Boolean(overview)) {
      active = !active;
      void commands.executeCommand('setContext', 'chatMarkdown.active', active);
    }
    if (!overview) {
      item.hide();
      return;
    }
    const { refusal } = overview;
    item.text = `$(${refusal ? 'warning' : 'comment-discussion'}) ${summary(overview, server.choiceFor(document))}`;
    item.tooltip =
      refusal ?? say('Chat Markdown: switch target, sender or kind', 'Chat Markdown：切换目标、发送方或文件类型');
    item.backgroundColor = refusal ? new ThemeColor('statusBarItem.warningBackground') : undefined;
    item.show();
  }

  const choosingBy = (pick: (overview: Overview, chosen: Choice) => Promise<Choice | undefined>) => async () => {
    const document = window.activeTextEditor?.document;
    const overview = document && overviews.of(document);
    if (!overview) return;
    const change = await pick(overview, server.choiceFor(document));
    if (change) server.choose(document, change);
  };

  return Disposable.from(
    item,
    overviews.onDidChange(show),
    window.onDidChangeActiveTextEditor(show),
    commands.registerCommand(SWITCH, choosingBy(pickTargetOrKind)),
    commands.registerCommand(
      'chatMarkdown.switchSender',
      choosingBy((overview) => pickSender(overview)),
    ),
  );
}

function summary(overview: Overview, chosen: Choice): string {
  const { kind, target, sender, messageCount, refusal } = overview;
  if (kind === 'log') return `${say('Log', '日志')} · ${platformName(target, say)}`;
  const route = ` · ${isDirect(overview) ? `${senderName(sender, say)} → ` : ''}${platformName(target, say)}`;
  if (refusal) return say('Cannot be split', '无法分条') + route;
  if (messageCount === undefined) return KINDS[kind].label + (isDirect(overview) || chosen.target ? route : '');
  return say(messageCount === 1 ? '1 message' : `${messageCount} messages`, `${messageCount} 条消息`) + route;
}
