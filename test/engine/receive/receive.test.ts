import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { deliver } from '../../../server/src/engine';
import { receiveRequest, receiveText } from '../../../server/src/engine/receive';
import { TARGET_IDS, TARGETS } from '../../../server/src/engine/targets';
import { check } from '../../support/arbitraries';
import { reply } from '../../support/replies';

const locale = 'en';
const marked = (text, ranges) => ranges.map(({ start, end }) => text.slice(start, end));

it.each(TARGET_IDS.filter((target) => TARGETS[target].payload))('%s takes all that deliver prints', (target) => {
  const expectTaken = (text) => {
    for (const { payload } of deliver(text, { target }).messages)
      expect(receiveRequest(payload, { locale, platform: target })).toMatchObject({ target, faults: [] });
  };
  check(fc.property(reply, expectTaken), 15);
  expectTaken(
    '# 库存 😀\n\n| a | b |\n|---|---|\n| "1" | <2> |\n\n- **a** ![b](https://a.example/b.png)\n\n'.repeat(120),
  );
});

describe('Telegram', () => {
  it.each([
    ['HTML', 'a<br>b <h3>c</h3> < 5', ['<br>', '<h3>', '</h3>', '<']],
    ['HTML', '<b><i>a</b></i> <u>b', ['</b>', '<u>']],
    ['HTML', '<span>a</span> <a href="https://a.example">b', ['<span>', '<a href="https://a.example">']],
    ['MarkdownV2', 'db-1.prod \\. `a.b` *c', ['-', '.', '*']],
    ['MarkdownV2', '![a](https://a.example/b.png)', ['![a](https://a.example/b.png)']],
    ['Markdown', 'node_exporter *a* [b', ['_', '[']],
    ['none', '<br> a_b.', []],
  ])('names each fault in %s: %j', (parseMode, text, expected) => {
    const { faults } = receiveText(text, { target: 'telegram', parseMode, locale });
    expect(marked(text, faults)).toEqual(expected);
    expect(faults.every(({ refused }) => refused)).toBe(true);
  });

  it('drops a link to a host without a dot, and takes the message', () => {
    const { faults, shown } = receiveText('<a href="http://alertmanager:9093">a</a>', { target: 'telegram', locale });
    expect([faults, shown]).toMatchObject([[{ refused: false, syntax: 'address' }], 'a']);
  });

  it('gives its cause in Chinese', () => {
    expect(receiveText('<br>', { target: 'telegram', locale: 'zh-CN' }).faults[0].message).toContain('没有 <br> 标签');
  });

  it.each(['HTML', 'MarkdownV2', 'Markdown'])(
    'reads any depth of %s, and names a bounded number of faults',
    (parseMode) => {
      for (const part of ['<b>a', '<', '*a_', '[', '.'])
        expect(receiveText(part.repeat(5000), { target: 'telegram', parseMode, locale }).faults.length).toBeLessThan(
          105,
        );
    },
  );
});

it.each([
  ['telegram', `<b>${'😀'.repeat(4096)}</b>`, []],
  ['telegram', '😀'.repeat(4097), [{ kind: 'size', refused: true, start: 8192 }]],
  ['telegram', '<b> </b>', [{ kind: 'empty', refused: true }]],
  ['telegram', '<b>a</b>'.repeat(101), [{ kind: 'size', refused: false }]],
  ['slack', 'a'.repeat(4001), [{ kind: 'size', refused: false, start: 4000 }]],
  ['wecom', '字'.repeat(1366), [{ kind: 'size', refused: true, start: 1365 }]],
  ['feishu', 'a ![b](img_v3_0abc) ![c](c.png) `![d](d.png)`', [{ syntax: 'picture', start: 20, end: 31 }]],
  ['feishu', '| a |\n|-|\n\n'.repeat(6), [{ kind: 'size', refused: true }]],
  ['telegram-rich', '- a\n'.repeat(250), [{ kind: 'size', refused: true }]],
  ['teams', 'a'.repeat(30_000), [{ kind: 'size', refused: true }]],
  ['whatsapp', ' ', [{ kind: 'empty', refused: true }]],
  ['text', 'a'.repeat(30_000), []],
])('%s judges text %#', (target, text, faults) => {
  expect(receiveText(text, { target, locale }).faults).toMatchObject(faults);
});

it.each([
  ['telegram', '<b>**a**</b> <code>**b**</code>', ['**a**', ' ']],
  ['slack', '> [a](b)\r\n> *c* `d`', ['[a](b)', '\n', 'c', ' ']],
  ['discord', '1. 1 <b>\n2. **c**', ['1 <b>', 'c']],
  ['dingtalk', '**a**`b`<font color=red>c</font><b>', ['a', '`b`', 'c', '<b>']],
])('%s shows parts of %j as they were typed', (target, text, expected) => {
  expect(marked(text, receiveText(text, { target, locale }).literal)).toEqual(expected);
});

it.each([
  [{ embeds: [{ description: 'a'.repeat(4097) }] }, 'discord', ['embeds', 0, 'description']],
  [{ embeds: Array(2).fill({ description: 'a'.repeat(3001) }) }, 'discord', ['embeds']],
  [
    { msg_type: 'interactive', card: { schema: '2.0', body: { elements: Array(201).fill({ tag: 'hr' }) } } },
    'feishu',
    ['card'],
  ],
  [{ blocks: [{ type: 'section', fields: Array(11).fill({ text: 'a' }) }] }, 'slack', ['blocks', 0, 'fields']],
  [{ blocks: [{ type: 'context', elements: Array(11).fill({ text: 'a' }) }] }, 'slack', ['blocks', 0, 'elements']],
  [{ blocks: Array(51).fill({ type: 'divider' }) }, 'slack', ['blocks']],
  [{ agentid: 1, msgtype: 'markdown', markdown: { content: 'a'.repeat(2049) } }, 'wecom', ['markdown', 'content']],
  [{ chat_id: 1, parse_mode: 'HTML', caption: 'a'.repeat(1025) }, 'telegram', ['caption']],
  [{ chat_id: 1, parse_mode: 'GFM', text: 'a' }, 'telegram', ['parse_mode']],
])('knows body %# by its shape, and refuses it', (body, target, path) => {
  expect(receiveRequest(body, { locale })).toMatchObject({ target, faults: [{ refused: true, path }] });
});

it('judges the first 3,000 lines of Markdown that hold text', () => {
  const text = '![a](a.png)\n\n'.repeat(3001);
  const { faults } = receiveText(text, { target: 'feishu', locale });
  const { literal } = receiveText(text, { target: 'wecom', locale });
  expect([faults.filter(({ syntax }) => syntax).length, literal.length]).toEqual([3000, 3000]);
});

it('measures the text of an embed without the space around it', () => {
  expect(receiveRequest({ embeds: [{ title: ` ${'a'.repeat(256)}\n` }] }, { locale }).faults).toEqual([]);
});

it.each([
  { text: 'a' },
  { channel: 'web', text: 'a' },
  { type: 'message', channel: 'C1', user: 'U1', text: 'a' },
  { chat_id: 1, role: 'user', text: 'a' },
  { blocks: [{ type: 'paragraph', text: 'a' }] },
  { attachments: [{ name: 'a.png' }], text: 'a' },
])('takes %j for no request', (body) => expect(receiveRequest(body, { locale })).toBeUndefined());
