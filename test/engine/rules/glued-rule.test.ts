import { describe, expect, it } from 'vitest';
import { check, fix } from '../../../server/src/engine';
import { applyEdits } from '../../../server/src/engine/text/edits';
import { PROSE } from '../../support/arbitraries';

const glued = (text, options?) => check(text, options).filter(({ rule }) => rule === 'glued-rule');
const words = (length) => 'ab '.repeat(length).slice(0, length - 1) + 'c';

describe('the line above the hyphens', () => {
  it.each([
    [words(70), true],
    [words(69), false],
    [`${words(39)}.`, true],
    [`${words(38)}.`, false],
    [`(*${words(38)}!*)`, true],
    ['🌾 '.repeat(30).trim(), false],
    ['x'.repeat(90), false],
    ['好。', true],
    ['「磨坊关门了。」', true],
    ['磨坊何时开门？', false],
    [`${words(40)}\n${words(30)}`, true],
    [`${words(40)}\n${words(29)}`, false],
    [`${PROSE} | x`, false],
    [`${PROSE} \\| x`, true],
    [`${PROSE} {{ a | b }}`, true],
    [`${PROSE}[MSG]Title`, false],
    [`${PROSE}\n{{/if}}`, false],
    [`${PROSE}\n{{ end }}`, false],
    [`function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}`, false],
    [`/* ${PROSE}\n*/`, false],
  ])('%j is prose: %s', (line, expected) => {
    expect(glued(`${line}\n---\n`)).toHaveLength(expected ? 1 : 0);
  });

  it('is judged by the separator options', () => {
    expect(glued('好。\n---', { separator: { extended: false } })).toEqual([]);
    expect(glued('a few words\n---', { separator: { minLength: 11 } })).toHaveLength(1);
    expect(glued('A few.\n---', { separator: { minSentenceLength: 6 } })).toHaveLength(1);
  });

  it('does not take in the role line of a Prompty file', () => {
    expect(glued(`${PROSE}\nuser:\nHello\n---`, { tags: 'multiline' })).toEqual([]);
  });
});

it.each([
  ['a fence', `~~~\n${PROSE}\n---\n~~~`],
  ['a list', `- ${PROSE}\n  ---`],
  ['a quote', `> ${PROSE}\n> ---`],
  ['HTML', `<instructions>\n${PROSE}\n---`],
  ['front matter', `\n\n---\nabout: ${PROSE}\n---`],
  ['unclosed front matter', `---\n${PROSE}\n-----`],
  ['displaced front matter', `# Mill\n\n---\ntags:\n  - a\n\nabout: ${PROSE}\n---`],
])('hyphens in %s are never glued', (_, text) => {
  expect(glued(text)).toEqual([]);
});

describe('the habits of a file', () => {
  const HASHES = '# Mill\n\n## Hours\n\n';
  const QUESTION = 'How much of the rye can you grind for us in a day?';
  const LINE = '-'.repeat(72);
  const titlesOver = (hyphens) => `Our flours\n${hyphens}\nRye\n\nOur sacks\n${hyphens}\nJute\n\n`;

  it.each([
    `${HASHES}*Kept by the miller*\n---\nMore`,
    `${HASHES}*Wen | Monday*\n---\nMore`,
    `${HASHES}**Opens:** at nine\n---\nMore`,
    `${HASHES}Closed today\n---\n\n## Prices`,
    `${HASHES}Closed today\n---\n`,
    `${HASHES}Closed today\n---\n\n### Why`,
    `${HASHES}Nine to five.\n\nAsk Wen.\n---\n\n### Why`,
    `${HASHES}**The sails**\n![](sails.png)\n---\nMore`,
    `${HASHES}https://a.example/mill\n---\nMore`,
    'Intro\n\nSee https://a.example\n---\nMore',
    'Intro\n\n[[Mill]] [[Sails]]\n---\nMore',
    'Intro\n\n$k=1$\n---\nMore',
    `Intro\n\nHave fun!\n${'-'.repeat(80)}\nMore`,
    '[![](mill.png)](https://a.example)\n---\nMore',
    `${'风车转了一整天，'.repeat(9)}明天再来\n---\nMore`,
    '今天的面粉已经全部磨好，欢迎大家下午来取！\n---\nMore',
  ])('make a rule of %j, unless the test is the classic one', (text) => {
    expect(glued(text)).toHaveLength(1);
    expect(glued(text, { separator: { extended: false } })).toEqual([]);
  });

  it.each([
    `${HASHES}Closed today\n----\n\n## Prices`,
    `${HASHES}Nine to five.\n\nClosed today\n---\n\n### Why`,
    `Intro\n\nSetup\n${'-'.repeat(80)}\n\nHave fun!\n${'-'.repeat(80)}`,
    'Intro\n\n[1.2.0](https://a.example/v)\n---\nMore',
    'Intro\n\n[1.2.0](https://a.example/mill/stones/compare/v1.1.0...v1.2.0) (2024-05-01)\n---\nMore',
    `${HASHES}Step 2: Grind\n---\nMore`,
    `Mill\n===\n\n${HASHES}Closed today\n---\n`,
    'The mill\n---\n\n## Hours',
    `Intro\n\n${words(75)}\n${'-'.repeat(73)}`,
    `Books\n===\n\n${words(75)}\n------`,
    `---<!-- draft -->\nname: mill\nabout: ${PROSE}\n---`,
    `---\na: b\n---\n\n\uFEFF---\nname: mill\nabout: ${PROSE}\n---`,
    `Intro\n\n---\nname: \`mill\` ${PROSE}\n---`,
    `${titlesOver('---')}${QUESTION}\n---\nMore`,
    `${HASHES}${titlesOver('---')}Safety: the millstone\n---\nMore`,
    `${titlesOver(LINE)}${LINE}\nName the farm that grew it, and the field.\n${LINE}\nMore`,
    'The mill\nand its sails\n---\n\n## Hours',
  ])('keep %j', (text) => expect(fix(text)).toBe(text));

  it('underlined titles among hashes stay ambiguous, however many', () => {
    const findings = check(`${HASHES}${titlesOver('---')}${QUESTION}\n---\nMore`);
    expect(findings.map(({ rule }) => rule)).toEqual(Array(3).fill('ambiguous-heading'));
  });

  it.each([
    ['there is only one', `Flour\n---\nRye\n\n${QUESTION}`],
    ['they have another underline', `${titlesOver('-----')}${QUESTION}`],
    ['they are glued rules themselves', `${HASHES}Top\n---\n## Rye\n\nTop\n---\n## Oats\n\n${QUESTION}`],
    ['the line ends in a full stop', `${titlesOver('---')}${PROSE}.`],
  ])('underlined titles do not spare a line if %s', (_, above) => {
    expect(fix(`${above}\n---\nMore`)).toMatch(/\n\n---\nMore$/);
  });

  it.each([{ separator: { extended: false } }, { kind: 'reply' }])(
    'underlined titles do not count with %j',
    (options) => {
      expect(glued(`${titlesOver('---')}${QUESTION}\n---\nMore`, options)).toHaveLength(1);
    },
  );
});

