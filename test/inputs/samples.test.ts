import { expect, test } from 'vitest';
import { Analysis } from '../../server/src/engine/analysis';
import { resolveSettings } from '../../server/src/engine/options/settings';
import { renderSamples, withRenderedFindings } from '../../server/src/inputs/samples/sampled';
import { folder } from './folder';
import { GLUED, PROSE, utf16 } from './texts';

const settings = resolveSettings({ kind: 'prompt', frontMatter: true, tags: 'multiline' });
const render = (path, text, data?) => renderSamples({ path, text, settings, data });

test('--data wins over the sample file, which wins over front matter', async () => {
  const at = folder({ 'note.sample.json': utf16('{"b": "file", "c": "file"} // ours') });
  const frontMatter = '---\nnote: "{{ a }}"\nsample: { a: own, b: own, c: own }\n---\n';
  const { rendered } = await render(at('note.md.j2'), `${frontMatter}{{ a }} {{ b }} {{ c }}\n`, { c: 'flag' });
  expect(rendered.text).toBe(`${frontMatter}own file flag\n`);
});

test.each([
  'inputs:\n  a: { type: string, default: one }\n  b: { type: string }',
  'inputs:\n  - { name: a, example: one }\n  - name: b',
  'inputs:\n  a: one',
])("Prompty's %j", async (inputs) => {
  const { rendered, note } = await render(folder()('a.prompty'), `---\n${inputs}\n---\n{{a}} {{b}}`);
  expect(rendered.text).toMatch(/\none \{\{ b \}\}$/);
  expect(note).toBe('No sample value for: b.');
});

test('without values, or without tags, there is nothing to render', async () => {
  const at = folder({ 'plain.sample.json': {}, 'other.json': { a: 1 } });
  expect(await render(at('a.j2'), '{{ a }}')).toBeUndefined();
  expect(await render(at('plain.md'), 'No tags')).toBeUndefined();
  expect(await render(at('a.prompty'), '---\nsample: other.json\n---\n{{ a }}')).toBeUndefined();
});

test('the dialect is told from the text where the name does not tell', async () => {
  const data = { items: [1, 2] };
  expect((await render('/a.md', '{{#items}}{{.}}{{/items}}', data)).rendered.text).toBe('12');
  expect((await render('/a.tpl', '{% for i in items %}{{ i }}{% endfor %}', data)).rendered.text).toBe('12');
});

test.each([
  ['a.tmpl', '{{ range .Items }}a{{ end }}', 'Go templates'],
  ['a.j2', '{% include "secret.txt" %}', 'include'],
  ['a.hbs', '{{#each a}}b{{/each}}', 'Handlebars'],
  ['broken.j2', '{{ a }}', 'broken.sample.json: value expected at line 2'],
  [
    'a.j2',
    '{% set n = namespace(a=[1]) %}{% for i in range(60) %}{% set n.a = [n.a, n.a] %}{% endfor %}{{ n.a }}',
    'limit',
  ],
])('%s falls back to placeholders, and says why: %s', async (name, text, reason) => {
  const result = await render(folder({ 'broken.sample.json': '{\n"a": }' })(name), text, {});
  expect(result).toEqual({ note: expect.stringContaining(reason) });
});

test('a finding that only rendering shows is placed in the template, and the others are not repeated', async () => {
  const text = `{% for a in list %}\n- {{ a }}\n{% endfor %}\n\n{{ note }}\n---\n\n${GLUED}`;
  const analysis = new Analysis(settings);
  const own = analysis.update(text).findings().findings;
  const { rendered } = await render('/a.j2', text, { list: [1, 2, 3], note: PROSE });
  const glued = withRenderedFindings(own, rendered, analysis).filter(({ rule }) => rule === 'glued-rule');
  expect(glued.map(({ start, end }) => text.slice(start, end))).toEqual(['{{ note }}\n---', `${PROSE}\n---`]);
  expect(glued[0]).toMatchObject({ message: expect.stringMatching(/^With the sample values: /), fixes: [] });
});
