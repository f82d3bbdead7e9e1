// A finding links to its rule in docs/rules.md. Opened as a file, that page would show as source, from the top.
import { commands, type Diagnostic, type Disposable, type ExtensionContext, Uri } from 'vscode';

const SHOW_RULE = 'chatMarkdown.showRule';

export function registerRuleLinks(context: ExtensionContext): Disposable {
  const page = Uri.joinPath(context.extensionUri, 'docs', 'rules.md');
  return commands.registerCommand(SHOW_RULE, (rule: string) =>
    commands.executeCommand('markdown.showPreviewToSide', page.with({ fragment: rule })),
  );
}

export function linkToRenderedRule({ code }: Diagnostic): void {
  if (typeof code !== 'object') return;
  code.target = Uri.from({ scheme: 'command', path: SHOW_RULE, query: JSON.stringify([code.value]) });
}
