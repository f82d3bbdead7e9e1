import { expect, test } from 'vitest';
import { applyEdits, resolveSettings } from '../../server/src/engine/service';
import { createAnalysis } from '../../server/src/inputs/mdx/analysis';

const PROSE = 'The night bus leaves from the square and calls at every stop.';
const FAULTS = `${PROSE}\n---\n\n**注意：**明天停电。\n\n#Title`;

const analyse = (text) => createAnalysis({ ...resolveSettings({ frontMatter: true }), isMdx: true }).update(text);
const rulesIn = (text) =>
  analyse(text)
    .findings()
    .findings.map(({ rule }) => rule);
const fixed = (text) => applyEdits(text, analyse(text).repairs());

const SCRIPTS = {
  'an export': `export const text = \`\n\n${FAULTS}\n\n\\\`\\\`\\\`\n\`;`,
  'an object with empty lines': `export const meta = {\n  a: '}',\n\n  b: \`\n${FAULTS}\`,\n};`,
  'an import above a rule': "import { Tabs, TabItem, Steps, Cards, Callout } from '@theme/components/everything';\n---",
  'an attribute': `<Code title="a > b" source={\`\n${FAULTS}\n\`} />`,
  'a string attribute': `<Note text="\n${FAULTS}\n" />`,
  'a comment': `{/* it's\n\n${FAULTS}\n\n\`\`\`\n*/}`,
  'JSX in an expression': `{items.map((item) => (\n  <p>Don't: 1) **注意：**明天</p>\n))}`,
  'a long tag above a rule': `<Screenshot source="/pictures/the-night-bus.png" caption="The bus at the square." />\n---`,
  'bold around an expression': 'Hi **{props.name}** and **<Badge />**.',
};

test.each(Object.entries(SCRIPTS))('%s gets no finding and no fix, and hides nothing after it', (_, script) => {
  for (const lineEnding of ['\n', '\r\n']) {
    const spelled = (text) => `\uFEFF---\ntitle: "{"\n---\n${script}\n\n${text}\n`.replaceAll('\n', lineEnding);
    expect(rulesIn(spelled('Text.'))).toEqual([]);
    expect(rulesIn(spelled(FAULTS))).toEqual(['glued-rule', 'unclosed-emphasis', 'heading-space']);
    expect(fixed(spelled(`${PROSE}\n---`))).toBe(spelled(`${PROSE}\n\n---`));
  }
});

test.each(['`{`', '\\{', '```js\nif (a) {\n```', 'a < b', 'We\nimport (some'])('%j starts no script', (text) => {
  expect(rulesIn(`${text}\n\n${PROSE}\n---\n\n\\}`)).toEqual(['glued-rule']);
});

test('what a tag holds is Markdown, however deep its indent', () => {
  const inTabs = (text) => `<Tabs>\n  <Tab>\n${text.replace(/^(?=.)/gm, '      ')}\n  </Tab>\n</Tabs>\n`;
  expect(fixed(inTabs(`${PROSE}\n---`))).toBe(inTabs(`${PROSE}\n\n---`));
  const text = inTabs('- **注意：**明天停电。');
  const [{ start, end, fixes }] = analyse(text).findings().findings;
  expect(text.slice(start, end)).toBe('**注意：**');
  expect(applyEdits(text, fixes[0].edits)).toBe(inTabs('- **注意**：明天停电。'));
});

test('a fence may close at any indent', () => {
  expect(rulesIn('<Tab>\n  ```sh\n  make\n        ```\n</Tab>\n')).toEqual([]);
});

test('an ignore comment is written as an expression', () => {
  const text = `{/* chatmd-disable-next-line glued-rule */}\n${PROSE}\n---\n`;
  expect([rulesIn(text), fixed(text)]).toEqual([[], text]);
});
