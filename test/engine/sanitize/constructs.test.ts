import { describe, expect, it } from 'vitest';
import { deliver } from '../../../server/src/engine';
import { textsOf, undocumented } from '../../support/promises';
import { shownText } from '../../support/remark';

// In the tables below, ° is a no-break space and ↵ is a hard break.
const sent = (text, options?) => textsOf(text, options).join('¦').replaceAll('\u00a0', '°').replaceAll('  \n', '↵');

const CASES = {
  tables: [
    ['| Mill | Sails |\n|---|---|\n| Post | 4 |\n| | 5 |', 'Mill / Sails:\n\n- **Post**: 4\n- **Post**: 5'],
    [
      '| Mill | Sails | Built | Notes |\n|-|-|-|-|\n| Post | 4 | 1710 | |',
      'Mill / Notes:\n\n- **Post**↵  Sails: 4↵  Built: 1710',
    ],
    ['| A | B |\n|-|-|', 'A / B'],
    ['| # | B |\n|-|-|\n| **x** | `a\\|b`<br>c |', '\\# / B:\n\n- **x**: a|b↵  c'],
    ['1. Sizes:\n   | A | B |\n   |-|-|\n   | x | y |\n2. Next', '1. Sizes:\n\n   A / B:\n\n   - **x**: y\n2. Next'],
    ['> | A | B |\n> |-|-|\n> | x | y |', '> A / B:\n>\n> - **x**: y'],
    ['| A | B |\n|-|-|\n| x | {{ a | upper }} |', 'A / B:\n\n- **x**: {{ a | upper }}'],
    ['| A | B |\n|-|-|\n| x | y |\n\n- z', 'A / B:\n\n- **x**: y\n- z'],
  ],
  'box tables': [
    [
      'See:\n┌──┬──┐\n│ A │ B │\n├──┼──┤\n│ x │ 1 │\n│ y │ 2 │\n└──┴──┘\nDone',
      'See:\n\nA / B:\n\n- **x**: 1\n- **y**: 2\n\nDone',
    ],
    [
      '┌─┬─┐\n│ A │ B │\n├─┼─┤\n│ x │ 一直 │\n│   │ 在转 │\n├─┼─┤\n│ __y__ │ long │\n│ │ words │\n└─┴─┘',
      'A / B:\n\n- **x**: 一直在转\n- **\\_\\_y\\_\\_**: long words',
    ],
    ['╭────╮\n│ Hi │\n╰────╯', 'Hi'],
  ],
  code: [
    ['```py\n# a\nif b:\n\tc(*d,  *e)\n\nf\n```', '°# a↵°if b:↵°°°°°c(*d,°°*e)↵°↵°f'],
    ['    a_b * c', '°a_b * c'],
    ['> ```\n> <b>\n>   x\n> ```', '> °\\<b>↵> °°°x'],
    ['- a\n  ```\n  b\n  c\n  ```', '- a\n\n  °b↵  °c'],
    ['a\n\n```\n```\n\nb', 'a\n\nb'],
  ],
  'inline code': [
    ['Use `my_list[0] * 2` here', 'Use my_list[0] * 2 here'],
    ['`# a` and `**b**`', '\\# a and \\*\\*b\\*\\*'],
    ['**`*`** [`a]`](https://a.example)', '**\\*** [a\\]](https://a.example)'],
    ['Type `[MSG]` or `<nl>`', 'Type [MSG\\] or \\<nl\\>'],
    ['`&amp;` and `C:\\` and `\\*`', '\\&amp; and C:\\ and \\\\*'],
  ],
  'unfenced code': [
    [
      'Run:\n\n# fetch it\ngit clone a\ncd a\n\nmake -j4\n\nThen wait.',
      'Run:\n\n°# fetch it↵°git clone a↵°cd a↵°↵°make -j4\n\nThen wait.',
    ],
    ['POST /v1/a HTTP/1.1\nHost: a.example\n\n{"a": 1}', '°POST /v1/a HTTP/1.1↵°Host: a.example↵°↵°{"a": 1}'],
    ['Code:\n──────────\nx <- c(1)\n──────────\nDone', 'Code:\n\n────────\n\n°x <- c(1)\n\n────────\n\nDone'],
    ['------\n-- a\n------\nlocal x = 1\n------', '────────\n\n°-- a↵°------↵°local x = 1\n\n────────'],
    ['<div>\n  <p>a</p>\n</div>\n\nText', '°\\<div>↵°°°\\<p>a\\</p>↵°\\</div>\n\nText'],
    ['# Install\nnpm install a', '# Install\n\nnpm install a'],
    [
      '──────────\nA section of plain words that goes on.\n──────────',
      '────────\n\nA section of plain words that goes on.\n\n────────',
    ],
    ['make sure it works\ngo home now', 'make sure it works↵go home now'],
    ['make install\ngo test', '°make install↵°go test'],
    ['- run(1);\n- run(2);', '- run(1);\n- run(2);'],
  ],
  'bullets and trees': [
    ['Bring:\n• a\n  more\n\u2003◦ b\n   – c\n• d\nEnd', 'Bring:\n\n- a↵  more\n  - b\n    - c\n- d\n\nEnd'],
    ['1. Bring:\n   • a\n   • b', '1. Bring:\n\n   - a\n   - b'],
    ['.\n├── a/\n│   └── __init__.py\n│\n└── b', '.\n\n- a/\n  - \\_\\_init\\_\\_.py\n- b'],
  ],
  'breaks and spacing': [
    ['a\\\nb \nc   \nd', 'a↵b↵c ↵d'],
    ['> a\nb', '> a↵b'],
    ['# A\nb\n\n\n\n- c\n\n- d\n  - e\n> f', '# A\n\nb\n\n- c\n- d\n  - e\n\n> f'],
    ['\uFEFFa\r\nb\r\n\r\n- c\r\n', 'a↵b\n\n- c'],
    ['a\n{% endif %}\n---', 'a↵{% endif %}\n\n────────'],
    ['Two\nlines\n===', '# Two lines'],
  ],
  'links and notes': [
    [
      '[a][b] ![c][] [b]\n\n[b]: <https://a.example/x y> "T"\n[c]: @id',
      '[a](https://a.example/x%20y "T") ![c](@id) [b](https://a.example/x%20y "T")',
    ],
    ['[a][b]\n\n[b]: {{ url }}', '[a]({{ url }})'],
    ['a[^1][MSG]b\n\n[^1]: One\n    two', 'a[1]¦b\n\n- [1] One↵    two'],
    ['[Note]: important\n[//]: # (hidden)', '\\[Note]: important'],
    ['<https://a.example>', '[https://a.example](https://a.example)'],
    ['~~a~~(b) 3~5~7', '[~a~\\](b) 3~5~7'],
  ],
  HTML: [
    ['a<br>b<BR/>\nc <!-- d --> <font color="#f00">e</font>', 'a↵b↵c  <font color="#f00">e</font>'],
    ['<!-- a\n\nb -->\nc', 'c'],
    ['<rules>\n**a**\n- b\n</rules>', '\\<rules>↵**a**\n\n- b↵\\</rules>'],
    ['<font color=red onclick=a()>b', '\\<font color=red onclick=a()>b'],
    [
      '<font size=7>a</font> <font size=2 color=red>b</font>',
      '\\<font size=7>a\\</font> <font size=2 color=red>b</font>',
    ],
    ['<font color=red>\na\n</font>', '<font color=red>a↵</font>'],
    ['a https://a.example/b</i>', 'a https\\://a.example/b\\</i>'],
  ],
};

