import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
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
  expect(wordsOf(stdout)).toMatch(/3 replies, 2 with problems.*broken-recorderror1glued-rulewarning2[^]*Last/);
  expect(stderr).toContain('a.jsonl:3');
  expect(status).toBe(2);
});

test.each([
  ['JSON that is no log', 'a.json', '{}', 'no replies were found'],
  ['text past a limit', 'a.md', `${'>'.repeat(500)} a`, '100 levels'],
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
