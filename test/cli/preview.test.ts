import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folder } from '../inputs/folder';
import { assistant, GLUED, jsonLines } from '../inputs/texts';
import { chatmd } from './run';

const wordsOf = (html) => html.slice(html.indexOf('<body')).replace(/<[^>]*>/g, '');

test('writes the same page to a file and to standard output', () => {
  const at = folder({ 'a.md': 'One\n[MSG]\nTwo' });
  expect(chatmd(at, ['preview', 'a.md', '-o', 'a.html'])).toMatchObject({ status: 0, stdout: '', stderr: '' });
  const html = readFileSync(at('a.html'), 'utf8');
  expect(wordsOf(html)).toMatch(/^a\.md2 messages · as sent to DingTalk.*Message 1 of 2[^]*Message 2 of 2/);
  expect(chatmd(at, ['preview', 'a.md']).stdout).toBe(html);
});

test('makes a page that runs nothing and loads nothing', () => {
  const input = '<script>alert(1)</script>\n\n![a](https://a.example/a.png) [b](javascript:alert(1)) \x1b]0;title\x07';
  const { stdout } = chatmd(folder({}), ['preview', '--stdin-filename', '<img src=x>.md'], { input });
  expect(stdout).toContain(`content="default-src 'none'; style-src 'unsafe-inline';`);
  expect(stdout).not.toMatch(/<(?:script|img|link)|href="javascript|url\(/);
  expect(stdout).not.toContain('\x1b');
  expect(wordsOf(stdout)).toContain('alert(1)');
});

test('quotes no reasoning or comment in its list of problems', () => {
  const at = folder({ 'a.jsonl': jsonLines(assistant(`<think>Cap 9.</think>${GLUED}<!-- cap 8 -->`)) });
  const { stdout } = chatmd(at, ['preview', 'a.jsonl']);
  expect(stdout).toContain('<samp><mark>…</mark>');
  expect(wordsOf(stdout)).not.toMatch(/cap \d/i);
});

test('fills a template, and says in the page which values are missing', () => {
  const at = folder({ 'a.md.j2': 'Hello {{ name }}{{ title }}' });
  const { stdout } = chatmd(at, ['preview', 'a.md.j2', '--data', '{"name": "Sam"}']);
  expect(wordsOf(stdout)).toMatch(/No sample value for: title[^]*Hello Sam/);
});

test('counts the findings of a log at the top, and goes on past a broken line', () => {
  const at = folder({
    'a.jsonl': jsonLines(assistant(GLUED), assistant(GLUED), '{"oops', assistant('Last')),
  });
  const { status, stdout, stderr } = chatmd(at, ['preview', 'a.jsonl']);
  expect(wordsOf(stdout)).toMatch(
    /3 replies, 1 broken record: 3 with problems.*With problems \(3\).*broken-record error · 1.*glued-rule warning · 2 in 2 replies[^]*Last/,
  );
  expect(stderr).toContain('a.jsonl:3');
  expect(status).toBe(2);
});

describe('the page of a run', () => {
  const records = [
    { id: 'fine', messages: [assistant('One\n[MSG]\nTwo')] },
    { id: '<b>"bad"', messages: [assistant(`😀 "Intro"\n\n${GLUED}`)] },
    { messages: [assistant('Fine'), assistant(GLUED)] },
  ];
  const pageOf = (...flags) =>
    chatmd(folder({ 'a.jsonl': jsonLines(...records) }), ['preview', 'a.jsonl', ...flags]).stdout;
  const all = (html, pattern) => Array.from(html.matchAll(pattern), ([, found]) => found);

  test('folds the sound replies, and links to the others by their own names', () => {
    const html = pageOf();
    expect(all(html, /<details class="entry[^>]*?( open)?>/g)).toEqual([undefined, ' open', undefined, ' open']);
    expect(all(html, /href="#(entry-\d)"/g)).toEqual(['entry-2', 'entry-4']);
    expect(html).toContain('data-entry="1"><bdi>Line 2 · &lt;b&gt;&quot;bad&quot;</bdi><code>glued-rule</code>');
    expect(wordsOf(html)).toContain('Line 1 · fine 2 messages · One');
  });

  test('has exactly one place for each link within it', () => {
    const html = pageOf();
    const ids = all(html, / id="([^"]+)"/g);
    const links = all(html, /href="#([^"]+)"/g);
    expect(links).toEqual(expect.arrayContaining(['top', 'problem-2', 'problem-3']));
    for (const link of links) expect(ids.filter((id) => id === link)).toEqual([link]);
  });

  test('marks the place of a problem, in its source and in its message', () => {
    const html = pageOf();
    expect(html).toMatch(/<samp>😀 &quot;Intro&quot;\n\n<mark>The night[^<]*\n---<\/mark>\nNext<\/samp>/);
    expect(all(html, /data-problem="warning"[^>]*><p>(\w+ \w+)/g)).toEqual(['The night', 'The night']);
  });

  test('charts the messages of each reply and their sizes', () => {
    const html = pageOf();
    expect(wordsOf(html)).toContain('Use a marker1 (25%)Cut by size0 (0%)');
    expect(all(html, /<li aria-label="([^"]*: [1-9])"/g)).toEqual(['1: 3', '2: 1', '10: 5']);
  });

  test('explains each rule, in either language', () => {
    expect(wordsOf(pageOf())).toContain('2 in 2 repliesA rule directly under a paragraph');
    expect(wordsOf(pageOf('--locale', 'zh-CN'))).toContain('涉及 2 条回复紧贴段落的分隔线');
  });
});

test.each([
  ['JSON that is no log', 'a.json', '{}', 'no replies were found'],
  [
    'a text that no message can hold',
    'a.md',
    '---\nchatmd:\n  chunking: { maxSize: 2, unit: utf8 }\n---\n磨[MSG]坊',
    'No text fits',
  ],
])('writes no page for %s', (_, name, text, reason) => {
  const at = folder({ [name]: text });
  expect(chatmd(at, ['preview', name, '-o', 'a.html'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
  expect(existsSync(at('a.html'))).toBe(false);
});

test.each([
  ['./a.md', 'would overwrite it'],
  ['missing/a.html', 'cannot write missing/a.html'],
])('refuses the output %s', (output, reason) => {
  const at = folder({ 'a.md': 'Text' });
  expect(chatmd(at, ['preview', 'a.md', '-o', output])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
  expect(readFileSync(at('a.md'), 'utf8')).toBe('Text');
});

test('sets other targets beside the chosen one, and marks a problem in its column alone', () => {
  const { stdout } = chatmd(folder({}), ['preview', '-t', 'slack', '--compare', 'feishu,slack'], { input: GLUED });
  const columns = stdout.split('<div class="column">').slice(1);
  expect(columns.map((column) => [/data-target="(\w+)"/.exec(column)[1], column.includes('data-problem')])).toEqual([
    ['slack', true],
    ['feishu', false],
  ]);
  const wrong = chatmd(folder({}), ['preview', '--compare', 'slak'], { input: 'a' });
  expect(wrong).toMatchObject({ status: 2, stderr: expect.stringContaining('"slak" is not a target') });
});

test('shows each logged request on the platform that it went to', () => {
  const at = folder({
    'a.jsonl': jsonLines({ msgtype: 'markdown', markdown: { content: 'One' } }, { content: 'Two', embeds: [] }),
  });
  expect(wordsOf(chatmd(at, ['preview', 'a.jsonl']).stdout)).toMatch(
    /as sent to WeCom, Discord[^]*went to WeCom[^]*4,096 bytes[^]*went to Discord[^]*2,000 characters/,
  );
});

test("folds a log's reply to its first words, without the target's markup", () => {
  const at = folder({ 'a.jsonl': jsonLines(assistant('**Rye** is up')) });
  expect(chatmd(at, ['preview', 'a.jsonl', '-t', 'telegram']).stdout).toContain('<small>Rye is up</small>');
});

test("lets a logged request's mentions notify only on its own platform", () => {
  const at = folder({ 'a.jsonl': jsonLines({ msgtype: 'markdown', markdown: { content: 'Hi <@12>' } }) });
  const columns = chatmd(at, ['preview', 'a.jsonl', '--compare', 'slack'])
    .stdout.split('<div class="column">')
    .slice(1);
  expect(columns.map((column) => [/data-target="(\w+)"/.exec(column)[1], column.includes('"mention"')])).toEqual([
    ['wecom', true],
    ['dingtalk', false],
    ['slack', false],
  ]);
});
