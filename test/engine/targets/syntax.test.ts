import { describe, expect, it } from 'vitest';
import { textsOf } from '../../support/replies';

// In the tables below, ° is a no-break space, ¦ a zero-width space, ⁞ a word joiner and ↵ a hard break.
const sent = (text, target) =>
  textsOf(text, { target })
    .join('\n=====\n')
    .replaceAll('\u00a0', '°')
    .replaceAll('\u200b', '¦')
    .replaceAll('\u2060', '⁞')
    .replaceAll('  \n', '↵');

const STYLES = '**Rye**, *oat*, ~~bran~~, `a<b` & [menu](https://a.example/m?a=1&b=2)';
const NESTED = '3. Rinse\n   - twice\n4. Boil';
const NARROW = '| 面包 | Min |\n|-|-:|\n| Rye | 5 |';
const PICTURE = '![map](https://a.example/p.png)';

const CASES = {
  'dingtalk-card': [[NESTED.replace('-', '1.'), '3.°Rinse\n\n°°°°1.°twice\n\n4.°Boil']],
  feishu: [
    ['**{{ a }}**\n[b]({{ url }})', '**{{ a }}**<br>[b]({{ url }})'],
    [STYLES, STYLES],
    ['a\nb', 'a<br>b'],
    ['![map](img_v3_0a_1b)', '![map](img_v3_0a_1b)'],
    ['https://a.example/b https://a.example/c_d', 'https://a.example/b [https://a.example/c_d](https://a.example/c_d)'],
    ['- a\n  - b', '- a\n    - b'],
    ['\\*a\\* <b>', '&#42;a&#42; &#60;b>'],
    [PICTURE, '[map](https://a.example/p.png)'],
    ['[notes](notes.md)', 'notes (notes.md)'],
    ['<font color="gray">a</font> <font color="#123">b</font>', "<font color='grey'>a</font> b"],
    ['a|b\n-|-\nc|d', '| a | b |\n| - | - |\n| c | d |'],
  ],
  wecom: [
    [STYLES, '**Rye**, oat, [~bran~], `a<b` & [menu](https://a.example/m?a=1&b=2)'],
    ['1. a\n1. b', '1. a\n2. b'],
    ['2\\*3 and 4\\*5', '`2*3` and `4*5`'],
    ['Edit __init__.py for List<T>, or a_b.', 'Edit `__init__.py` for `List<T>`, or a_b.'],
    ['\\# a', '¦# a'],
    ['```js\nif (a)\n  b();\n```', '> `if (a)`↵> °°`b();`'],
    [NARROW, '面包 / Min\n\n- **Rye**：5'],
    ['<font color="red">a</font>', '<font color="warning">a</font>'],
  ],
  'wecom-v2': [
    ['*oat* ~~bran~~', '*oat* [~bran~]'],
    [PICTURE, PICTURE],
    ['| a |\n| - |\n| b \\| c |', 'a\n\n- **b | c**'],
    ['<font color="red">a</font>', 'a'],
    ['<font color="red">a\n\nb</font>', 'a\n\nb'],
  ],
  telegram: [
    [
      STYLES,
      '<b>Rye</b>, <i>oat</i>, <s>bran</s>, <code>a&lt;b</code> &amp; <a href="https://a.example/m?a=1&amp;b=2">menu</a>',
    ],
    ['## Plan\n\nSow', '<b>Plan</b>\nSow'],
    [NESTED, '3. Rinse\n    ◦ twice\n4. Boil'],
    ['> a\n> > b', '<blockquote>a\n\nb</blockquote>'],
    ['```go\n\tb()\n```', '<pre><code class="language-go">    b()</code></pre>'],
    [NARROW, '<pre>面包  Min\n----  ---\nRye     5</pre>'],
    ['| A | B |\n|-|-|\n| x | ~~5~~ |', 'A / B\n\n• <b>x</b>: <s>5</s>'],
    [`| A | B |\n|-|-|\n| x | ${'y'.repeat(30)} |`, `A / B\n\n• <b>x</b>: ${'y'.repeat(30)}`],
    ['**a `b`**', '<b>a</b> <code>b</code>'],
    ['[a](http://localhost)', 'a (http://localhost)'],
    ['@miller, a@mill.example', '<code>@miller</code>, a@mill.example'],
    [
      'See NOTES.md, bin/a.sh, docs.rs/b and a.com',
      'See <code>NOTES.md</code>, <code>bin/a.sh</code>, docs.rs/b and a.com',
    ],
    ['[NOTES.md](https://a.example)', '<a href="https://a.example">NOTES.md</a>'],
    ['Rye.||Oat.\nBran.||Flax.', 'Rye.||Oat.\nBran.||Flax.'],
    ['||a `b` @miller||', '<tg-spoiler>a b @¦miller</tg-spoiler>'],
    ['**a <tg-spoiler>b** c</tg-spoiler>', '<b>a</b> <tg-spoiler><b>b</b> c</tg-spoiler>'],
    ['@mil**ler**', '<code>@mil</code><b>ler</b>'],
    ['https://a.example/@miller', '<a href="https://a.example/@miller">https://a.example/@miller</a>'],
  ],
  slack: [
    [STYLES, '*Rye*, _oat_, ~bran~, `a&lt;b` &amp; <https://a.example/m?a=1&amp;b=2|menu>'],
    [NESTED, '3. Rinse\n    ◦ twice\n4. Boil'],
    ['这是**重要**的', '这是 *重要* 的'],
    ['un**RYE**d, **a**: `b`:', 'un¦*RYE*¦d, *a*: `b`¦:'],
    ['**a\nb**', '*a*\n*b*'],
    ['snake_case, a_b and \\*c\\*', 'snake_case, a_b and `*c*`'],
    ['Edit __init__.py, then (\\_a\\_).', 'Edit `__init__.py`, then (`_a_`).'],
    ['_private and ~5 or ~6', '_private and ~5 or ~6'],
    ['\\*重要\\*', '¦*¦重要¦*¦'],
    ['[a\nb](https://a.example)', '<https://a.example|a b>'],
    [
      'Clone git@a.example:org/b.git, or ask sam@a.example',
      'Clone `git@a.example:org/b.git`, or ask <mailto:sam@a.example|sam@a.example>',
    ],
    ['<#C012|mill> at <!date^1700000000^{date}|14 Nov>', '<#C012|mill> at <!date^1700000000^{date}|14 Nov>'],
    ['<!date^1700000000^{time}|noon> in **full**', '<!date^1700000000^{time}|noon> in *full*'],
    ['*snake_case*', 'snake_case'],
    ['~~30~50~~', '~30∼50~'],
    ['a \\` b', 'a ⁞`⁞ b'],
    ['\\> a', '¦&gt; a'],
    ['```js\na < b\n```', '```\na &lt; b\n```'],
    [NARROW, '```\n面包  Min\n----  ---\nRye     5\n```'],
  ],
  'slack-markdown': [
    [STYLES, STYLES],
    [`#### Plan\n\n- [x] a\n  b\n\n${NARROW}`, '#### Plan\n\n- [x] a↵  b\n\n| 面包 | Min |\n| - | -: |\n| Rye | 5 |'],
    [PICTURE, '[map](https://a.example/p.png)'],
    ['<@U123> in <#C012>', '&lt;@U123> in <#C012>'],
    ['`<!DOCTYPE html>`', '`<!DOCTYPE html>`'],
  ],
  'telegram-rich': [
    [STYLES, STYLES],
    ['From $5 to $7, `$a`', 'From \\$5 to \\$7, `$a`'],
    ['| Low | High |\n| - | - |\n| $5 | $7 |', '| Low | High |\n| - | - |\n| \\$5 | \\$7 |'],
    ['a ==b== c || d', 'a \\=\\=b\\=\\= c \\|\\| d'],
    ['It was ||the miller||.', 'It was <tg-spoiler>the miller</tg-spoiler>.'],
    ['See www.a.example', 'See [www.a.example](http://www.a.example)'],
    ['[Sam](tg://user?id=1)', 'Sam (tg://user?id=1)'],
    [`${'> '.repeat(9)}1. a`, `${'> '.repeat(5)}1. a`],
  ],
  teams: [
    [STYLES, '**Rye**, *oat*, [~bran~], a&lt;b & [menu](https://a.example/m?a=1&b=2)'],
    ['## Plan\n\n**a\nb**\n2. c', '**Plan**\n\n**a**\n\n**b**\n\n2.°c'],
    ['> a\n> b', '│ a\n\n│ b'],
    ['```\nif a:\n  b\n```', 'if a:\n\n°°b'],
    [NESTED, NESTED],
  ],
  whatsapp: [
    [STYLES, '*Rye*, _oat_, ~bran~, `a<b` & menu (https://a.example/m?a=1&b=2)'],
    ['## Plan\n\n> a', '*Plan*\n> a'],
    ['*a* https://a.example/_b_/c', '_a_ https://a.example/_b_/c'],
    ['<https://a.example>', 'https://a.example'],
    [NARROW, '```\n面包  Min\n----  ---\nRye     5\n```'],
  ],
  text: [
    [STYLES, 'Rye, oat, [~bran~], a<b & menu (https://a.example/m?a=1&b=2)'],
    ['## Plan\n\n\\*a\\* &amp; b', 'Plan\n*a* & b'],
    ['```py\nif a:\n\n    b\n```', 'if a:\n\n    b'],
    [NARROW, '面包 / Min\n\n• Rye：5'],
    [PICTURE, 'map (https://a.example/p.png)'],
  ],
  discord: [
    [STYLES, STYLES],
    ['__a b__ \\|\\|b\\|\\| c_d', '**a b** \\|\\|b\\|\\| c\\_d'],
    ['### a\n\n#### b\n\n- # c', '### a\n\n**b**\n\n- **c**'],
    ['**a `**b`**', '**a \\*\\*b**'],
    ['*[a](https://a.example/*/b)*', '[a](https://a.example/*/b)'],
    ['\\-# a', '\\-# a'],
    ['1. a\n\n5) b', '1. a\n\n5\\. b'],
    ['````md\n```js\n```\n````', '```md\n`¦`¦`js\n`¦`¦`\n```'],
    ['https://a.example/a_b and (https://a.example/c)', 'https://a.example/a_b and (<https://a.example/c>)'],
    ['<https://a.example> [b](<https://b.example>)', '<https://a.example> [b](<https://b.example>)'],
    ['<:rye_bread:12> <a:spin:34> <t:1700000000:R> <#56>', '<:rye_bread:12> <a:spin:34> <t:1700000000:R> <#56>'],
    ['Answer: || 42 ||\n||B||', 'Answer:  ||42||\n||B||'],
    ['It was ||the **miller**||.', 'It was ||the **miller**||.'],
    ['a || b || c, d = ||x||', 'a \\|\\| b \\|\\| c, d = \\|\\|x\\|\\|'],
    ['[[1]](https://a.example)', '[[1]](https://a.example)'],
    ['[a\\]](https://a.example)', '¦a] (<https://a.example>)'],
  ],
};

describe.each(Object.entries(CASES))('%s', (target, cases) => {
  it.each(cases)('sends %j as %j', (source, expected) => expect(sent(source, target)).toBe(expected));
});

it('parts two lists on Discord, which would number them as one', () => {
  expect(textsOf('1. a\n- b\n2. c', { target: 'discord', rules: { 'broken-list': 'off' } })).toEqual([
    '1. a\n\n- b\n\n2. c',
  ]);
});
