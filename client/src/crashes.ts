import { commands, window } from 'vscode';
import { CloseAction, ErrorAction, type ErrorHandler } from 'vscode-languageclient/node';
import { say } from './locale';

const MOST_CRASHES = 5;
const WITHIN_MINUTES = 3;

/** Restarts a server that crashed and says so, unless it keeps crashing. */
export function crashHandler(showLog: () => void): ErrorHandler {
  let crashes: number[] = [];
  const log = { title: say('Show Log', '查看日志'), run: showLog };
  const restart = { title: say('Restart', '重启'), run: () => commands.executeCommand('chatMarkdown.restartServer') };

  return {
    // A broken pipe is followed by `closed`, which is where the user is told.
    error: () => ({ action: ErrorAction.Continue, handled: true }),
    closed() {
      const now = Date.now();
      crashes = [...crashes.filter((time) => now - time < WITHIN_MINUTES * 60_000), now];
      if (crashes.length < MOST_CRASHES) {
        const message = say(
          'The Chat Markdown server crashed and was restarted.',
          'Chat Markdown 服务已崩溃，现已重启。',
        );
        void window.showWarningMessage(message, log).then((button) => button?.run());
        return { action: CloseAction.Restart, handled: true };
      }
      crashes = [];
      const message = say(
        `The Chat Markdown server crashed ${MOST_CRASHES} times in ${WITHIN_MINUTES} minutes and is now stopped.`,
        `Chat Markdown 服务在 ${WITHIN_MINUTES} 分钟内崩溃了 ${MOST_CRASHES} 次，现已停止。`,
      );
      void window.showErrorMessage(message, restart, log).then((button) => button?.run());
      return { action: CloseAction.DoNotRestart, handled: true };
    },
  };
}
