// What the tests of the suite do to the editor.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as vscode from 'vscode';

export { eventually } from '../support/eventually.mjs';

export const PROSE = 'The deployment finished without errors and all services are healthy.';
export const GLUED = `${PROSE}\n---\nNext steps\n`;
export const UNGLUED = `${PROSE}\n\n---\nNext steps\n`;
export const TABLE = '| Grain | Price |\n| --- | --- |\n| Rye | 50 |\n';

export const run = vscode.commands.executeCommand;

export function write(name, text) {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
  mkdirSync(dirname(uri.fsPath), { recursive: true });
  writeFileSync(uri.fsPath, text);
  return uri;
}

export const open = (name, text) => vscode.window.showTextDocument(write(name, text));

export const diagnostics = (uri) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'chatmd');

export const rules = (uri) => diagnostics(uri).map(({ code }) => code?.value);

export function moveTo(editor, needle) {
  const position = editor.document.positionAt(editor.document.getText().indexOf(needle));
  editor.selection = new vscode.Selection(position, position);
  return position;
}

/** Sets workspace settings for the time of `body`. */
export async function withSettings(settings, body) {
  const update = (key, value) => vscode.workspace.getConfiguration().update(key, value, false);
  for (const [key, value] of Object.entries(settings)) await update(key, value);
  try {
    await body();
  } finally {
    for (const key of Object.keys(settings)) await update(key, undefined);
  }
}

export async function closeAll() {
  while (vscode.window.activeTextEditor) await run('workbench.action.revertAndCloseActiveEditor');
}
