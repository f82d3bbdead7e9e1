import { type ExtensionContext, Uri, workspace } from 'vscode';
import { SECTION } from '../../server/src/protocol';

interface Manifest {
  contributes: { configuration: { properties: object } };
}

/**
 * The settings that the user really set. VS Code fills in every default, and those would hide the defaults that
 * depend on the file or on another option.
 */
export function userSettings(context: ExtensionContext, scopeUri?: string): object {
  const configuration = workspace.getConfiguration(undefined, scopeUri ? Uri.parse(scopeUri) : null);
  const settings: Record<string, unknown> = {};
  for (const name of Object.keys((context.extension.packageJSON as Manifest).contributes.configuration.properties)) {
    const layers = configuration.inspect(name);
    const value = layers?.workspaceFolderValue ?? layers?.workspaceValue ?? layers?.globalValue ?? null;
    if (value === null || value === '') continue;
    const [key = '', innerKey] = name.slice(SECTION.length + 1).split('.');
    const merged = configuration.get(name);
    settings[key] = innerKey ? { ...(settings[key] as object | undefined), [innerKey]: merged } : merged;
  }
  return settings;
}