describe.each(Object.entries(CASES))('%s', (_, cases) => {
  it.each(cases)('%j', (source, expected) => {
    expect(sent(source)).toBe(expected);
    for (const text of textsOf(source)) {
      expect(undocumented(text)).toEqual([]);
      expect(textsOf(text)).toEqual([text]);
    }
  });
});

it.each([
  'a*b*c',
  '[a](b) ![c](d) `e` ``f``',
  '\\* &amp; <a href="https://a.example/_b_">c</a>',
  '~~a~~ www.a.example/*b* a_b_@c.example',
  'a\\',
])('code shows as it was written: %s', (code) => {
  expect(shownText(textsOf(`~~~\n${code}\n${code}\n~~~`)[0])).toBe(` ${code}\n ${code}`);
});

describe('a card', () => {
  it.each([
    ['a\nb  \nc', 'a<br>b<br>c'],
    ['|a|b|\n|:-|-|\n|`c\\|`|d|', '| a | b |\n| :- | - |\n| c\\| | d |'],
    ['a\n\n---\n\n    b', 'a\n\n***\n\n```\nb\n```'],
    ['-----\nx = f(1)\n\ny = 2\n-----', '```\nx = f(1)\n\ny = 2\n```'],
    ['```js\na', '```js\na\n```'],
  ])('gets %j', (source, expected) => expect(sent(source, { target: 'dingtalk-card' })).toBe(expected));
});

it('keep sends its syntax unchanged', () => {
  const text = '|a|\n|-|\n\n---\n\n```\nb\n```\n\n`c`';
  expect(textsOf(text, { keep: ['table', 'rule', 'code'] })).toEqual([text]);
});

it('the markdown target gets every byte', () => {
  const text = '• a\r\nb\n\n\n\n|c|\n|-|\n<!-- d -->\n⏺ Read(e)\n  ⎿  f';
  expect(textsOf(text, { target: 'markdown' })).toEqual([text]);
});

it('tags are text in a log, and may span lines only in a template', () => {
  expect(sent('{{ `a` }}', { tags: 'off' })).toBe('{{ a }}');
  expect(sent('{% if a\n and b %}', { tags: 'multiline' })).toBe('{% if a\n and b %}');
  expect(sent('{% if a\n and b %}')).toBe('{% if a↵ and b %}');
});

it('records each change with its source range', () => {
  const source = '---\na: b\n---\n好。\n---\nSee `c`\nand ~~d~~[MSG]• e';
  const changes = deliver(source, { frontMatter: true }).changes.filter(({ kind }) => kind !== 'spacing');
  expect(changes.map(({ kind, start, end, text }) => [kind, source.slice(start, end), text])).toEqual([
    ['front-matter', '---\na: b\n---\n', ''],
    ['repair', '', '\n'],
    ['rule', '---', '────────'],
    ['inline-code', '`c`', 'c'],
    ['line-break', '\n', '  \n'],
    ['strikethrough', '~~d~~', '[~d~]'],
    ['bullet', '• e', '- e'],
  ]);
});
