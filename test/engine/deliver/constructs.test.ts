import { describe, expect, it } from 'vitest';
import { deliver } from '../../../server/src/engine';
import { undocumented } from '../../support/oracles';
import { textsOf } from '../../support/replies';
import { shownText } from '../../support/remark';

// In the tables below, ° is a no-break space and ↵ is a hard break.
const sent = (text, options?) => textsOf(text, options).join('¦').replaceAll('\u00a0', '°').replaceAll('  \n', '↵');

const CASES = {
  tables: [
    ['| Mill | Sails |\n|---|---|\n| Post | 4 |\n| | 5 |', 'Mill / Sails\n\n- **Post**: 4\n- Sails: 5'],
    ['| Bed | Crop |\n|-|-|\n| East | Leeks |\n| | Beans |', 'Bed / Crop\n\n- **East**: Leeks\n- Crop: Beans'],
    ['| 负责人 | 任务 |\n|-|-|\n| 运维 | 扩容 |\n| | 巡检 |', '负责人 / 任务\n\n- **运维**：扩容\n- 任务：巡检'],
    ['| Bed | News |\n|-|-|\n| East | Sown |\n| | It is up now. |', 'Bed / News\n\n- **East**: Sown↵  It is up now.'],
    [
      '| Bed | A | B |\n|-|-|-|\n| East | x | y |\n| | It is up now. | |',
      '- Bed: **East**↵  A: x↵  B: y\n- A: It is up now.',
    ],
    ['| 1 | | 3 |\n|-|-|-|\n| | 5 | 6 |', '1 □ 3↵□ 5 6'],
    ['| X | O |\n|-|-|\n| O | X |', 'X O↵O X'],
    ['| | 2023 |\n|-|-|\n| 1 | 5 |', '2023\n\n- **1**: 5'],
    [
      '<table><tr><th>Order</th><th>Item</th><th>Total</th></tr><tr><td rowspan=2>71</td><td>Pen</td><td rowspan=2>USD 90</td></tr><tr><td>Ink</td></tr></table>',
      '- Order: **71**↵  Item: Pen↵  Total: USD 90\n- Order: **71**↵  Item: Ink↵  Total: (see above)',
    ],
    [
      '<table><tr><th>商品</th><th>日期</th><th>运费</th></tr><tr><td>笔</td><td rowspan=2>3月5日</td><td rowspan=2>共12元</td></tr><tr><td>墨</td></tr></table>',
      '- 商品：**笔**↵  日期：3月5日↵  运费：共12元\n- 商品：**墨**↵  日期：（见上）↵  运费：（见上）',
    ],
    [
      '<table><tr><th>Shop</th><th>Sat</th><th>Sun</th></tr><tr><td>East</td><td colspan=2>9:00-18:00</td></tr></table>',
      '- Shop: **East**↵  Sat: 9:00-18:00↵  Sun: (same)',
    ],
    ['| A | B | C |\n|-|-|-|\n| x | 2 | 4 |\n| | Tax | 1 |', '- A: **x**↵  B: 2↵  C: 4\n- B: Tax↵  C: 1'],
    [
      '<table><tr><th colspan=2>Stock</th></tr><tr><th>Crop</th><th>Kg</th></tr><tr><td>Rye</td><td>5</td></tr></table>',
      'Stock\n\nCrop / Kg\n\n- **Rye**: 5',
    ],
    [
      '┌───────┬─────┐\n│ Item  │ Qty │\n├───────┼─────┤\n│ Pen   │ 10  │\n│ Ink   │ 20  │\n├───────┼─────┤\n│ Total │ 30  │\n└───────┴─────┘',
      'Item / Qty\n\n- **Pen**: 10\n- **Ink**: 20\n- **Total**: 30',
    ],
    [
      '| Mill | Sails | Built | Notes |\n|-|-|-|-|\n| Post | 4 | 1710 | |',
      'Mill / Sails / Built / Notes\n\n- Mill: **Post**↵  Sails: 4↵  Built: 1710',
    ],
    ['| A | B | C |\n|-|-|-|\n| x | 1920*1080 | 640*480 |', '- A: **x**↵  B: 1920\\*1080↵  C: 640\\*480'],
    ['| # | City | Low |\n|-|-|-|\n| 3 | Oslo | 2 |\n| 4 | Rome | 9 |', 'City / Low\n\n3. **Oslo**: 2\n4. **Rome**: 9'],
    [
      '| # | City | Low |\n|-|-|-|\n| 7 | Oslo | 2 |\n| 4 | Rome | |',
      '- #**7**↵  City: Oslo↵  Low: 2\n- #**4**↵  City: Rome',
    ],
    ['| 商品 | 数量 | 单价 |\n|-|-|-|\n| 水壶 | 1 | 42 |', '- 商品：**水壶**↵  数量：1↵  单价：42'],
    ['| A | B |\n|-|-|', 'A / B'],
    ['| # | B |\n|-|-|\n| **x** | `a\\|b`<br>c |', '\\# / B\n\n- **x**: a|b↵  c'],
    ['1. Sizes:\n   | A | B |\n   |-|-|\n   | x | y |\n2. Next', '1. Sizes:\n\n   A / B\n\n   - **x**: y\n2. Next'],
    ['> | A | B |\n> |-|-|\n> | x | y |', '> A / B\n>\n> - **x**: y'],
    ['| A | B |\n|-|-|\n| x | {{ a | upper }} |', 'A / B\n\n- **x**: {{ a | upper }}'],
    ['| A | B |\n|-|-|\n| x | y |\n\n- z', 'A / B\n\n- **x**: y\n\n°\n\n- z'],
  ],
  'box tables': [
    [
      'See:\n┌──┬──┐\n│ A │ B │\n├──┼──┤\n│ x │ 1 │\n│ y │ 2 │\n└──┴──┘\nDone',
      'See:\n\nA / B\n\n- **x**: 1\n- **y**: 2\n\nDone',
    ],
    [
      '┌─┬─┐\n│ A │ B │\n├─┼─┤\n│ x │ 一直 │\n│   │ 在转 │\n├─┼─┤\n│ __y__ │ long │\n│ │ words │\n└─┴─┘',
      'A / B\n\n- **x**: 一直在转\n- **\\_\\_y\\_\\_**: long words',
    ],
    ['╭────╮\n│ Hi │\n╰────╯', 'Hi'],
  ],
  code: [
    ['```py\n# a\nif b:\n\tc(*d,  e)\n\nf\n```', '> \\# a↵> if b:↵> °°°°c(*d,  e)\n>\n> f'],
    ['```yaml\n- a\n1. b\n```', '> &#45; a↵> 1&#46; b'],
    ['    a_b * c', '> a_b * c'],
    ['> ```\n> <b>\n>   x\n> ```', '> &lt;b>↵> °°x'],
    ['- a\n  ```\n  b\n  c\n  ```', '- a\n\n  > b↵  > c'],
    ['```npm install rye\n```', '> npm install rye'],
    ['```ls\n```', '> ls'],
    ['```js title="a.js" {1,3}\nb\n```', '> b'],
    ['a\n\n```\n```\n\nb', 'a\n\nb'],
  ],
  'inline code': [
    ['Use `my_list[0] * 2` here', 'Use “my_list[0] * 2” here'],
    ['Call `f(x)`, `in` or `,` on `row`s', 'Call f(x), “in” or “,” on “row”s'],
    ['访问`https://a.example/b`即可', '访问[https://a.example/b](https://a.example/b)即可'],
    ['`# a` and `**b**`', '“# a” and \\*\\*b\\*\\*'],
    ['**`*`** [`a]`](https://a.example)', '**\\*** [a\\]](https://a.example)'],
    ['Type `[MSG]` or `<nl>`', 'Type [MSG\\] or &lt;nl>'],
    ['`&amp;` and `C:\\` and `\\*`', '“&amp;amp;” and C:\\ and “\\\\*”'],
  ],
  'unfenced code': [
    [
      'Run:\n\n# fetch it\ngit clone a\ncd a\n\nmake -j4\n\nThen wait.',
      'Run:\n\n> \\# fetch it↵> git clone a↵> cd a\n>\n> make -j4\n\nThen wait.',
    ],
    ['POST /v1/a HTTP/1.1\nHost: a.example\n\n{"a": 1}', '> POST /v1/a HTTP/1.1↵> Host: a.example\n>\n> {"a": 1}'],
    ['Code:\n──────────\nx <- c(1)\n──────────\nDone', 'Code:\n\n> x &lt;- c(1)\n\nDone'],
    ['------\n-- a\n------\nlocal x = 1\n------', '> -- a↵> \\------↵> local x = 1'],
    ['<div>\n  <p>a</p>\n</div>\n\nText', '> &lt;div>↵> °°&lt;p>a&lt;/p>↵> &lt;/div>\n\nText'],
    ['# Install\nnpm install a', '# Install\n\nnpm install a'],
    [
      '──────────\nA section of plain words that goes on.\n──────────',
      '────────\n\nA section of plain words that goes on.\n\n────────',
    ],
    ['make sure it works\ngo home now', 'make sure it works↵go home now'],
    ['- run(1);\n- run(2);', '- run(1);\n- run(2);'],
  ],
  'bullets and trees': [
    ['Bring:\n• a\n  more\n\u2003◦ b\n   – c\n• d\nEnd', 'Bring:\n\n- a↵  more\n  - b\n    - c\n- d\n\nEnd'],
    ['1. Bring:\n   • a\n   • b', '1. Bring:\n   - a\n   - b'],
    ['.\n├── a/\n│   └── __init__.py\n│\n└── b', '.\n\n- a/\n  - \\_\\_init\\_\\_.py\n- b'],
  ],
  'breaks and spacing': [
    ['a\\\nb \nc   \nd', 'a↵b↵c ↵d'],
    ['> a\nb', '> a↵> b'],
    ['a\n\n---\n\n***\n\n___\n\nb', 'a\n\n────────\n\nb'],
    ['>a\n>b', '>a↵>b'],
    ['──────────\n5. Plan\n\n1. a', '────────\n\n5. Plan\n\n°\n\n1. a'],
    ['1. a\n\n<!-- c -->\n\n1. b', '1. a\n\n°\n\n1. b'],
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
    ['a[^1][MSG]b\n\n[^1]: One\n    two', 'a[1]¦b\n\n- [1] One↵  two'],
    ['[Note]: important\n[//]: # (hidden)', '\\[Note]: important'],
    ['Done!<https://a.example>', 'Done\\![https://a.example](https://a.example)'],
    ['See ![a chart](data:image/png;base64,AAAA) and ![](data:,a)', 'See a chart and (picture)'],
    ['<https://a.example>', '[https://a.example](https://a.example)'],
    ['~~a~~(b) 3~5~7', '[~a~\\](b) 3~5~7'],
  ],
  HTML: [
    ['a<br>````', 'a↵\\`\\`\\`\\`'],
    ['a<br>b<BR/>\nc <!-- d --> <font color="#f00">e</font>', 'a↵b↵c  <font color=#f00>e</font>'],
    ['<!-- a\n\nb -->\nc', 'c'],
    ['<rules>\n**a**\n- b\n</rules>', '&lt;rules>↵**a**↵-°b↵&lt;/rules>'],
    ['<div>\n2*3*4 and __init__', '&lt;div>↵2\\*3\\*4 and \\_\\_init\\_\\_'],
    ['List<String> and \\<b>', 'List&lt;String> and &lt;b>'],
    ['<font color=red onclick=a()>b', '<font color=red>b'],
    ['<font size=7>a</font> <font size=2 color=red>b</font>', 'a <font size=2 color=red>b</font>'],
    ['<font color=red>\na\n</font>', '<font color=red>a</font>'],
    ['`<font color=red>`\nis red', '&lt;font color=red>↵is red'],
    ['a https://a.example/b</i>', 'a [https://a.example/b](https://a.example/b)&lt;/i>'],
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
  expect(shownText(textsOf(`~~~\n${code}\n${code}\n~~~`)[0])).toBe(`${code}\n${code}`);
});

