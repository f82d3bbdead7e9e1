// What a delivery mends in the blocks of a reply, and what it must leave as it is.
import { describe, expect, it } from 'vitest';
import { check } from '../../../server/src/engine';
import { applyEdits } from '../../../server/src/engine/text/edits';
import { numbersIn } from '../../support/oracles';
import { readingOf } from '../../support/remark';
import { textsOf } from '../../support/replies';

const TABLE = '| a | b |\n|---|---|\n| 1 | 2 |';
const RULER = '---------';

const CASES = {
  'wrapped-reply': {
    mends: [
      ['```md\n# A\n\nb\n```', '# A\n\nb'],
      ['```markdown\nDone.```', 'Done.'],
      ['```markdown\n```sh\nmake\n```\n\nDone.```', '```sh\nmake\n```\n\nDone.'],
    ],
    keeps: ['```md\n# A\n```\n\nThat is the source.', '```\n# A\n```', '````md\n```sh\nmake\n```\n````'],
  },
  'glued-fence': {
    mends: [
      ['Run this: ```sh\nmake\n\nmake test\n```\nDone', 'Run this:\n```sh\nmake\n\nmake test\n```\nDone'],
      ['1. 运行：```sh\n   make\n   ```\n2. 好', '1. 运行：\n   ```sh\n   make\n   ```\n2. 好'],
      ['Then run ```\nmake\n```\n\nDone', 'Then run\n```\nmake\n```\n\nDone'],
      ['### Code```py\nx = 1\n```', '### Code\n```py\nx = 1\n```'],
    ],
    keeps: [
      'Start the block with ```python\nand end it alike.\n\n```\ncode\n```',
      'A fence looks so: ```sh\n\nMore',
      'Use ```a\nb```\nhere\n\n```\n\ncode\n```',
      'Use: ```sh``` here\nor there',
    ],
  },
  'literal-newline': {
    mends: [
      ['Done.\\n\\nBye', 'Done.\n\nBye'],
      ['### 完成 \\n > 第 2 版', '### 完成 \n > 第 2 版'],
      ['> List:\\n- a', '> List:\n> - a'],
    ],
    keeps: [
      '其中 \\n 表示换行',
      '分隔符默认为\\n\\n，可以修改。',
      'Part them with \\n\\n here',
      'Write `a\\n\\nb` so',
      '> say hello\\n\\nworld',
    ],
  },
  'broken-table': {
    mends: [
      ['| a | b |\n|---|---|\n| `x || y` | 2 |', '| a | b |\n|---|---|\n| `x \\|\\| y` | 2 |'],
      ['| a | b |\n|---|---|\n| P(A|B) | 2 |', '| a | b |\n|---|---|\n| P(A\\|B) | 2 |'],
      ['| `a|c` | b |\n|---|---|', '| `a\\|c` | b |\n|---|---|'],
      ['| a | b |\n|--:|\n| 1 | 2 |', '| a | b |\n|--:|---|\n| 1 | 2 |'],
      ['> | a | b |\n> |---|---|---|', '> | a | b |\n> |---|---|'],
      ['| a | b |\n|———|———|\n| 1 | 2 |', TABLE],
      [`${TABLE}\nThat is all.`, `${TABLE}\n\nThat is all.`],
      [`${TABLE}\n**Next**\n${TABLE}`, `${TABLE}\n\n**Next**\n${TABLE}`],
      [`- Prices\n${TABLE}`, `- Prices\n\n${TABLE}`],
      [`${RULER}\na | b\n${RULER}\n1 | 2\n${RULER}\n3 | 4\n${RULER}\nEnd`, 'a | b\n|---|---|\n1 | 2\n3 | 4\n\nEnd'],
      ['So:\n+---+---+\n| a | b |\n+---+---+\n| 1 | 2 |\n+---+---+', `So:\n\n${TABLE}`],
      [`${TABLE}\n\n| 3 | 4 |\n\n| 5 | 6 |\n\nEnd`, `${TABLE}\n| 3 | 4 |\n| 5 | 6 |\n\nEnd`],
      [TABLE.replaceAll('\n', '\n\n'), TABLE],
      [`${TABLE}\n|---|---|\n| 3 | 4 |`, `${TABLE}\n| 3 | 4 |`],
      [`${TABLE} 3 |`, '| a | b | |\n|---|---|---|\n| 1 | 2 | 3 |'],
      ['a | b\n---|---\n1 | 2 | 3', 'a | b | |\n---|--- |---|\n1 | 2 | 3'],
    ],
    keeps: [
      TABLE,
      '| a | b |\n|---|---|\n| ` | ` |',
      '| a | b |\n|---|---|\n| `x \\| y` | 2 |',
      `${TABLE}\nSection\n| 3 | 4 |`,
      `${TABLE}\n{% endfor %}`,
      '| a | {{ more }}\n|---|---|---|',
      `${TABLE}\n\n| c | d |\n|-|-|`,
      `${TABLE}\n\n| 3 | 4 | 5 |`,
      `${TABLE}\n| - | - |`,
      `${TABLE} |`,
      '|x|\n\n|y|',
      'Wen | Miller\n------------\nmail | phone',
    ],
  },
  'broken-list': {
    mends: [
      ['1. a\n  - x\n    more\n  - y\n1. b', '1. a\n   - x\n     more\n   - y\n1. b'],
      ['1. a\n  1. x\n  2. y\n2. b', '1. a\n   1. x\n   2. y\n2. b'],
      ['10. a\n\n   - x', '10. a\n\n    - x'],
      ['> 1. a\n>  - x', '> 1. a\n>    - x'],
      ['- a\n**Open:**\n- b', '- a\n\n**Open:**\n- b'],
      ['1. a\n第二部分：\n2. b', '1. a\n\n第二部分：\n\n2. b'],
      ['1. a\n2. b\n第二组\n1. x', '1. a\n2. b\n\n第二组\n1. x'],
      ['- slow\n+ cheap\n+ small', '\\- slow\n\\+ cheap\n\\+ small'],
      ['积分变动：\n+ 50 签到\n+ 100 购物', '积分变动：\n\\+ 50 签到\n\\+ 100 购物'],
      ['- 积分\n  + 200\n  - 50', '- 积分\n  \\+ 200\n  \\- 50'],
      ['532\n- 178\n___\n354', '532\n\\- 178\n___\n354'],
      ['- 华南\n  - 深圳：200\n合计：300', '- 华南\n  - 深圳：200\n\n合计：300'],
    ],
    keeps: [
      '- 10\n- 20\n___',
      '- Rye\n- Oats from\nLeeds',
      'def build():\n    Steps:\n     - load\n    total = 0',
      '- Take r.\n- The volume is\n\u2003\u2003V = 4.',
      '1. a\n注意：x\n\n2. b\n注意：y',
      '1. a\n   - x\n2. b',
      '1. a\n- x\n2. b',
      '8. a\n 9. b\n10. c',
      '1. a\n\n1. b\n\n1. c',
      '5. a\n1. b\n1. c',
      '0. a\n1. b\n2. c',
      '1. a\n2. b\n\nThen:\n\n1. c',
      '1. a\n{% if b %}\n2. b\n{% else %}\n2. c\n{% endif %}\n3. d',
      '+ a\n+ b\n\nOr\n\n- c',
      '+ a\n- b\n  - c',
      '- a\n  **Open:**\n- b',
      '1. Rye\n**Price:** 3\n2. Oat',
      '- a line that goes on\nas follows:\n- b',
    ],
  },
};