describe('in a reply', () => {
  const reply = { kind: 'reply' };

  it.each([
    ['**库存**：12 袋', 1],
    ['We ground all of the rye for you today 🌾', 1],
    ['Thanks!', 1],
    ['谢谢配合！', 1],
    ['先查库存；再下单', 1],
    ['Opening hours', 0],
    ['常见问题', 0],
  ])('hyphens under %j give %i findings', (line, count) => {
    expect(glued(`${line}\n---\nMore`, reply)).toHaveLength(count);
    expect(glued(`${line}\n---\nMore`)).toEqual([]);
  });

  it.each(['-', '='])('a line of %s under the lines of a sum is no underline', (sign) => {
    const sum = `Rent: 1,200\nWater: 45\n${sign.repeat(10)}\nTotal: 1,245`;
    expect(glued(sum, reply)).toHaveLength(1);
    expect(glued(sum)).toEqual([]);
  });

  it('the lower line of a banner is no underline', () => {
    expect(glued('======\nReport\n======\nMore', reply)).toHaveLength(1);
  });

  it('a title with a year keeps its double underline', () => {
    expect(glued('报告如下：\n2024年度总结\n======\n内容', reply)).toEqual([]);
  });

  it('a later title does not change what was decided', () => {
    const start = `${words(75)}\n------\nMore\n\n`;
    expect(glued(`${start}Books\n===`, reply)).toHaveLength(1);
  });

  it.each([
    [`${PROSE}\n---\nMore`, 'glued-rule'],
    ['## Hours\n\nOur prices\n---\nMore', 'ambiguous-heading'],
    ['Prices\n---\nMore', 'unsupported-syntax'],
  ])('the hyphens in %j get one note', (text, rule) => {
    expect(check(text, reply).map((finding) => finding.rule)).toEqual([rule]);
  });
});

it('a note between two rules is not front matter', () => {
  expect(check(`Hello\n\n---\nNote: ${PROSE}.\n---`).map(({ rule }) => rule)).toEqual(['glued-rule']);
});

it('runs from the last line of prose to the end of the rule, and says why', () => {
  const text = `Intro\n\nFirst line\n${PROSE}\n  ----  \nNext`;
  const [{ start, end, message }] = glued(text);
  expect(text.slice(start, end)).toBe(`${PROSE}\n  ----`);
  expect(message).toContain(`${PROSE.length} characters`);
});

it('offers a heading as its second fix', () => {
  const text = `First\r\n${PROSE}\r\n---\r\nNext`;
  expect(applyEdits(text, glued(text)[0].fixes[1].edits)).toBe(`## First ${PROSE}\r\nNext`);
});

it('inserts the line ending that stands before the rule, and keeps every other byte', () => {
  expect(fix(`\uFEFFa\n\n${PROSE}\r\n---\nb\r\r${PROSE}\r---`)).toBe(
    `\uFEFFa\n\n${PROSE}\r\n\r\n---\nb\r\r${PROSE}\r\r---`,
  );
});

it('is repaired where a fence had hidden it', () => {
  expect(fix(`\`\`\`js\na();\`\`\`\n${PROSE}\n---`)).toBe(`\`\`\`js\na();\n\`\`\`\n${PROSE}\n\n---`);
});

describe('ignore comments', () => {
  const fault = `${PROSE}\n---\n`;

  it.each([
    [`<!-- chatmd-disable-next-line glued-rule -->\n${fault}\n${fault}`, 1],
    [`${PROSE}\n<!-- chatmd-disable-next-line -->\n\n${fault}`, 0],
    [`<!-- chatmd-disable heading-space, glued-rule -->\n${fault}\n${fault}`, 0],
    [`<!--chatmd-disable-->\n${fault}<!-- chatmd-enable glued-rule -->\n${fault}`, 1],
    [`<!-- chatmd-disable heading-space -->\n${fault}`, 1],
    [`\`<!-- chatmd-disable -->\`\n\n${fault}`, 1],
    [`~~~\n<!-- chatmd-disable -->\n~~~\n${fault}`, 1],
  ])('in %j leave %i, to report and to repair', (text, left) => {
    expect(glued(text)).toHaveLength(left);
    expect(fix(text).length - text.length).toBe(left);
  });
});
