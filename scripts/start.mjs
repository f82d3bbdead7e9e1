// Opens examples/ in VS Code with the extension loaded. With no editor, shows the example in the terminal instead.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

const root = resolve(import.meta.dirname, '..');
const example = 'examples/reply.chat.md';
const onWindows = process.platform === 'win32';

function findEditor() {
  // A Mac has the command on its PATH only after the user has asked for that.
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    '/Applications/Visual Studio Code.app/Contents/Resources/app/bin',
  ];
  return ['code', 'code-insiders', 'codium']
    .flatMap((name) => folders.map((folder) => join(folder, onWindows ? `${name}.cmd` : name)))
    .find(existsSync);
}

function openEditor(editor) {
  const words = [
    editor,
    '--new-window',
    `--extensionDevelopmentPath=${root}`,
    join(root, 'examples'),
    join(root, example),
  ];
  // Windows runs a .cmd file only through its shell.
  const { status } = onWindows
    ? spawnSync(words.map((word) => `"${word}"`).join(' '), { shell: true, stdio: 'inherit' })
    : spawnSync(editor, words.slice(1), { stdio: 'inherit' });
  return status === 0;
}

function printExample() {
  for (const command of ['check', 'split']) {
    console.log(`\n$ chatmd ${command} ${example}\n`);
    const { status } = spawnSync(process.execPath, ['dist/chatmd.js', command, example], {
      cwd: root,
      stdio: 'inherit',
    });
    // The example has findings on purpose, for which `check` exits with 1.
    if (status !== 0 && !(command === 'check' && status === 1)) process.exitCode = 1;
  }
}

const editor = findEditor();
if (!editor || !openEditor(editor)) {
  console.log(`VS Code ${editor ? 'did not start' : 'was not found'}, so here is the example in the terminal.`);
  printExample();
}
