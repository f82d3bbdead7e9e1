// Runs the tests that need a real editor, on what is built in dist/.
//
//   node test/editor/run.mjs [FILE|FOLDER...] [--grep TEXT] [--theme NAME] [--screenshots FOLDER]
//
// suite/*.test.* run inside the extension host; ui/*.mjs drive the packaged .vsix with Playwright.
// CODE_SERVER and CHROMIUM name those programs. With CODE_SERVER set, nothing is downloaded.
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import Mocha from 'mocha';
import { globSync } from 'tinyglobby';
import { runSuite } from './support/suite.mjs';
import { THEMES } from './support/workbench.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { grep: { type: 'string' }, theme: { type: 'string', default: 'light' }, screenshots: { type: 'string' } },
});

function chosen(pattern) {
  const files = globSync(pattern, { cwd: import.meta.dirname }).map((file) => join(import.meta.dirname, file));
  if (files.length === 0 && positionals.length === 0) throw new Error(`No test matches ${pattern}.`);
  return files
    .filter((file) => positionals.length === 0 || positionals.some((path) => file.startsWith(resolve(path))))
    .sort();
}

async function runUi(files) {
  const mocha = new Mocha({ timeout: 180_000, slow: 20_000, grep: values.grep, failZero: true, forbidPending: true });
  for (const file of files) mocha.addFile(file);
  await mocha.loadFilesAsync();
  const failures = await new Promise((done) => mocha.run(done));
  if (failures > 0) throw new Error('The tests of the packaged extension failed.');
}

// Exiting, unlike dying of a signal, stops the editors and removes their folders.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

try {
  if (!(values.theme in THEMES)) throw new Error(`--theme takes one of ${Object.keys(THEMES).join(', ')}.`);
  process.env.CHATMD_THEME = values.theme;
  if (values.screenshots) process.env.CHATMD_SCREENSHOTS = resolve(values.screenshots);

  const [suite, ui] = [chosen('suite/**/*.test.*'), chosen('ui/*.mjs')];
  if (suite.length + ui.length === 0) throw new Error(`No editor test is in ${positionals.join(', ')}.`);
  if (suite.length > 0) await runSuite(suite, values.grep);
  if (ui.length > 0) await runUi(ui);
  process.exit(0);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
