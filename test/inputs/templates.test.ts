import { symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Analysis } from '../../server/src/engine/analysis';
import { resolveSettings } from '../../server/src/engine/options/settings';
import { templateFindings } from '../../server/src/inputs/templates/findings';
import { renderSamples, renderScenarios } from '../../server/src/inputs/templates/sampled';
import { starterFor } from '../../server/src/inputs/templates/starter';
import { parseSampleValues } from '../../server/src/inputs/templates/values';
import { folder } from './folder';
import { GLUED, PROSE, utf16 } from './texts';

function request(path, text, { data = undefined, options = {}, ...more } = {}) {
  const settings = resolveSettings({ kind: 'prompt', frontMatter: true, tags: 'multiline', ...options });
  return { path, text, settings, data: data && parseSampleValues(JSON.stringify(data), '--data'), ...more };
}

const render = (path, text, more?) => renderSamples(request(path, text, more));

async function check(path, text, more?) {
  const asked = request(path, text, more);
  const findings = templateFindings(new Analysis(asked.settings).update(text), await renderScenarios(asked));
  return findings.map((finding) => ({ ...finding, on: text.slice(finding.start, finding.end) }));
}

describe('values', () => {
  it('come from --data, then the sample file, then front matter', async () => {
    const at = folder({ 'note.sample.json': utf16('{"b": "file", "c": "file"} // ours') });
    const frontMatter = '---\nnote: "{{ a }}"\nsample: { a: own, b: own, c: own }\n---\n';
    const { rendered } = await render(at('note.md.j2'), `${frontMatter}{{ a }} {{ b }} {{ c }}\n`, {
      data: { c: 'flag' },
    });
    expect(rendered.text).toBe(`${frontMatter}own file flag`);
  });

  it('keep floats, large integers and the order of keys', async () => {
    const at = folder({ 'a.sample.json': '{"a": {"2": 4.0, "1": 9007199254740993}}' });
    const { rendered } = await render(at('a.j2'), '---\nsample: { b: [1, 1.0] }\n---\n{{ a }} {{ b }}');
    expect(rendered.text).toMatch(/\n\{'2': 4.0, '1': 9007199254740993\} \[1, 1.0\]$/);
  });

  it.each([
    'inputs:\n  a: { type: string, default: one }\n  b: { type: string }',
    'inputs:\n  - { name: a, example: one }\n  - name: b',
    'inputs:\n  a: one',
  ])("come from Prompty's %j", async (inputs) => {
    const { rendered, note } = await render(folder()('a.prompty'), `---\n${inputs}\n---\n{{a}} {{b}}`);
    expect(rendered.text).toMatch(/\none \{\{ b \}\}$/);
    expect(note).toBe('No sample value for: b.');
  });

  it('come from the editor before the disk', async () => {
    const at = folder({ 'a.sample.json': { a: 'saved' } });
    const openText = (path) => (path === at('a.sample.json') ? '{"a": "unsaved"}' : undefined);
    expect((await render(at('a.j2'), '{{ a }}', { openText })).rendered.text).toBe('unsaved');
  });

  it('may be several scenarios, which share what stands beside them', async () => {
    const at = folder({ 'a.sample.json': { a: 0, b: 0, c: 0, $scenarios: { one: { a: 1 }, two: { a: 2, c: 2 } } } });
    const all = await renderScenarios(request(at('a.j2'), '{{ a }}{{ b }}{{ c }}', { data: { c: 9 } }));
    expect(all.map(({ rendered }) => rendered.text)).toEqual(['109', '209']);
    expect((await render(at('a.j2'), '{{ a }}', { scenario: 'two' })).scenario).toEqual({
      all: ['one', 'two'],
      chosen: 'two',
    });
    expect((await render(at('a.j2'), '{{ a }}', { scenario: 'gone' })).scenario.chosen).toBe('one');
  });

  it('are needed, and so are tags', async () => {
    const at = folder({ 'plain.sample.json': {}, 'other.json': { a: 1 } });
    expect((await render(at('a.j2'), '{{ a }}')).rendered).toBeUndefined();
    expect(await render(at('plain.md'), 'No tags')).toBeUndefined();
    expect((await render(at('a.prompty'), '---\nsample: other.json\n---\n{{ a }}')).rendered).toBeUndefined();
  });
});