const OPTIONS = { kind: 'reply', target: 'markdown' };
const sent = (text, options?) => textsOf(text, { ...OPTIONS, ...options }).join('¦');
const findings = (id, text) => check(text, OPTIONS).filter(({ rule }) => rule === id);

describe.each(Object.entries(CASES))('%s', (id, { mends, keeps }) => {
  it.each(mends)('mends %j, as its quick fixes do, unless it is off', (text, meant) => {
    for (const saved of [text, text.replaceAll('\n', '\r\n'), `\uFEFF${text}`])
      expect(readingOf(sent(saved))).toEqual(readingOf(meant));
    const edits = findings(id, text).flatMap(({ fixes }) => fixes[0].edits);
    expect(applyEdits(text, edits).trim()).toBe(meant);
    expect(sent(text, { rules: { [id]: 'off' } })).not.toBe(sent(text));
  });

  it.each(keeps)('keeps %j', (text) => {
    expect(findings(id, text)).toEqual([]);
    expect(sent(text)).toBe(text);
  });
});

it.each([
  ['broken-table', '| a | b |\n|---|---|---|\n| x | 1 | 2 |'],
  ['broken-list', '1. a\n2. b\n0. c'],
  ['literal-newline', '告警\\n服务已恢复'],
  ['literal-newline', 'It prints Hello\\nWorld'],
])('%s reports %j, and does not guess', (id, text) => {
  expect(findings(id, text)).toHaveLength(1);
  expect(sent(text)).toBe(text);
});

it('keeps a row that is too long in its table, also after an empty line', () => {
  const text = `${TABLE}\n\n| 3 | 4 | 5 |\n\n| 6 | 7 |`;
  expect(findings('broken-table', text)).toHaveLength(2);
  expect(sent(text)).toBe('| a | b |  |\n|---|---|---|\n| 1 | 2 |\n| 3 | 4 | 5 |\n| 6 | 7 |');
});