describe('a card', () => {
  it.each([
    ['a\nb  \nc', 'a<br>b<br>c'],
    ['|a|b|\n|:-|-|\n|`c\\|`|d|', '| a | b |\n| :- | - |\n| c\\| | d |'],
    ['a\n\n---\n\n    b', 'a\n\n***\n\n```\nb\n```'],
    ['-----\nx = f(1)\n\ny = 2\n-----', '```\nx = f(1)\n\ny = 2\n```'],
    ['```js\na', '```js\na\n```'],
    ['```{"a": 1,\n"b": 2}\n```', '```\n{"a": 1,\n"b": 2}\n```'],
    ['3. a\n4. b', '3.°a\n\n4.°b'],
    ['1. a\n   1. b\n2. c', '1. a\n\n   1.°b\n2. c'],
    ['Price *\ngood*', 'Price \\*<br>good\\*'],
    ['C:\\ \nnext', 'C:\\\\<br>next'],
    ['<font colorTokenV2=common_red1_color>a</font>', '<font colorTokenV2=common_red1_color>a</font>'],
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

it.each([
  ['<!-- chatmd-disable -->\nHello <!-- chatmd-enable --> there <!-- other -->', 'Hello  there <!-- other -->'],
  ['1. a\n\n<!-- chatmd-disable -->\n\n1. b', '1. a\n\n°\n\n1. b'],
])('not even the markdown target gets the ignore comments of %j', (source, expected) => {
  expect(sent(source, { target: 'markdown' })).toBe(expected);
});

it('tags are text in a log, and may span lines only in a template', () => {
  expect(sent('{{ `b` }}', { tags: 'off' })).toBe('{{ b }}');
  expect(sent('{% if a\n and b %}', { tags: 'multiline' })).toBe('{% if a\n and b %}');
  expect(sent('{% if a\n and b %}')).toBe('{% if a↵ and b %}');
});

it('records each change with its source range', () => {
  const source = '---\na: b\n---\n好。\n---\nSee `c`\nand ~~d~~[MSG]• e';
  const changes = deliver(source, { frontMatter: true }).changes.filter(({ kind }) => kind !== 'spacing');
  expect(changes.map(({ kind, start, end, text }) => [kind, source.slice(start, end), text])).toEqual([
    ['front-matter', '---\na: b\n---\n', ''],
    ['repair', '\n', '\n\n'],
    ['rule', '---', '────────'],
    ['inline-code', '`c`', 'c'],
    ['line-break', '\n', '  \n'],
    ['strikethrough', '~~d~~', '[~d~]'],
    ['bullet', '• ', '- '],
  ]);
});

it('gives each citation its own address, and its brackets', () => {
  expect(sent('In 30 days[1][2], see [3][2].\n\n[1]: https://a.example\n[2]: https://b.example')).toBe(
    'In 30 days[[1]](https://a.example)[[2]](https://b.example), see [3](https://b.example).',
  );
});

it('keeps a tie for the first place', () => {
  expect(textsOf('1. Rye\n1. Oat\n3. Flax', { target: 'telegram' })[0].match(/\d/g)).toEqual(['1', '1', '3']);
});

it('sends the manifests of an unfenced YAML file as one block of code', () => {
  const yaml = 'apiVersion: v1\nkind: Service\n---\napiVersion: apps/v1\nkind: Deployment';
  expect(textsOf(yaml, { target: 'telegram' })).toEqual([`<pre>${yaml}</pre>`]);
});
