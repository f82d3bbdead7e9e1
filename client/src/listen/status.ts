import { commands, Disposable, StatusBarAlignment, ThemeColor, window } from 'vscode';
import type { Listening } from '../../../server/src/protocol';
import { say } from '../locale';
import type { Server } from '../server';

export const LISTEN = 'chatMarkdown.listen';
export const STOP_LISTENING = 'chatMarkdown.stopListening';

/** Two items, while it listens: one opens the conversation, and one stops it. */
export function registerListeningStatus(server: Server): Disposable {
  const state = window.createStatusBarItem('chatMarkdown.listening', StatusBarAlignment.Left, -10);
  state.name = say('Chat Markdown: Listening', 'Chat Markdown：监听');
  state.command = LISTEN;
  const stop = window.createStatusBarItem('chatMarkdown.stopListening', StatusBarAlignment.Left, -11);
  stop.name = stop.tooltip = say('Chat Markdown: Stop Listening', 'Chat Markdown：停止监听');
  stop.text = `$(debug-stop) ${say('Stop', '停止')}`;
  stop.command = STOP_LISTENING;
  let isListening = false;

  function show({ address, messages, failed }: Listening): void {
    if (isListening !== Boolean(address)) {
      isListening = !isListening;
      void commands.executeCommand('setContext', 'chatMarkdown.listening', isListening);
      for (const item of [state, stop]) item[isListening ? 'show' : 'hide']();
    }
    if (!address) return;
    const { port } = new URL(address);
    state.text = [
      `$(broadcast) ${say(`Listening on ${port}`, `正在监听 ${port}`)}`,
      messages > 0 && say(`${messages} heard`, `收到 ${messages} 条`),
      failed > 0 && say(`${failed} refused`, `拒收 ${failed} 条`),
    ]
      .filter(Boolean)
      .join(' · ');
    state.tooltip = say(`Show what your bot has posted to ${address}`, `查看机器人发到 ${address} 的消息`);
    state.backgroundColor = failed > 0 ? new ThemeColor('statusBarItem.warningBackground') : undefined;
  }

  return Disposable.from(state, stop, server.onDidHear(show));
}