it.each([
  ['1. 查订单\n2. 退货\n0. 转人工', [1, 2, 0]],
  ['2019. a\n2021. b\n2024. c', [2019, 2021, 2024]],
  ['5. Steps\n\n1. a\n2. b\n\n6. End', [5, 1, 2, 6]],
  ['1. a\n2. b\n2. c\n4. d', [1, 2, 2, 4]],
  ['3. a\n\n2. b\n\n1. c', [3, 2, 1]],
  ['1. a\n2. b\n\n1. c\n2. d', [1, 2, 1, 2]],
  ['\uFEFF1. a\r\n2. b\r\n\r\n1. c\r\n2. d', [1, 2, 1, 2]],
  ['1. a\n   1. b\n   5. c\n2. d', [1, 1, 5, 2]],
  ['> 1. a\n> 3. b', [1, 3]],
])('the items of %j show the numbers that were written', (text, numbers) => {
  const [dingtalk] = textsOf(text);
  expect(numbersIn(dingtalk)).toEqual(numbers);
  expect(textsOf(text, { target: 'telegram' })[0].match(/\d+/g).map(Number)).toEqual(numbers);
  const fixed = applyEdits(
    text,
    findings('broken-list', text).flatMap(({ fixes }) => fixes[0].edits),
  );
  expect(numbersIn(fixed.replace('\uFEFF', ''))).toEqual(numbers);
  expect(textsOf(text, { rules: { 'broken-list': 'off' } })).not.toEqual([dingtalk]);
});

it('a number out of sequence gets one finding, and none once it is fixed', () => {
  const text = '1. a\n2. b\n0. c';
  const [only, ...others] = check(text, { kind: 'reply' });
  expect([only.rule, others]).toEqual(['broken-list', []]);
  expect(check(applyEdits(text, only.fixes[0].edits), { kind: 'reply' })).toEqual([]);
});

it.each([
  ['1. a\n    - b\n[MSG]\n    - **c**\n        - d\n2. e', '1. a\n    - b¦- **c**\n    - d\n2. e'],
  ['1.  a\n\n[MSG]\n\n    more', '1.  a¦more'],
  ['1.  a\r[MSG]\r    more', '1.  a¦more'],
  ['1. a\n[MSG]\n\n        code', '1. a¦        code'],
])('a marker in a list leaves nothing in %j to be taken for code', (text, meant) => {
  expect(sent(text)).toBe(meant);
});

it('a TeX command is no line break, even beside one', () => {
  expect(sent('So a \\neq b.\\n\\nBye')).toBe('So a \\neq b.\n\nBye');
});

it('an unwrapped reply is mended and split like any other', () => {
  expect(sent('```md\n<think>Hm.</think>\n1. a\n  - x\n\n[MSG]\nBye\n```')).toBe('1. a\n   - x¦Bye');
});

it('a marker in a wrapper is not said to be sent as text', () => {
  expect(findings('marker-in-code', '```md\na[MSG]b\n```')).toEqual([]);
});

it('an equation among bullets is no program', () => {
  const text = '- Area :\n  A = 2 × (w)^(0,5)\n  - Result for this plot : 4 m²';
  expect(sent(text, { target: 'dingtalk' })).not.toContain('> ');
});

it.each([
  ['+ 500 pay\n\n- 200 rent', '+\u00a0500 pay\n\n-\u00a0200 rent'],
  ['+ light\n+ cheap\n\n- loud', '+\u00a0light\n+\u00a0cheap\n\n-\u00a0loud'],
  ['Items: 2\n100 each\n=======\nTotal 200', 'Items: 2\n100 each\n\n=======\nTotal 200'],
])('%j keeps its signs and its lines', (text, meant) => expect(sent(text, { target: 'markdown' })).toBe(meant));

it.each([
  '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main',
  '\\documentclass{article}\n\n\\begin{document}\n$x^2$\n\\end{document}',
])('%j is code', (code) => {
  expect(sent(`See:\n${code}\nDone.`, { target: 'feishu' })).toBe(`See:\n\n\`\`\`\n${code}\n\`\`\`\n\nDone.`);
});

it.each([
  ['Pack:\n\n    - tent\n    - stove', 'Pack:\n\n• tent\n• stove'],
  ['Pack:\n    1. tent\n    2. stove\n    3. map', 'Pack:\n\n1. tent\n2. stove\n3. map'],
])('every item of the indented list %j is one', (text, list) => expect(sent(text, { target: 'text' })).toBe(list));

it('breaks between spaces are breaks, where there are several', () => {
  expect(sent('host is db <br> state is down <br> since nine', { target: 'text' })).toBe(
    'host is db\nstate is down\nsince nine',
  );
});
