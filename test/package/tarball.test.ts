// Packs the built project, installs the tarball far from the checkout, and uses it as a stranger would.
import { execFileSync, execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { GLUED, MENDED } from '../inputs/texts';

const scratch = mkdtempSync(join(tmpdir(), 'chatmd-tarball-'));
const cwd = join(scratch, 'consumer');
const installed = join(cwd, 'node_modules/chat-markdown');
const env = { ...process.env, NODE_OPTIONS: '' };
const node = (...args) => execFileSync(process.execPath, args, { cwd, env, encoding: 'utf8' });
let packed;

beforeAll(() => {
  // From a copy without "prepare", which would rebuild dist/ under the other tests.
  const copy = join(scratch, 'copy');
  cpSync('.', copy, {
    recursive: true,
    filter: (path) => !/^(?:node_modules|\.git|\.cache|\.vscode-test)$/.test(basename(path)),
  });
  execSync('npm pkg delete scripts.prepare', { cwd: copy });
  [packed] = JSON.parse(execSync('npm pack --json', { cwd: copy, encoding: 'utf8' }));
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{}');
  execSync(`npm install --offline --no-audit --no-fund ../copy/${packed.filename}`, { cwd });
});

afterAll(() => rmSync(scratch, { recursive: true }));

test('holds no source, test, editor bundle or picture, and installs no other package', () => {
  const files = packed.files.map(({ path }) => path);
  expect(files).toEqual(
    expect.arrayContaining(['LICENSE', 'docs/rules.md', 'dist/chatmd.schema.json', 'dist/THIRD-PARTY-NOTICES.txt']),
  );
  expect(
    files.filter((path) => /^(?:test|server|client|scripts|dist\/rules)\/|extension|webview|\.(?:map|png)$/.test(path)),
  ).toEqual([]);
  expect(readdirSync(join(cwd, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['chat-markdown']);
});

test.each([
  ['module', 'import * as library from "chat-markdown"'],
  ['commonjs', 'const library = require("chat-markdown")'],
])('the library loads as %s', (type, load) => {
  const script = `${load}; console.log(JSON.stringify([Object.keys(library).sort(), library.fix(${JSON.stringify(GLUED)})]))`;
  expect(JSON.parse(node(`--input-type=${type}`, '--eval', script))).toEqual([
    [
      'InputLimitError',
      'OptionsError',
      'check',
      'chunkingPrompt',
      'createStream',
      'deliver',
      'fix',
      'quotedQuestion',
      'splitPayloads',
    ],
    MENDED,
  ]);
});

test.each([
  ['module', 'import { send } from "chat-markdown/send"'],
  ['commonjs', 'const { send } = require("chat-markdown/send")'],
])('the sender loads as %s', (type, load) => {
  expect(node(`--input-type=${type}`, '--eval', `${load}; console.log(typeof send)`).trim()).toBe('function');
});

test("the library loads nothing else, so nothing of the editor's", () => {
  const script = 'require("chat-markdown"); console.log(Object.keys(require.cache).length)';
  expect(node('--eval', script).trim()).toBe('1');
  expect(readFileSync(join(installed, 'dist/library.js'), 'utf8')).not.toMatch(/\brequire\(|node_modules\/vscode/);
});

test('the types need no other package, and catch a wrong option', () => {
  const source = `
    import { check, createStream, deliver, type Finding, type Options } from 'chat-markdown';
    const options: Options = { target: 'dingtalk-card', chunking: { markers: ['@@'] }, rules: { 'glued-rule': 'off' } };
    export const findings: Finding[] = check('a', options);
    export const title: string | undefined = deliver('a').messages[0]?.title;
    export const sent: string[] = deliver('a').messages.map(({ payload }) => payload.markdown.text);
    export const cards: string[] = deliver('a', { target: 'dingtalk-card' }).messages.map(({ payload }) => payload.content);
    export const modes: 'HTML'[] = createStream({ target: 'telegram' }).end().map(({ payload }) => payload.parse_mode);
    // @ts-expect-error
    deliver('a', options).messages.map(({ payload }) => payload.markdown);
    // @ts-expect-error
    check('a', { target: 'fax' });
    // @ts-expect-error
    check('a', { botConfig: 'bot.json5' });`;
  const files = ['use.mts', 'use.cts'];
  for (const file of files) writeFileSync(join(cwd, file), source);
  const compilerOptions = { strict: true, module: 'node16', lib: ['es2020'], types: [], noEmit: true };
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  expect(node(resolve('node_modules/typescript/bin/tsc'))).toBe('');
});

test('the command runs', () => {
  expect(execSync('npx --no -- chatmd fix -', { cwd, input: GLUED, encoding: 'utf8' })).toBe(MENDED);
});

test('the command starts the language server', async () => {
  const server = spawn(process.execPath, [join(installed, 'dist/chatmd.js'), 'lsp', '--stdio']);
  const request = JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'initialize',
    params: { processId: null, capabilities: {} },
  });
  server.stdin.write(`Content-Length: ${request.length}\r\n\r\n${request}`);
  let answer = '';
  server.stdout.on('data', (chunk) => {
    answer += chunk;
    if (answer.endsWith('}')) server.stdin.end();
  });
  await once(server, 'close');
  expect(answer).toContain('"hoverProvider"');
});
