// What each rule must find beyond its documented example, and what it must leave alone.
import { describe, expect, it } from 'vitest';
import { check, fix } from '../../../server/src/engine';
import { PROSE } from '../../support/arbitraries';

const CASES = {
  'glued-fence': {
    finds: [
      '```py\nx\n```好了。',
      '- ```js\n  a();```\n  Done',
      '~~~\na~~~\nb',
      '```js\na```\n\ntext\n\n```py\nb\n```',
      '```js\na```\ntext\n```\nb\n```',
    ],
    spares: [
      '```js\nconst fence = "```";\n```',
      '````md\n```js\na```\n````',
      '```md\nUse ```js``` here',
      '```js\nlet a = "```',
    ],
  },
  'nested-fence': {
    finds: ['```md\n```js\na\n```\ntext\n```\nb\n```\n```'],
    spares: ['```md\na\n```\ntext\n```\nb\n```', '````md\n```js\na\n```\n````'],
  },
  'unclosed-fence': {
    finds: ['> ```\n> a\n', '````\na\n```', '```\na\n    ```'],
    spares: ['- ```\n  a\n\nAfter', '```\na\n   ```', '> ```\n> a\n> ```'],
  },
  'ambiguous-heading': {
    finds: [`> ${PROSE}\n> ---`, `- ${PROSE}\n  ---`],
    spares: [
      'Big\n===\n\n## A\n\nSecond part\n---',
      '## A\n\n磨坊开放时间\n------------',
      '## A\n\nTwo hyphens\n--',
      'The mill\n---\n\nText\n\n## A',
      '---\nname: mill\n---\n\n## A',
    ],
  },
  'heading-space': {
    finds: ['#Summary', '#使用说明\n正文', 'text\n###3. Steps'],
    spares: [
      '#123 is fixed',
      '#include <a.h>',
      '#MeToo',
      '#fff',
      '#Rye #Oat',
      '#磨坊开门#',
      '#!/bin/sh',
      '#Load the file\nrows = load(path)\nprint(rows)',
    ],
  },
  'displaced-front-matter': {
    finds: ['<!-- note -->\n---\nname: a\n---', 'Title\n---\nname: a\ntags: [b]\n---'],
    spares: [
      '\n\n---\nname: a\n---',
      'a\n\n---\nWarning: hot\n---',
      '# One\n\n---\nlayout: two-cols\n---\n\n# Two',
      '---\ntheme: seriph\n---\n\n# One\n\n---\nfoo: 1\n---',
      '```\na\n---\nname: a\n---\n```',
      'a\n\n---\nname: a\n\nSome prose.\n\n---',
    ],
  },
  'unclosed-emphasis': {
    finds: [
      '见**「说明」**一节',
      '**Note:**text',
      '| a |\n|---|\n| **注：**好 |',
      '{{ if .a }}**注：**好{{ end }}',
      '**注：**{{#node.text#}}',
    ],
    spares: [
      '**天气**：晴',
      '**Note:** text',
      '(a+b)**2 + (c+d)**2',
      '`**注：**好`',
      'f(**kwargs) and g(**opts)x',
      '{{ if .ok }}**[Open]({{ .url }})**{{ end }}',
      '{% if a %}**注：**{% endif %}',
      '{{#if a}}**(a)**{{else}}**(b)**{{/if}}',
      '**a{{ end }}**b',
    ],
  },
  'marker-typo': {
    finds: ['a[Msg]b', 'a<nl/>b', 'a</nl>b', 'a[/MSG]', 'a [MSG', 'a［MSG］b', 'a[ MSG ]b'],
    spares: [
      '`[msg]`',
      '[msg](https://a.example)',
      'rows = items[msg];',
      '### status.code[msg]',
      '### create(\\[msg])',
      'the [MSGS] table',
      '{{ "[msg]" }}',
      'see [MS Word]',
    ],
  },
  'marker-in-code': { finds: ['`a[MSG]b`', '    [MSG]'], spares: ['Write `[MSG]` to split', '{{ "[MSG]" }}'] },
  'marker-breaks-markup': {
    finds: ['[a[MSG]b](https://a.example)', '*a\n[MSG]\nb*', '| a |\n|---|\n| 1 |\n[MSG]\n| 2 |', '| a[MSG]b | c |'],
    spares: [
      '**a**[MSG]**b**',
      '2 * 3[MSG]4 * 5',
      '| a |\n|---|\n| 1 |\n[MSG]\nText',
      '| a |\n|---|\n[MSG]\n| b |\n|---|',
      'a_b[MSG]c_d',
    ],
  },
  'empty-message': { finds: ['[MSG]a', 'a\n[MSG]\n', 'a[MSG]<!-- note -->[MSG]b'], spares: ['a[MSG]b'] },
  'unsupported-syntax': {
    finds: ['`a`', '~~a~~', '- [ ] a', 'a <b>b</b>', 'a\n\n***', '• a'],
    spares: ['a <!-- note -->', '<font color=red>a</font>', '3~5'],
  },
  'collapsed-line-break': {
    finds: ['> a\n> b'],
    spares: ['a  \nb', '{% if a %}\nb\n{% endif %}', 'x = f(1)\ny = g(2)'],
  },
  'literal-newline': {
    finds: ['第一行\\n第二行', 'List:\\n- a'],
    spares: [
      'D:\\notes\\new',
      'a \\neq b',
      'Lines end with \\n here',
      'Use "a\\nB" there',
      '`a\\n\\nb`',
      '{{ a | join("\\n\\n") }}',
    ],
  },
  'local-image': {
    finds: ['![a](my files/b 1.png)', '![a](data:image/png;base64,AA)', '![a][b]\n\n[b]: /c.png'],
    spares: [
      '![a](HTTPS://a.example/b.png)',
      '![a](@lADOpwk3K80C0M0FoA)',
      '![a]({{ url }})',
      '`![a](b)`',
      '`![a](b c.png)`',
      '![a]({{ dir }}/b c.png)',
    ],
  },
};

