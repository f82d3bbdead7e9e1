// Makes the .vsix. The manifest's "files" are those of the npm package, so the extension's own are gathered apart.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createVSIX } from '@vscode/vsce';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

export const EXTENSION_FILES = [
  'dist/extension.js',
  'dist/server.js',
  'dist/webview.js',
  'dist/webview.css',
  'dist/chatmd.completion.json',
  'dist/rules',
  'dist/THIRD-PARTY-NOTICES.txt',
  'syntaxes',
  'client/media',
  'docs',
  'package.nls.json',
  'package.nls.zh-cn.json',
  'README.zh-CN.md',
  'CHANGELOG.md',
  'LICENSE',
];
const NPM_KEYS = ['bin', 'types', 'exports', 'files', 'scripts', 'overrides', 'devDependencies'];

const read = (name) => readFileSync(join(ROOT, name), 'utf8');

/** The editor's page of an extension reaches only web addresses, and the repository has none. */
const withoutLocalAddresses = (markdown) =>
  markdown
    .replace(/^!\[[^\]]*\]\((?!https:)[^)]*\)(?:\r?\n)+/gm, '')
    .replace(/\[([^[\]]*)\]\((?!https?:|#)([^)#]*)[^)]*\)/g, '$1 (`$2`)');

/** Without `packagePath`, it is written at the top of the repository. */
export async function packageExtension(packagePath = ROOT) {
  const cwd = mkdtempSync(join(tmpdir(), 'chatmd-vsix-'));
  try {
    for (const name of EXTENSION_FILES) cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
    const manifest = Object.entries(JSON.parse(read('package.json'))).filter(([key]) => !NPM_KEYS.includes(key));
    writeFileSync(join(cwd, 'package.json'), JSON.stringify(Object.fromEntries(manifest), null, 2));
    writeFileSync(join(cwd, 'README.md'), withoutLocalAddresses(read('README.md')));
    // vsce warns of a folder that has no such file.
    writeFileSync(join(cwd, '.vscodeignore'), '');
    await createVSIX({
      cwd,
      packagePath,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await packageExtension();
