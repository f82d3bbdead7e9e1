import { expect, it } from 'vitest';
import { check } from '../../../server/src/engine';
import { applyEdits } from '../../../server/src/engine/text/edits';
import { textsOf } from '../../support/replies';

const NARROW = '| a | b |\n|---|---|\n| 1 | 2 |';
const WIDE = NARROW.replace('1', 'a cell that is too wide for a phone');
const BOX = '┌───┬───┐\n│ a │ b │\n├───┼───┤\n│ 1 │ 2 │\n└───┴───┘';

const notes = (text, target, options = {}) =>
  check(text, { kind: 'reply', target, ...options })
    .filter(({ rule }) => rule === 'unsupported-syntax')
    .map(({ message }) => message);

it.each([
  ['telegram', NARROW, 'Telegram does not support tables, so this is sent as aligned monospace text.'],
  ['slack', WIDE, 'Slack does not support tables, so this is sent as a list, one item per row.'],
  ['feishu', BOX, 'this kind of table, so this is sent as a Markdown table.'],
  ['slack', '# A', 'headings, so this is sent as a bold line.'],
  ['discord', '#### A', 'headings past level 3, so this is sent as a bold line.'],
  ['discord', 'A\n===', 'underlined headings, so this is sent as a "#" heading.'],
  ['dingtalk', '```\na\n```', 'code blocks, so this is sent as plain lines.'],
  ['wecom', '```\na\n```', 'WeCom does not support code blocks, so this is sent as quoted lines of inline code.'],
  ['slack', 'A\n\n    b = 1;', 'code written this way, so this is sent as a fenced block.'],
  ['wecom', 'a *b* c', 'italics, so this is sent as plain text.'],
  ['feishu', 'See [a](b.md)', 'links to such an address, so this is sent as plain text.'],
  ['feishu', '![a](https://a.example/b.png)', 'pictures from an address, so this is sent as a link to the picture.'],
  ['telegram', 'a <font color=red>b</font>', 'this colour, so this is sent as text without it.'],
  ['telegram', 'a <blink> b', 'this HTML, so this is sent as visible text.'],
  ['discord', 'a\n\n***\n\nb', 'rules, so this is sent as a short divider.'],
  ['whatsapp', '[a](https://a.example)', 'links with a label, so this is sent as the label and then the address.'],
  ['wecom-v2', WIDE.replace('2', '\\|'), 'with "|" in a cell, so this is sent as a list'],
  ['feishu', 'Hi <at id=all></at>', 'A reply notifies nobody, so Feishu is sent this as text.'],
])('tells %s of %j', (target, text, words) => {
  expect(notes(text, target)).toEqual([expect.stringContaining(words)]);
  expect(notes(text, target, { locale: 'zh-CN' })).toEqual([expect.stringMatching(/发送/)]);
});

it.each([
  ['feishu', NARROW],
  ['discord', '### A'],
  ['wecom-v2', 'a *b* c'],
  ['text', '**a**\n\n```\nb\n```'],
  ['telegram', '• a\n• b'],
  ['slack', '```\na\n```\n\n~~b~~ `c`'],
])('has nothing to tell %s of %j', (target, text) => expect(notes(text, target)).toEqual([]));

it.each([
  ['See[^a] and[^A].\n\n[^a]: A note.', 'See[a] and[A].\n\n- [a] A note.'],
  ['<details><summary>Why</summary>It hangs.</details>\n', '**Why**\n\nIt hangs.\n'],
  ['<ul><li>a<li><code>b</code></ul>\n', '- a\n- b\n'],
])('has quick fixes for %j that change nothing for the reader', (source, last) => {
  for (const ending of ['\n', '\r\n']) {
    const text = source.replaceAll('\n', ending);
    const fixed = check(text, { kind: 'reply' }).flatMap(({ fixes }) =>
      fixes.map(({ edits }) => applyEdits(text, edits)),
    );
    expect(fixed.at(-1)).toBe(last.replaceAll('\n', ending));
    for (const each of fixed) expect(textsOf(each)).toEqual(textsOf(text));
  }
});

it.each(['<details>\n<summary>Why</summary>\n\nIt hangs.</details>\n\nEnd', '1. a\n\n<ol><li>b</ol>\n\n1. c'])(
  'has no quick fix for %j, which would change what stands around it',
  (text) => {
    const fixes = check(text, { kind: 'reply' }).flatMap(({ fixes }) => fixes);
    expect([fixes, textsOf(text).filter((sent) => sent.includes('&lt;'))]).toEqual([[], []]);
  },
);
