import { describe, expect, it } from 'vitest';
import { deliver, OptionsError } from '../../../server/src/engine';
import { textsOf } from '../../support/replies';

const cut = (text, maxSize, options = {}) => textsOf(text, { target: 'markdown', chunking: { maxSize }, ...options });

it.each([
  ['between blocks first', 'One two.\n\nThree. Four five.', 22, ['One two.', 'Three. Four five.']],
  ['after a sentence before a space', 'It rained. We stayed in all day', 24, ['It rained.', 'We stayed in all day']],
  ['after a Chinese sentence in bold', '**下雨了。我们没有出门**', 12, ['**下雨了。**', '**我们没有出门**']],
  ['at a Chinese comma', '因为下雨了，我们没有出门', 9, ['因为下雨了，', '我们没有出门']],
  ['between graphemes last', 'ab👩‍🌾cd', 6, ['ab', '👩‍🌾c', 'd']],
  ['not before what would open a list', 'costs five - not six', 10, ['costs', 'five - not', 'six']],
  ['not in a template tag', 'Dear {{ first name }} hello', 20, ['Dear', '{{ first name }}', 'hello']],
  ['not in a code span', 'Run `make all now` today', 16, ['Run', '`make all now`', 'today']],
  ['not after a heading', '# Mill\n\nIt turns. It grinds.', 22, ['# Mill\n\nIt turns.', 'It grinds.']],
  [
    'a list, rather than part it from its lead-in',
    'Bring:\n\n- rye\n- oat\n- flax',
    20,
    ['Bring:\n\n- rye\n- oat', '- flax'],
  ],
  ['after a lead-in, rather than in a table', 'Bring:\n\n|a|\n|-|\n|1|\n|2|', 20, ['Bring:', '|a|\n|-|\n|1|\n|2|']],
  ['not after a lead-in', 'Some words.\n\nBring:\n\n- a\n- b', 24, ['Some words.', 'Bring:\n\n- a\n- b']],
])('cuts %s', (_, text, maxSize, expected) => {
  expect(cut(text, maxSize)).toEqual(expected);
});

it.each([
  ['nested emphasis', '*one **two three** four*', 16, ['*one **two***', '***three** four*']],
  ['a font colour', '<font color=red>one two</font>', 27, ['<font color=red>one</font>', '<font color=red>two</font>']],
  ['a quote', '> One two.\n> Three four.', 14, ['> One two.', '> Three four.']],
  ['a fence in a quote', '> ~~~js\n> one\n> two\n> ~~~', 20, ['> ~~~js\n> one\n> ~~~', '> ~~~js\n> two\n> ~~~']],
  [
    'a fence in a list',
    '1. ```\n   one\n   two\n   ```\n2. c',
    24,
    ['1. ```\n   one\n   ```', '```\ntwo\n```\n\n2. c'],
  ],
  ['a fence with CRLF', '```\r\none\r\ntwo\r\n```', 14, ['```\none\n```', '```\ntwo\n```']],
  ['a long line of code', '```\none two\n```', 12, ['```\none\n```', '```\ntwo\n```']],
  ['a nested list', '- a\n    - one\n    - two\n      - x', 18, ['- a\n    - one', '- two\n  - x']],
  ['numbers that grow a digit', '9. nine nine\n1. b\n   c', 12, ['9. nine nine', '10. b\n    c']],
  ['a long table row', 'a|b\n-|-\nc|one two three    |', 23, ['a|b\n-|-\n| c | one two |', 'a|b\n-|-\n|  | three |']],
  ['an item whose text is below its number', '1. one two\n\n2.\n   three', 12, ['1. one two', '2.\n   three']],
  [
    'a list that ends inside another',
    '1. a\n   1. bb\n   2. cc\n2. d',
    16,
    ['1. a\n   1. bb', '2. cc\n\n\u00a0\n\n2. d'],
  ],
  ['a long heading', '## one two three', 11, ['## one two', '## three']],
])('lets each part of %s stand alone', (_, text, maxSize, expected) => {
  expect(cut(text, maxSize)).toEqual(expected);
});

it('avoids a scrap of a last message', () => {
  const sizes = cut('Eleven more.\n\n'.repeat(11), 140).map((text) => text.split('\n\n').length);
  expect(sizes).toEqual([7, 4]);
});