describe.each(Object.entries(CASES))('%s', (id, { finds, spares }) => {
  const rulesOf = (text) => check(text, { kind: 'reply' }).map(({ rule }) => rule);
  it.each(finds)('finds %j', (text) => expect(rulesOf(text)).toContain(id));
  it.each(spares)('spares %j', (text) => expect(rulesOf(text)).not.toContain(id));
});

it('a glued fence in a list is repaired inside its item', () => {
  expect(fix('1. ```js\n   a();```\n2. Next')).toBe('1. ```js\n   a();\n   ```\n2. Next');
});

it('one fault gives one finding', () => {
  expect(check('```js\na();```\nDone').map(({ rule }) => rule)).toEqual(['glued-fence']);
  expect(check('```md\n```js\na\n```\n```').map(({ rule }) => rule)).toEqual(['nested-fence']);
});

it('a marker in code is a warning for a literal bot, even where it is only named', () => {
  expect(check('Write `[MSG]`', { chunking: { mode: 'literal', minChunkSize: 0 } })).toMatchObject([
    { rule: 'marker-in-code', severity: 'warning' },
  ]);
});

it.each([
  ['Lines start with [MSG] or [ERR].', false],
  ['Write "[MSG]" to split.', false],
  ['Shipped.[MSG]Soon.', true],
  ['Shipped. [MSG] it arrives soon.', true],
  ['已发货[MSG]周五到', true],
])('the marker rules take the document %j for messages: %s', (text, expected) => {
  expect(check(`${text}\n\na[Msg]b`).some(({ rule }) => rule === 'marker-typo')).toBe(expected);
});

it('no marker rule speaks when chunking is off', () => {
  expect(check('a[msg]b[MSG][MSG]', { kind: 'reply', chunking: { enabled: false } })).toEqual([]);
});

it('no cut offers a marker that would land in code', () => {
  const found = check('```\none\ntwo\nthree\n```', { kind: 'reply', target: 'markdown', chunking: { maxSize: 15 } });
  expect(found).toMatchObject([{ rule: 'message-too-long', fixes: [] }]);
});

describe('a fence that is nested in mid-document', () => {
  const sample = (run, info = 'markdown') => `${run}${info}\n# T\n\n\`\`\`sh\nmake\n\`\`\`\n\nMore.\n${run}`;
  const within = (text, margin) => text.replace(/^/gm, margin).replace(/ +$/gm, '');

  it.each([
    ['with attributes', (run) => sample(run, 'markdown title="a.md"')],
    ['of MDX', (run) => sample(run, 'mdx')],
    ['in a quote', (run) => within(sample(run), '> ')],
    ['in an item', (run) => `1. Do:\n\n${within(sample(run), '   ')}`],
    ['before a block without a language', (run) => `${sample(run)}\n\n\`\`\`\nplain\n\`\`\``],
  ])('%s is lengthened', (_, part) => {
    const page = (run) => `# Guide\n\n${part(run)}\n\nThe end.\n`;
    expect(fix(page('```'))).toBe(page('````'));
  });

  it('takes no opener of a later block for its forgotten closer', () => {
    const text = '# Guide\n\n```markdown\n# T\n\n```sh\nmake\n```\n\nThe end.\n\n```\nplain\n```\n';
    expect(fix(text)).toBe(text);
  });
});
