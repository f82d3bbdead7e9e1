import { expect, test } from 'vitest';
import { folder } from '../inputs/folder';
import { assistant, GBK_SENTENCE, GLUED, jsonLines, MENDED, PROSE, utf16 } from '../inputs/texts';
import { chatmd, report } from './run';

const paths = (at, ...args) => report(at, args).map(({ path }) => path);

test('exits with 1 for a warning, unless that many are allowed', () => {
  const at = folder({ 'bad.md': GLUED, 'good.md': MENDED });
  expect(chatmd(at, ['check', 'good.md'])).toMatchObject({ status: 0, stdout: '', stderr: 'No findings in 1 file.\n' });
  expect(chatmd(at, ['check'])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^bad.md:1:1 warning glued-rule/),
  });
  expect(chatmd(at, ['check', '--max-warnings', '1']).status).toBe(0);
  expect(chatmd(at, ['check', '--max-warnings', '1', '--rule', 'glued-rule=error']).status).toBe(1);
  expect(chatmd(at, ['check', '--rule', 'glued-rule=info']).status).toBe(0);
});

test.each([
  [['check', '--format', 'xml'], 'pretty, json'],
  [['check', '--max-size', '0'], 'chunking.maxSize'],
  [['check', '--rule', 'no-such=off'], 'no-such'],
  [['check', '--encoding', 'klingon'], 'such as gbk'],
  [['check', '--data', 'gone.json'], 'gone.json: no such file'],
  [['check', '--config', 'gone.json'], 'gone.json'],
  [['check', '*.txt'], 'no file matches'],
  [['chekc'], 'Did you mean check'],
  [[], 'Usage'],
])('%j is wrong use', (args, message) => {
  expect(chatmd(folder({ 'a.md': 'A' }), args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('help has examples', () => {
  expect(chatmd(folder(), ['check', '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Examples:'),
  });
});

test('takes files, folders and globs, each file once', () => {
  const at = folder({
    '.gitignore': 'out',
    '[id].md': '',
    'docs/a.MD': '',
    'docs/deep/b.j2': '',
    'docs/log.jsonl': jsonLines(assistant('Hi')),
    'docs/nginx.conf.j2': GLUED,
    'docs/notes.txt': '',
    'docs/package.json': {},
    'out/c.md': '',
  });
  expect(paths(at)).toEqual(['[id].md', 'docs/a.MD', 'docs/deep/b.j2', 'docs/log.jsonl']);
  expect(paths(at, '**/*.md', 'docs/a.MD', '[id].md', 'out/c.md')).toEqual(['[id].md', 'docs/a.MD', 'out/c.md']);
  expect(paths(at, 'docs/*', 'docs/*.txt')).toEqual(['docs/a.MD', 'docs/log.jsonl', 'docs/notes.txt']);
});

test.each([
  ['a.json', '{"id":"1","result":{"said":"Hello there"}}', 'longest text in its first record is at result.said.'],
  ['a.json', '{\n  "a": 1\n  "b": 2\n}', 'not valid JSON: comma expected at line 3'],
  ['a.jsonl', '{"role":"assistant","content":"cut', 'not valid JSON'],
  ['a.jsonl', '', 'no record'],
  ['a.csv', 'who,said\na,b', 'Give --field one of "who", "said"'],
  ['a.tsv', 'answer\n', 'no reply could be read in the column "answer"'],
  ['a.xlsx', 'PK', 'as CSV'],
  ['a.yml', 'a: b', 'several lines of prose'],
  ['a.yml', 'a: b: c', 'not valid YAML'],
  ['a.go', GLUED, 'source code'],
  ['deploy', `#!/bin/sh\n${GLUED}`, 'source code'],
  ['nginx.conf.j2', GLUED, 'does not seem to make Markdown'],
])('%s with nothing to read is an error only when it is named (%#)', (name, content, cause) => {
  const at = folder({ [name]: content });
  expect(chatmd(at, ['check', name])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(chatmd(at, ['check', name, '--ignore-unknown', '--rule', 'broken-record=off']).status).toBe(0);
});

test('a table and YAML are read when they are named, by a file or a glob', () => {
  const at = folder({ 'a.csv': `answer\n"${GLUED}"\n`, 'b.yml': `text: ${JSON.stringify(GLUED)}\n` });
  expect(paths(at)).toEqual([]);
  expect(report(at, ['a.csv', '*.yml', '--kind', 'document'])).toMatchObject([
    { findings: [{ rule: 'glued-rule', record: 2, line: 2, column: 2 }] },
    { findings: [{ rule: 'glued-rule', record: 1, line: 1, column: 8 }] },
  ]);
});

test('"field" in the configuration finds a log of any name', () => {
  const at = folder({ '.chatmd.json': { field: 'said' }, 'a.log': jsonLines({ said: GLUED }) });
  expect(report(at, ['a.log', '--kind', 'document'])).toMatchObject([
    { findings: [{ rule: 'glued-rule', record: 1 }] },
  ]);
});

test('a fault of the input is told in Chinese too', () => {
  const { stderr } = chatmd(folder({ 'a.md': GBK_SENTENCE }), ['check', 'a.md', 'gone.md', '--locale', 'zh-CN']);
  expect(stderr).toMatch(/a.md: 文本不是有效的 UTF-8[^]*gone.md: 没有这个文件/);
});

test('a file that cannot be read does not stop the rest', () => {
  const at = folder({
    'a.md': GBK_SENTENCE,
    'b/.chatmd.json': '{\n "target": 1 }',
    'b/b.md': '',
    'b/c.md': '',
    'z.md': GLUED,
  });
  const { status, stdout, stderr } = chatmd(at, ['check', 'gone.md', '.']);
  expect(status).toBe(2);
  expect(stdout).toContain('z.md:1:1');
  expect(stderr.split('\n').slice(0, 4)).toEqual([
    'chatmd: gone.md: no such file or directory',
    expect.stringMatching(/^chatmd: a.md: .*--encoding/),
    expect.stringMatching(/^chatmd: b\/.chatmd.json:2:2: "target" takes/),
    expect.stringMatching(/^1 warning in 1 file/),
  ]);
});

test.each([GLUED, `\uFEFF${GLUED}`, GLUED.replaceAll('\n', '\r\n'), GLUED.replaceAll('\n', '\r'), utf16(GLUED)])(
  'positions do not depend on how a text was saved (%#)',
  (input) => {
    const findings = [{ rule: 'glued-rule', line: 1, column: 1, endLine: 2, endColumn: 4 }];
    expect(report(folder(), ['-'], { input })).toMatchObject([{ path: '<stdin>', findings }]);
  },
);

test('a finding in a log stands inside the string, whatever the log is called', () => {
  const line = JSON.stringify(assistant(`"Hi"\n\n${GLUED}`));
  const input = jsonLines(assistant('Hi'), line);
  const at = folder({ 'a.jsonl': input, 'a.log': utf16(input) });
  const files = report(at, ['a.jsonl', 'a.log', '-'], { input });
  const expected = { record: 2, line: 2, endLine: 2, column: line.indexOf(PROSE) + 1 };
  expect(files.map(({ findings }) => findings.find(({ rule }) => rule === 'glued-rule'))).toMatchObject([
    expected,
    expected,
    expected,
  ]);
});

test('a field that no record has is an error, and no clean result', () => {
  const at = folder({ 'a.jsonl': jsonLines({ answer: 'Hi' }) });
  expect(chatmd(at, ['check', 'a.jsonl', '--field', 'anser'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--field anser'),
  });
});

test('a template is checked with its sample values too', () => {
  const at = folder({ 'a.j2': '{{ note }}\n---\n{{ who }}\n', 'values.json': { note: PROSE } });
  expect(chatmd(at, ['check', 'a.j2']).status).toBe(0);
  expect(chatmd(at, ['check', 'a.j2', '--data', 'values.json'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('a.j2:1:1 warning glued-rule With the sample values'),
    stderr: expect.stringContaining('No sample value for: who.'),
  });
});

test('a log far larger than the heap is read to its end', () => {
  const filler = jsonLines({ role: 'user', content: '字'.repeat(300) }).repeat(100_000);
  const at = folder({ 'a.jsonl': filler + jsonLines(assistant(GLUED)) });
  const [{ findings }] = report(at, ['a.jsonl'], { env: { NODE_OPTIONS: '--max-old-space-size=32' } });
  expect(findings[0]).toMatchObject({ rule: 'glued-rule', line: 100_001 });
});

test('says why no file was checked', () => {
  expect(chatmd(folder({ 'a.csv': 'answer\nOne.', 'b.json': '{}' }), ['check'])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^No file was checked: .*CSV.*Name a file/),
  });
});

test.each([
  ['dingtalk', '钉钉无法'],
  ['feishu', '飞书不支持'],
  ['wecom-v2', '企业微信 v2 无法'],
  ['slack', 'Slack 不支持'],
])('in Chinese, calls %s by its own name', (target, start) => {
  const args = ['check', '-', '--from-model', '--verbose', '--locale', 'zh-CN', '--target', target];
  expect(chatmd(folder(), args, { input: '![a](a.png)' }).stdout).toContain(start);
});

test('holds a reply to a budget of messages', () => {
  const check = (most) => chatmd(folder({ 'a.chat.md': 'One[MSG]Two[MSG]Three' }), ['check', '--max-messages', most]);
  expect(check('2')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/:1:17 warning too-many-messages .*allows 2/),
  });
  expect(check('3').status).toBe(0);
});

test('says what fix can do unasked, and what on request', () => {
  const { stderr } = chatmd(folder({ 'a.md': `${GLUED}\n**注意：**明天停电。` }), ['check']);
  expect(stderr).toContain('"chatmd fix" can fix 1. "chatmd fix --also unclosed-emphasis" applies');
});