it.each([
  ['a.md', '{{#items}}{{.}}{{/items}}', '12'],
  ['a.tpl', '\uFEFF{% for i in items %}{{ i }}{% endfor %}', '12'],
  ['a.tmpl', '{{ .items }}', '[1 2]'],
  ['a.prompty', '---\ntemplate: mustache\n---\n{{items}}', '1,2'],
  ['a.prompty', '---\ntemplate: { format: { kind: mustache } }\n---\n{{items}}', '1,2'],
  ['a.prompty', '---\ntemplate: { type: jinja2 }\n---\n{{items}}', '[1, 2]'],
])('the language of %s: %j', async (name, text, ending) => {
  const { rendered } = await render(folder()(name), text, { data: { items: [1, 2] } });
  expect(rendered.text.slice(-ending.length)).toBe(ending);
});

it.each([
  ['broken.j2', '{{ a }}', 'broken.sample.json: value expected at line 2'],
  ['listed.j2', '{{ a }}', '"$scenarios" must hold an object'],
  ['a.prompty', '---\ntemplate: liquid\n---\n{{ a }}', '"liquid" is not supported'],
  ['a.j2', '{{ "a" * 10**9 }}', 'limit of 1,000,000 characters'],
  ['a.j2', `{{ ${'('.repeat(20_000)}1${')'.repeat(20_000)} }}`, 'nested too deeply'],
])('%s falls back to placeholders, and says why (%#)', async (name, text, reason) => {
  const at = folder({ 'broken.sample.json': '{\n"a": }', 'listed.sample.json': { $scenarios: [] } });
  const { rendered, error, note } = await render(at(name), text, { data: {} });
  expect([rendered, error, note]).toEqual([undefined, undefined, expect.stringContaining(reason)]);
});

it('includes only what is in the workspace, and nothing hidden', async () => {
  const at = folder({
    'secret.md': 'x',
    'work/.env': 'x',
    'work/shared/foot.md': '\uFEFFfoot {{ a }}\n',
    'work/bot/head.md': 'head',
  });
  symlinkSync(at('secret.md'), at('work/link.md'));
  symlinkSync(at('work/.env'), at('work/env.md'));
  symlinkSync(at(''), at('work/up'));
  const refused = [
    '../../secret.md',
    'secret.md',
    'link.md',
    'env.md',
    'up/secret.md',
    '.env',
    at('secret.md'),
    'shared',
  ];
  const text = ['./head.md', 'shared/foot.md', ...refused]
    .map((name) => `{% include ${JSON.stringify(name)} %}`)
    .join('|');
  const { rendered, note } = await render(at('work/bot/a.j2'), text, { data: { a: 1 }, workspace: at('work') });
  expect(rendered.text.split('|')).toEqual([
    'head',
    'foot 1',
    ...refused.map((name) => `{{ include ${JSON.stringify(name)} }}`),
  ]);
  expect(note).toContain(refused.join(', '));
});

it('follows a link to a sample file only within the workspace', async () => {
  const at = folder({ 'far.json': { a: 'far' }, 'work/near.json': { a: 'near' } });
  const linkedTo = (target, name) => {
    symlinkSync(at(target), at(`work/${name}.sample.json`));
    return render(at(`work/${name}.j2`), '{{ a }}', { workspace: at('work') });
  };
  expect((await linkedTo('work/near.json', 'a')).rendered.text).toBe('near');
  const { rendered, note } = await linkedTo('far.json', 'b');
  expect([rendered, note]).toEqual([undefined, expect.stringContaining('b.sample.json: it is a link that leads out')]);
});