it('cuts a link longer than a message as text, and records that', () => {
  const link = `[menu](https://a.example/${'m'.repeat(30)})`;
  const { messages, changes } = deliver(`See ${link} now`, { target: 'markdown', chunking: { maxSize: 24 } });
  expect(
    messages
      .map(({ text }) => text)
      .join('')
      .replaceAll(' ', ''),
  ).toBe(`Seemenu${link.slice('[menu]'.length)}now`);
  expect(changes).toEqual([{ kind: 'forced-cut', start: 4, end: 4 + link.length, text: link }]);
});

it('refuses a limit too small for any progress', () => {
  expect(() => deliver('磨', { chunking: { maxSize: 2, unit: 'utf8' } })).toThrow(OptionsError);
  expect(() => deliver('a', { title: 't'.repeat(20_000) })).toThrow(/"title"/);
});

it('traces each cut to the source, through what was rewritten', () => {
  const source = '| A | B |\n|---|---|\n| one | 1 |\n| two | 2 |[MSG]```\nfirst line of it\nsecond line of it\n```';
  const { messages } = deliver(source, { chunking: { maxSize: 24 } });
  expect(messages.map(({ start, cause }) => [source.slice(start, start + 6), cause])).toEqual([
    ['| A | ', 'size'],
    ['| two ', 'marker'],
    ['```\nfi', 'size'],
    ['second', 'end'],
  ]);
});

it('names the columns in each part of a table that is sent as code, unless that would tear a row', () => {
  const table = '| Crop | Kg |\n|-|-|\n| Rye | 10 |\n| Oat | 20 |\n| Flax | 30 |\n| Hemp | 40 |';
  expect(cut(table, 44, { target: 'discord' })).toEqual([
    '```\nCrop  Kg\n----  --\nRye   10\nOat   20\n```',
    '```\nCrop  Kg\n----  --\nFlax  30\nHemp  40\n```',
  ]);
  expect(cut(table, 32, { target: 'discord' }).at(-1)).toBe('```\nFlax  30\nHemp  40\n```');
});

describe('the size that counts', () => {
  const bytes = (value) => Buffer.byteLength(value);

  it.each([
    ['dingtalk', 20_000, (payload) => bytes(JSON.stringify(payload))],
    ['dingtalk-openapi', 15_000, (payload) => bytes(payload.msgParam)],
    ['dingtalk-card', 3_000, (payload) => payload.content.length],
  ])('for %s is that of the payload, to the last unit', (target, limit, sizeOf) => {
    const opening = '"磨坊"\n\n';
    const room = limit - deliver(`${opening}a`, { target }).messages[0].size + 1;
    expect(deliver(opening + 'a'.repeat(room), { target }).messages.map(({ size }) => size)).toEqual([limit]);
    expect(deliver(opening + 'a'.repeat(room + 1), { target }).messages.length).toBeGreaterThan(1);
    for (const { size, payload } of deliver('"风车"在转。\n'.repeat(3000), { target }).messages) {
      expect(size).toBe(sizeOf(payload));
      expect(size).toBeLessThanOrEqual(limit);
    }
  });
});

it('spells out the address of a link that is too long, even if it ends in the label', () => {
  expect(cut('[a.pdf](https://a.example/long/a.pdf)', 24).join('')).toBe('a.pdf (https://a.example/long/a.pdf)');
});

it('starts no message with a tag, which would make an HTML block of it', () => {
  const text = `${'Rye and oats. '.repeat(4)}\n<span>\nThe **mill** turns all day.`;
  const texts = textsOf(text, { target: 'markdown', chunking: { maxSize: 60 } });
  expect(texts.at(-1)).toMatch(/^Rye.*\n<span>\nThe \*\*mill/);
});

it.each(['dingtalk', 'discord'])('cuts code for %s at the end of a line that fits a message', (target) => {
  const lines = [
    'a',
    'grind --fine rye oats barley spelt --into sacks',
    'sift --twice rye oats barley spelt --into bins',
  ];
  const texts = textsOf(`Run:\n\n\`\`\`\n${lines.join('\n')}\n\`\`\``, { target, chunking: { maxSize: 58 } });
  for (const line of lines) expect(texts.some((text) => text.includes(line))).toBe(true);
});
