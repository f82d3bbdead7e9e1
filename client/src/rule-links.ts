// A finding links to its rule's page. Opened as a file, that page would show as source.
import { commands, type Diagnostic, type Disposable, type ExtensionContext, Uri } from 'vscode';

const SHOW_RULE = 'chatMarkdown.showRule';

export function registerRuleLinks(context: ExtensionContext): Disposable {
  return commands.registerCommand(SHOW_RULE, (rule: string) =>
    commands.executeCommand(
      'markdown.showPreviewToSide',
      Uri.joinPath(context.extensionUri, 'dist', 'rules', `${rule}.md`),
    ),
  );
}

export function linkToRenderedRule({ code }: Diagnostic): void {
  if (typeof code !== 'object') return;
  code.target = Uri.from({ scheme: 'command', path: SHOW_RULE, query: JSON.stringify([code.value]) });
}
