import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { folder } from '../inputs/folder';
import { chatmd } from './run';

const FILES = {
  'a.chat.md.tmpl':
    '{{ define "title" }}T {{ .n }}{{ end }}\n\n{{ define "text" }}Item {{ shout .n }} {{ .n }}{{ index .l .n }}{{ end }}',
  'a.sample.json': { l: ['!'], $scenarios: { first: { n: 0 }, beyond: { n: 1 } } },
};

it('check covers every scenario, or the one that is named', () => {
  const at = folder(FILES);
  const { status, stdout, stderr } = chatmd(at, ['check', '--format', 'json']);
  expect([status, stderr]).toEqual([1, '']);
  expect(JSON.parse(stdout).files[0].findings).toMatchObject([
    { rule: 'template-error', severity: 'info', line: 3, message: expect.stringMatching(/^"shout" is not built in/) },
    {
      rule: 'template-error',
      severity: 'error',
      line: 3,
      message: expect.stringMatching(/^With the sample values "beyond": Position 1/),
    },
  ]);
  expect(chatmd(at, ['check', '--scenario', 'first']).status).toBe(0);
});

it('split renders the chosen block and scenario, and says what it could not', () => {
  const at = folder(FILES);
  const split = (...flags) => chatmd(at, ['split', 'a.chat.md.tmpl', ...flags]);
  expect(split()).toMatchObject({
    stdout: expect.stringContaining('Item {{ shout .n }} 0!'),
    stderr: expect.stringContaining('has them: shout (line 3).'),
  });
  expect(split('--scenario', 'first').stderr).toMatch(
    /shout \(line 3\)\.\n[^\n]*This is "text". --define also takes: title.\n$/,
  );
  expect(split('--define', 'title', '--scenario', 'beyond').stdout).toContain('\nT 1\n');
  expect(split('--scenario', 'beyond').stderr).toContain('Not rendered. Line 3: ');
  expect(split('--define', 'body')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--define cannot be "body". It has: text, title.'),
  });
});

it('split says where sample values go, only for a template that lacks them', () => {
  const at = folder({ 'a.md.j2': 'Dear {{ name }}', 'b.chat.md': 'Write `{{ name }}`.' });
  const said = (...args) => chatmd(at, ['split', ...args]).stderr;
  expect(said('a.md.j2')).toMatch(/^a.md.j2: Without sample values.* a.sample.json, or give --data/);
  expect([said('a.md.j2', '--data', '{"name": "A"}'), said('a.md.j2', '--from-model'), said('b.chat.md')]).toEqual([
    '',
    '',
    '',
  ]);
});

it.each([
  ['name=Ann', /name=Ann: no such file or directory. It takes a JSON file, or an object/],
  ['{name: 1}', /its JSON: invalid symbol at line 1. It takes .* double quotes/],
  ['list.json', /list.json: it must hold one JSON object, with a key for each value\n$/],
])('says what is wrong with --data %s', (data, why) => {
  const at = folder({ 'a.md.j2': 'Dear {{ name }}', 'list.json': '[]' });
  expect(chatmd(at, ['split', 'a.md.j2', '--data', data])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(why),
  });
});

it('fix converts a whole template for its sender', () => {
  const at = folder({ 'telegram.tmpl': '## {{ .CommonLabels.job }}\n**Host:** {{ .CommonLabels.host }}<br>\n' });
  expect(chatmd(at, ['check']).status).toBe(1);
  chatmd(at, ['fix', 'telegram.tmpl', '--also', 'refused-message,foreign-syntax,unescaped-value']);
  expect(readFileSync(at('telegram.tmpl'), 'utf8')).toBe(
    '<b>{{ .CommonLabels.job }}</b>\n<b>Host:</b> {{ .CommonLabels.host }}\n',
  );
});

it('check reads a template of "key: value" lines only when it is named', () => {
  const at = folder({ 'a.tmpl': 'host: {{ .a }}\nlevel: {{ .b }}\nsince: {{ .c }\n', 'a.sample.json': {} });
  expect([chatmd(at, ['check']).status, chatmd(at, ['check', 'a.tmpl']).status]).toEqual([0, 1]);
});
