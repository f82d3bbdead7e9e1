// Each quick fix removes its finding and adds no graver one, and an ignore changes nothing else.
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TEXT_RULES } from '../server/src/engine/rules';
import { folder } from './inputs/folder';
import { tryActions } from './support/actions';
import { PROSE } from './support/arbitraries';
import { nodesOf } from './support/remark';

const read = (path) => readFileSync(path, 'utf8');

/** The first example of each rule in the manual, with the options that its first paragraph names. */
const EXAMPLES = read('docs/rules.md')
  .split(/^## (?=[a-z-]+$)/m)
  .map((section) => ({
    id: section.split('\n', 1)[0],
    text: nodesOf(section).find(({ type }) => type === 'code')?.value,
    options: JSON.parse(/`(\{".*?\})`/.exec(section.split('\n\n', 2)[1])?.[1] ?? '{}'),
  }))
  .filter((example) => TEXT_RULES.some(({ id }) => id === example.id));

const neighbour = fc.constantFrom(
  '',
  `${PROSE}.`,
  '磨坊今天不开门。',
  '## Title',
  '- rye\n- oat',
  '> Quoted.',
  '~~~\nrun\n~~~',
);
const surroundings = fc.record({
  above: neighbour,
  below: neighbour,
  lineEnding: fc.constantFrom('\n', '\r\n'),
  name: fc.constantFrom('a.md', 'a.mdx', 'a.chat.md', 'a.chat.md'),
  target: fc.constantFrom('dingtalk', 'feishu', 'telegram', 'slack'),
});

test.each(EXAMPLES)('on the example of $id, alone and among other blocks', async ({ id, text, options }) => {
  const alone = await Promise.all(
    ['a.md', 'a.chat.md'].map((name) => tryActions({ path: resolve(name), text, options })),
  );
  expect(alone.flatMap(({ broken }) => broken)).toEqual([]);
  // A text that is posted as it is has no comment that the reader would not see.
  if (!options.sender) expect(alone.flatMap(({ taken }) => taken)).toContain(`Ignore ${id} in this file`);

  const holds = async ({ above, below, lineEnding, name, target }) => {
    const whole = [above, text, below].filter(Boolean).join('\n\n').replaceAll('\n', lineEnding);
    const { broken } = await tryActions({ path: resolve(name), text: whole, options: { target, ...options } });
    expect(broken).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(surroundings, holds), { seed: 1, numRuns: 12 * Number(process.env.FUZZ ?? 1) });
});

test('on the examples that the editor opens', async () => {
  const paths = readdirSync('examples').flatMap((name) => (/\.md\b/.test(name) ? resolve('examples', name) : []));
  const results = await Promise.all(paths.map((path) => tryActions({ path, text: read(path) })));
  expect(results.flatMap(({ broken }) => broken)).toEqual([]);
  expect(results.flatMap(({ taken }) => taken)).toContain('Ignore unsupported-syntax here');
});

const TEMPLATES = {
  'a.chat.md.tmpl': '## {{ .name }}\n\n**Down:** {{ .name }} < 5\n\n- [Runbook](https://a.example/r)\n',
  'a.chat.md.j2': '## {{ name }}\n\n{% if name %}\n**Down:** {{ name }} < 5\n{% endif %}\n\n~~old~~ `code`\n',
};

test.each(Object.keys(TEMPLATES).flatMap((name) => ['telegram', 'slack', 'dingtalk'].map((target) => [name, target])))(
  'on %s, when it is posted to %s as it is',
  async (name, target) => {
    const path = folder({ 'a.sample.json': { name: 'db_1 <main>' } })(name);
    const text = `${TEMPLATES[name]}\n| a | b |\n|---|---|\n| 1 | 2 |\n`;
    const { taken, broken } = await tryActions({ path, text, options: { target, sender: 'direct' } });
    expect(broken).toEqual([]);
    expect(taken).toContain('Ignore foreign-syntax here');
  },
);
