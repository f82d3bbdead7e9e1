import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { eventually, PROSE, startSession } from './session';

const shows = (document, ...rules) => eventually(async () => expect(await document.rules()).toEqual(rules));

it('reports a fault of a template with no sample', async () => {
  const template = (await startSession()).open('a.md.j2', 'Hi\n{% if a %}\n');
  expect((await template.diagnostics()).map((found) => [found.code, template.textOf(found)])).toEqual([
    ['template-error', '{% if a %}'],
  ]);
});

it('follows unsaved sample values in every scenario, and the saved ones once they are closed', async () => {
  const saved = JSON.stringify({ $scenarios: { one: { n: 1 }, two: { n: 2 } } });
  const session = await startSession({ files: { 'a.sample.json': saved } });
  const template = session.open('a.md.j2', '{{ 1 / n }}');
  await shows(template);
  const sample = session.open('a.sample.json', saved, 'json').replace('2', '0');
  await shows(template, 'template-error');
  await sample.close();
  await shows(template);
});

it('follows a file that a template includes from the workspace', async () => {
  const session = await startSession({ files: { 'bot/a.sample.json': {}, 'shared/part.md': `${PROSE}\n---\n` } });
  const template = session.open('bot/a.md.j2', '{% include "shared/part.md" %}\n');
  await shows(template, 'glued-rule');
  await eventually(async () => {
    // Again each time, since the watcher takes its first look some time after it starts.
    session.write('shared/part.md', 'Fine');
    expect(await template.rules()).toEqual([]);
  });
});

it('creates a sample file from a quick fix on a tag, and opens it', async () => {
  const session = await startSession({ capabilities: { window: { showDocument: { support: true } } } });
  const template = session.open('a.md.j2', 'Hi\n{{ who }}');
  expect(await template.actions(template.at('Hi'))).toEqual([]);
  const [{ command }] = await template.actions(template.at('who'));
  await session.connection.sendRequest('workspace/executeCommand', command);
  expect(JSON.parse(readFileSync(join(session.root, 'a.sample.json'), 'utf8'))).toMatchObject({ who: 'who' });
  expect(session.asked('window/showDocument')).toMatchObject([{ uri: session.uri('a.sample.json') }]);
  expect(await template.actions(template.at('who'))).toEqual([]);
});

it("keeps a sample's and a template's words as text in the preview", async () => {
  const session = await startSession({ files: { 'a.sample.json': { $scenarios: { '"><img>': {}, b: {} } } } });
  const { parts } = await session.open('a.md.j2', '{{ 1 / 0 }}').askOwn('preview');
  expect(parts.join('')).toContain('<button name="reveal" value="3">');
  expect(parts.join('')).not.toContain('<img>');
});

it("checks a receiver's template in YAML, fixes it there, and previews it once it has sample values", async () => {
  const session = await startSession();
  const yaml = 'receivers:\n  - telegram_configs:\n      - message: |\n          {{ .CommonLabels.job }}<br>down\n';
  const config = session.open('alertmanager.yml', yaml, 'yaml');
  await shows(config, 'refused-message');
  const actions = await config.actions(config.at('<br>'));
  expect(actions[0].title).toBe('Write it for Telegram');
  await session.connection.sendRequest(
    'workspace/executeCommand',
    actions.find(({ title }) => title.startsWith('Create')).command,
  );
  expect((await config.askOwn('preview')).parts.join('')).toMatch(/Alertmanager posts this to Telegram[^]*node/);
});

it('previews a template that looks like code for whoever asks', async () => {
  const template = (await startSession()).open('a.tmpl', 'host: {{ .a }}\nlevel: {{ .b }}\nsince: {{ .c }}\n');
  expect((await template.askOwn('preview')).parts.join('')).toContain('level');
});
