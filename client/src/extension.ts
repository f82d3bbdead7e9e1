import type { ExtensionContext } from 'vscode';
import { registerCommands } from './commands';
import { registerDecorations } from './decorations';
import { catchUpOnSave } from './fix-on-save';
import { registerListen } from './listen';
import { refreshOutline } from './outline';
import { Overviews } from './overviews';
import { registerPreview } from './preview';
import { registerRuleLinks } from './rule-links';
import { registerRuns } from './runs';
import { Server } from './server';
import { registerStatusBar } from './status-bar';

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  server = new Server(context);
  const overviews = new Overviews(server);
  context.subscriptions.push(
    overviews,
    registerDecorations(overviews),
    registerStatusBar(server, overviews),
    catchUpOnSave(server),
    refreshOutline(server),
    registerCommands(server),
    registerRuleLinks(context),
    registerRuns(context, server),
    registerListen(context, server),
  );
  registerPreview(context, server);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
