// Runs Mocha files inside VS Code's extension host, through @vscode/test-electron.
import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';
import { findCodeServer, ROOT } from './programs.mjs';
import { scratchFolder } from './scratch.mjs';

const FIXTURES = join(ROOT, 'test/editor/suite/fixtures');

export async function runSuite(sources, grep) {
  const workspace = scratchFolder();
  if (existsSync(FIXTURES)) cpSync(FIXTURES, workspace, { recursive: true });
  const resultFile = join(scratchFolder(), 'result.json');
  await runTests({
    vscodeExecutablePath: await editorExecutable(),
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: join(import.meta.dirname, 'suite-entry.cjs'),
    launchArgs: [workspace],
    extensionTestsEnv: { CHATMD_SUITE: JSON.stringify({ files: await toCommonJs(sources), grep, resultFile }) },
  });
  // When the extension host dies in the middle of a test, the workbench still reports success.
  if (!existsSync(resultFile)) throw new Error('The extension host ended before the suite did.');
  const { passes, failures, pending } = JSON.parse(readFileSync(resultFile, 'utf8'));
  if (passes === 0 || failures + pending > 0) {
    throw new Error(`The suite had ${passes} passes, ${failures} failures and ${pending} skipped tests.`);
  }
}

async function editorExecutable() {
  if (!process.env.CODE_SERVER) {
    try {
      return await downloadAndUnzipVSCode();
    } catch (error) {
      console.log(`Desktop VS Code could not be downloaded (${error.message}), so code-server is used.`);
    }
  }
  findCodeServer();
  return join(import.meta.dirname, 'launcher.mjs');
}

/** The files go under the extension's folder, since `require('vscode')` answers by the caller's path. */
async function toCommonJs(entryPoints) {
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  const outdir = scratchFolder(join(ROOT, '.cache'));
  await build({ entryPoints, outdir, bundle: true, platform: 'node', packages: 'external', sourcemap: 'inline' });
  return globSync('**/*.js', { cwd: outdir, absolute: true }).sort();
}
