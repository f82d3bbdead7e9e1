import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, openSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { applyPatch } from 'diff';
import { expect, test } from 'vitest';
import { folder } from '../inputs/folder';
import { assistant, GBK_SENTENCE, GLUED, jsonLines, MENDED, utf16 } from '../inputs/texts';
import { CHATMD, chatmd } from './run';

const read = (path) => readFileSync(path, 'utf8');
const LOG = jsonLines(assistant(GLUED));

test('in a folder, mends documents and replies but no prompt and no log', () => {
  const names = ['a.md', 'b.chat.md', 'c.prompt.md', 'd.j2'];
  const at = folder({ ...Object.fromEntries(names.map((name) => [name, GLUED])), 'e.jsonl': LOG });
  expect(chatmd(at, ['fix', '.'])).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('Left 2 prompts or templates'),
  });
  expect(names.map((name) => read(at(name)))).toEqual([MENDED, MENDED, GLUED, GLUED]);

  expect(chatmd(at, ['fix', 'c.prompt.md', 'e.jsonl']).stderr).toContain('never rewritten');
  expect([read(at('c.prompt.md')), read(at('e.jsonl'))]).toEqual([MENDED, LOG]);
});

test.each([
  ['a mark and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`), []],
  ['UTF-16BE', (text) => utf16(text).swap16(), []],
  ['GBK, when told', (text) => Buffer.concat([GBK_SENTENCE, Buffer.from(text)]), ['--encoding', 'gbk']],
])('writes back %s', (_, saved, flags) => {
  const at = folder({ 'a.md': saved(GLUED) });
  chatmd(at, ['fix', 'a.md', ...flags]);
  expect(readFileSync(at('a.md'))).toEqual(saved(MENDED));
  expect(chatmd(at, ['fix', '-', ...flags], { input: saved(GLUED) }).bytes).toEqual(saved(MENDED));
});

test.each(['main.go', 'Makefile', 'flow.yml', 'rows.csv', 'main.unheard'])('leaves %s as it is', (name) => {
  const at = folder({ [name]: GLUED });
  expect(chatmd(at, ['fix', name]).stderr).toContain(`${name}: `);
  chatmd(at, ['fix', '{*,}?']);
  expect(read(at(name))).toBe(GLUED);
});

test('mends a text file, and a file of an unknown name once its kind is given', () => {
  const at = folder({ 'a.txt': GLUED, 'b.unheard': GLUED });
  chatmd(at, ['fix', 'a.txt']);
  chatmd(at, ['fix', 'b.unheard', '--kind', 'document']);
  expect([read(at('a.txt')), read(at('b.unheard'))]).toEqual([MENDED, MENDED]);
});

test('Ctrl+C during a write leaves no temporary file, and stops before the next', () => {
  const interrupt = `const fs = require('fs'), { chmodSync } = fs;
    fs.chmodSync = (...all) => { process.kill(process.pid, 'SIGINT'); chmodSync(...all); };`;
  const at = folder({ 'interrupt.cjs': interrupt, 'docs/a.md': GLUED, 'docs/b.md': GLUED });
  const { signal } = spawnSync(process.execPath, ['-r', './interrupt.cjs', CHATMD, 'fix', 'docs'], { cwd: at() });
  expect(signal).toBe('SIGINT');
  expect(readdirSync(at('docs')).map((name) => read(at(`docs/${name}`)))).toEqual([MENDED, GLUED]);
});

test('never rewrites by guess', () => {
  const bytes = Buffer.concat([GBK_SENTENCE, Buffer.from(GLUED)]);
  const at = folder({ 'a.md': bytes });
  expect(chatmd(at, ['fix', 'a.md']).status).toBe(2);
  expect(readFileSync(at('a.md'))).toEqual(bytes);
});

test.each([MENDED, LOG, ''])('passes on standard input that needs no fix, or must get none (%#)', (input) => {
  expect(chatmd(folder(), ['fix', '-'], { input })).toMatchObject({ status: 0, stdout: input });
});

test('does not take redirected input for the current folder', () => {
  const at = folder({ 'a.md': GLUED });
  expect(chatmd(at, ['fix'], { stdio: [openSync(at('a.md'), 'r'), 'pipe', 'pipe'] }).status).toBe(2);
  expect(read(at('a.md'))).toBe(GLUED);
});

test('--diff prints a patch and writes nothing', () => {
  const at = folder({ 'a.md': GLUED });
  expect(applyPatch(GLUED, chatmd(at, ['fix', 'a.md', '--diff']).stdout)).toBe(MENDED);
  expect(read(at('a.md'))).toBe(GLUED);
});

test('keeps a link and the mode, and does not touch a sound file', () => {
  const at = folder({ 'real/a.md': GLUED, 'sound.md': MENDED });
  chmodSync(at('real/a.md'), 0o764);
  symlinkSync('real/a.md', at('link.md'));
  const { ino } = statSync(at('sound.md'));
  chatmd(at, ['fix', 'link.md', 'sound.md']);
  expect(lstatSync(at('link.md')).isSymbolicLink()).toBe(true);
  expect([read(at('real/a.md')), statSync(at('real/a.md')).mode & 0o777]).toEqual([MENDED, 0o764]);
  expect(statSync(at('sound.md')).ino).toBe(ino);
});

test('a write that fails leaves the original whole, and the next file is fixed', () => {
  const long = `${GLUED}\n${'More words.\n\n'.repeat(1000)}`;
  const at = folder({ 'a.md': long, 'b.md': GLUED });
  const withSmallFiles = ['-c', 'ulimit -f 2; exec "$@"', 'sh', process.execPath, CHATMD, 'fix', '.'];
  const { status, stderr } = spawnSync('sh', withSmallFiles, { cwd: at(), encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('a.md: not fixed') });
  expect(readdirSync(at()).map((name) => read(at(name)))).toEqual([long, MENDED]);
});

test('--also applies the fixes of more rules, and leaves the scripts of MDX alone', () => {
  const [bold, fixed] = ['**注意：**明天停电。', '**注意**：明天停电。'];
  const at = folder({ 'a.md': `${bold}\n\n#Title\n\n${GLUED}`, 'b.mdx': `<A b="${bold}" />\n\n${bold}` });
  expect(chatmd(at, ['fix', '.', '--also', 'unclosed-emphasis']).status).toBe(0);
  expect(read(at('a.md'))).toBe(`${fixed}\n\n#Title\n\n${MENDED}`);
  expect(read(at('b.mdx'))).toBe(`<A b="${bold}" />\n\n${fixed}`);
  expect(chatmd(at, ['fix', '.', '--also', 'bold'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not a rule'),
  });
});

test.each(['docs', 'docs/*.md'])('in %s, follows no link out of the folder', (path) => {
  const at = folder({ 'docs/a.md': GLUED, 'outside.md': GLUED });
  symlinkSync(at('outside.md'), at('docs/link.md'));
  expect(chatmd(at, ['fix', path]).stderr).toContain('docs/link.md: left as it is');
  expect([read(at('docs/a.md')), read(at('outside.md'))]).toEqual([MENDED, GLUED]);
});

test('--also rewrites the messages in a YAML file that is named, and no log', () => {
  const config = (bold, end) =>
    `\uFEFF# Ours\r\nreceivers:\r\n- name: a\r\n  telegram_configs:\r\n  - message: |\r\n      ${bold} is down\r\n  - message: "${bold}${end}now"\r\n`;
  const [before, after] = [config('**{{ .Status }}**', '<br>'), config('<b>{{ .Status }}</b>', '\\n')];
  const log = '- role: assistant\n  content: "**a**"\n';
  const at = folder({ 'a.yml': before, 'log.yml': log });
  const fixed = (...args) => {
    chatmd(at, ['fix', ...args]);
    return ['a.yml', 'log.yml'].map((name) => readFileSync(at(name), 'utf8'));
  };
  const also = ['--also', 'foreign-syntax,refused-message'];
  expect(fixed('a.yml')).toEqual([before, log]);
  expect(fixed('.', ...also)).toEqual([before, log]);
  expect(fixed('log.yml', '--sender', 'direct', '-t', 'slack', ...also)).toEqual([before, log]);
  expect(fixed('a.yml', ...also)).toEqual([after, log]);
});

test('--also says how many findings of its rules are left', () => {
  const at = folder({
    'a.json.j2': '{"chat_id":1,"parse_mode":"HTML","text":"**Up**<br>{{ n | int }}"}',
    'a.sample.json': '{"n":1}',
    'b.tmpl': '{{ .Status }}<br>a',
    'c.yml': 'receivers:\n  - name: r\n    telegram_configs:\n      - message: Alert {{ .Status }}<br>a\n',
  });
  const flags = ['-t', 'telegram', '--also', 'foreign-syntax,refused-message'];
  const { stderr } = chatmd(at, ['fix', 'a.json.j2', 'b.tmpl', 'c.yml', ...flags]);
  expect(stderr.match(/^\S+: \d+ \w+/gm)).toEqual(['a.json.j2: 2 findings', 'c.yml: 1 finding']);
});
