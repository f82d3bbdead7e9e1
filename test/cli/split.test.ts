import { expect, test } from 'vitest';
import { deliver } from '../../server/src/engine';
import { folder } from '../inputs/folder';
import { assistant, jsonLines } from '../inputs/texts';
import { chatmd } from './run';

const replies = (at, args, input?) =>
  JSON.parse(chatmd(at, ['split', '--format', 'json', ...args], { input }).stdout).replies;
const texts = (...parameters) => replies(...parameters).map(({ messages }) => messages.map(({ text }) => text));

test('gives what the library does', () => {
  const text = '| a | b |\n|---|---|\n| 1 | 2 |\n\n[MSG]\n\nBye';
  expect(replies(folder({ 'a.md': text }), ['a.md'])).toEqual([{ record: 1, ...deliver(text) }]);
});

test('obeys the configuration, front matter and flags', () => {
  const at = folder({ '.chatmd.json': { chunking: { markers: ['@@'] } } });
  expect(texts(at, ['-'], 'a @@ b ## c')).toEqual([['a', 'b ## c']]);
  expect(texts(at, [], '---\nchatmd: { chunking: { markers: ["##"] } }\n---\na @@ b ## c')).toEqual([['a @@ b', 'c']]);
  expect(texts(at, ['--marker', '@@', '--marker', '##'], 'a @@ b ## c')).toEqual([['a', 'b', 'c']]);
});

test('shows each message under its number, size and cause, with control characters made visible', () => {
  const { stdout } = chatmd(folder(), ['split', '--target', 'markdown', '--max-size', '50'], {
    input: 'One\x07[MSG]Two',
  });
  expect(stdout).toBe(
    '── message 1 of 2 · 4 of 50 characters · ends at a marker\nOne␇\n\n── message 2 of 2 · 3 of 50 characters\nTwo\n\n',
  );
});

test('gives an entry for each reply of a log, and goes on past a broken line', () => {
  const at = folder({
    'a.jsonl': jsonLines(assistant('a[MSG]b'), '{oops', { messages: [assistant('c'), assistant('d')] }),
  });
  expect(replies(at, ['a.jsonl']).map(({ record, messages }) => [record, messages.length])).toEqual([
    [1, 2],
    [3, 1],
    [3, 1],
  ]);
  expect(chatmd(at, ['split', 'a.jsonl'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a.jsonl:2: Record 2'),
  });
});

test('points to --field for a log of another shape', () => {
  const at = folder({ 'a.json': { result: { answer: 'Hi' } } });
  expect(chatmd(at, ['split', 'a.json'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--field') });
  expect(texts(at, ['a.json', '--field', 'result.answer'])).toEqual([['Hi']]);
});

test('splits a template as it is rendered', () => {
  const at = folder({ 'a.j2': '{% for a in list %}{{ a }}[MSG]{% endfor %}' });
  expect(texts(at, ['a.j2', '--data', '{"list": ["x", "y"]}'])).toEqual([['x', 'y']]);
});

test('refuses a text that no message can hold, and prints no part of it', () => {
  const result = chatmd(folder(), ['split', '--format', 'json'], {
    input: '---\nchatmd:\n  chunking: { maxSize: 2, unit: utf8 }\n---\n磨[MSG]坊',
  });
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('No text fits') });
});

test.each([
  ['a leading block', '---\ntitle: Plan\n---\n\nOne.[MSG]Two.'],
  ['options of its own', '---\nchatmd:\n  chunking: { enabled: false }\n---\n\nOne.[MSG]Two.'],
  ['the shape of a log', jsonLines(assistant('Hi'))],
])('--from-model takes a reply with %s as the library does', (_, input) => {
  const { stdout } = chatmd(folder(), ['split', '--from-model', '--format', 'json'], { input });
  expect(JSON.parse(stdout).replies).toEqual([{ record: 1, ...deliver(input) }]);
});

test('takes mentions, a footer and the envelope from flags, over the configuration', () => {
  const at = folder({ '.chatmd.json': { mentions: { users: ['u0'], mobiles: ['138'] }, envelope: { ascii: true } } });
  const text = '字'.repeat(4000);
  const flags = ['--mention', 'u1', '--mention', 'u2', '--mention-all', '--footer', 'ops', '--reserve', '9000'];
  const mentions = { users: ['u1', 'u2'], mobiles: ['138'], all: true };
  const expected = deliver(text, { mentions, footer: 'ops', envelope: { ascii: true, reserve: 9000 } });
  expect(expected.messages).toHaveLength(3);
  expect(replies(at, flags, text)).toEqual([{ record: 1, ...expected }]);
  expect(texts(folder(), ['--ascii'], text)[0]).toHaveLength(2);
});

test('refuses a mention that the target cannot send', () => {
  expect(chatmd(folder(), ['split', '-t', 'slack', '--mention-mobile', '138'], { input: 'Hi' })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('"mentions.mobiles" cannot be sent to Slack'),
  });
});

test("never gives a JSON body's source as its message", () => {
  const body = '{"msg_type":"interactive","card":{"elements":[{"tag":"markdown","content":{{ text | tojson }}}]}}';
  const at = folder({
    'a.json.j2': body,
    'a.yml': `template.a: |\n  slack:\n    attachments: '[{"text": "{{ .a }}"}]'\n`,
  });
  for (const args of [['a.json.j2'], ['a.json.j2', '--sender', 'chatmd'], ['a.yml']]) {
    const { stdout, stderr, status } = chatmd(at, ['split', ...args]);
    expect([stdout, status]).toEqual(['', 2]);
    expect(stderr).toContain('needs sample values');
  }
  expect(texts(at, ['a.json.j2', '--data', '{"text":"Hi"}'])).toEqual([['Hi']]);
});
