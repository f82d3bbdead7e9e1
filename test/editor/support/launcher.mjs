#!/usr/bin/env node
// Stands in for VS Code's executable: takes the arguments of @vscode/test-electron and runs the suite in code-server.
import { format, parseArgs } from 'node:util';
import { openBrowser } from './browser.mjs';
import { startCodeServer } from './code-server.mjs';

const TIME_LIMIT = 600_000;
const WORKBENCH_CHATTER = /connection token|Creating a socket|builtin extensions|grace-time|service worker/i;

const { values, positionals } = parseArgs({ strict: false });
const { extensionDevelopmentPath, extensionTestsPath } = values;

function fail(reason) {
  console.error(reason);
  process.exit(1);
}
setTimeout(() => fail(`The suite did not end within ${TIME_LIMIT / 1000} s.`), TIME_LIMIT);
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => fail(`Stopped by ${signal}.`));

const server = await startCodeServer();
const { page, close } = await openBrowser();
page.on('crash', () => fail('The browser crashed.'));
await page.exposeFunction('codeAutomationLog', (_level, parts) => {
  if (!WORKBENCH_CHATTER.test(parts[0])) console.log(format(...parts));
});
await page.exposeFunction('codeAutomationExit', (code) => void close().finally(() => process.exit(code)));
await page.goto(server.address(positionals[0], { extensionDevelopmentPath, extensionTestsPath }));