describe('findings', () => {
  it('that only rendering shows stand in the template, and the others are not repeated', async () => {
    const text = `{% for a in list %}\n- {{ a }}\n{% endfor %}\n\n{{ note }}\n---\n\n${GLUED}`;
    const glued = (await check('/a.j2', text, { data: { list: [1, 2, 3], note: PROSE } })).filter(
      ({ rule }) => rule === 'glued-rule',
    );
    expect(glued.map(({ on }) => on)).toEqual(['{{ note }}\n---', `${PROSE}\n---`]);
    expect(glued[0]).toMatchObject({ message: expect.stringMatching(/^With the sample values: /), fixes: [] });
  });

  it('name their scenario', async () => {
    const data = { $scenarios: { fine: { n: 1 }, empty: { n: 0 } } };
    expect(await check('/a.j2', 'a {{ 1 / n }}', { data })).toMatchObject([
      { rule: 'template-error', on: '1 / n', message: 'With the sample values "empty": This divides by zero.' },
    ]);
  });

  it('judge the size of the rendering, and not of all branches together', async () => {
    const text = `{{ if .a }}${'a '.repeat(40)}{{ else }}${'b '.repeat(40)}{{ end }}`;
    const options = { kind: 'reply', target: 'markdown', chunking: { maxSize: 100 } };
    expect(await check('/a.tmpl', text, { options })).toMatchObject([{ rule: 'message-too-long' }]);
    expect(await check('/a.tmpl', text, { options, data: { a: true } })).toEqual([]);
  });

  it('include a fault of syntax with no sample, below front matter, in either language', async () => {
    const text = '---\na: 1\n---\n{{ if .a }}\n';
    expect(await check('/a.tmpl', text)).toMatchObject([
      { rule: 'template-error', severity: 'error', on: '{{ if .a }}' },
    ]);
    expect((await check('/a.tmpl', text, { options: { locale: 'zh-CN' } }))[0].message).toBe(
      '“{{ if }}”没有闭合，缺少“{{ end }}”。',
    );
    expect(await check('/a.tmpl', text, { options: { rules: { 'template-error': 'off' } } })).toEqual([]);
    expect(await check('/a.tmpl', '<!-- chatmd-disable template-error -->\n\n{{ if .a }}')).toEqual([]);
  });

  it('leave a fence beside a control tag to the rendering', async () => {
    const text = '{{ if .a }}```json\n1\n{{ if .b }}```{{ end }}{{ end }}\n```{{ if .a }}{{ end }}\n\nMore';
    expect(await check('/a.tmpl', text)).toEqual([]);
    expect(await check('/a.tmpl', text, { data: { a: true, b: false } })).toEqual([]);
    expect(await check('/a.tmpl', text, { data: { a: true, b: true } })).toMatchObject([{ rule: 'unclosed-fence' }]);
  });

  it('name an unknown function once, as a note', async () => {
    expect(await check('/a.j2', '{{ a | shout }} {{ b | shout }}')).toMatchObject([
      { severity: 'info', start: 7, on: 'shout' },
    ]);
  });

  it.each([
    ['/guide.md', 'Write {% if a %} to start a block.'],
    ['/a.tmpl', 'Answer with {{"a": 1}} to {question}.'],
    ['/nginx.conf.j2', '{% if a %}'],
  ])('spare %s, which may be no template of ours', async (path, text) => {
    expect(await check(path, text)).toEqual([]);
  });
});

describe('a first sample file', () => {
  it.each([
    [
      'alert.v2.chat.md.tmpl',
      '{{ range .Alerts }}{{ .Status }} {{ .Labels.pod }} {{ .Annotations.runbook }}{{ end }}',
      ['firing pod runbook', 'resolved pod runbook'],
    ],
    ['alert.v2.tpl', '{{ range .alerts }}{{ .status }} {{ .labels.pod }}{{ end }}', ['firing pod', 'resolved pod']],
    [
      'alert.v2.md.tpl',
      '{{ $event.IsRecovered }} {{ $event.GroupName }} {{ $labels.ip }}',
      ['false GroupName ip', 'true GroupName ip'],
    ],
    ['alert.v2.prompt.md', 'Hi {{ who }}', ['Hi who']],
  ])('for %s renders with nothing missing', async (name, text, renderings) => {
    const at = folder();
    const starter = await starterFor(request(at(name), text));
    expect(starter.path).toBe(at('alert.v2.sample.json'));
    const opened = request(at(name), text, { openText: (path) => (path === starter.path ? starter.text : undefined) });
    const all = await renderScenarios(opened);
    expect(all.flatMap(({ note }) => note ?? [])).toEqual([]);
    expect(all.slice(0, renderings.length).map(({ rendered }) => rendered.text)).toEqual(renderings);
    expect(await starterFor(opened)).toBeUndefined();
  });

  it('is not offered where it would not help', async () => {
    const at = folder();
    expect(await starterFor(request(at('a.j2'), '{{ 1 }}'))).toBeUndefined();
    expect(await starterFor(request(at('a.j2'), '{{ a }'))).toBeUndefined();
    expect(await starterFor(request(at('a.chat.md'), 'Use `${a}`:\n```js\nf(`${b}`)\n```'))).toBeUndefined();
    expect(await starterFor(request(at('a.md'), '{{ a }}', { options: { kind: 'document' } }))).toBeUndefined();
  });
});
