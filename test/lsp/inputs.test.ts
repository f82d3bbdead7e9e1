import { describe, expect, test } from 'vitest';
import { eventually, GLUED, PROSE, shareServer, startSession, UNGLUED } from './session';

const openFile = shareServer();

const record = (role, content) => JSON.stringify({ messages: [{ role, content }] });

describe('a log', () => {
  test('gets its findings inside the string, and a fix with the right escapes', async () => {
    const reply = `"Quoted" 😀\n\n${GLUED}`;
    const log = openFile('a.jsonl', `${record('user', GLUED)}\n${record('assistant', reply)}\n`, 'jsonl');
    const glued = (await log.diagnostics()).filter(({ code }) => code === 'glued-rule');
    expect(glued.map((diagnostic) => log.textOf(diagnostic))).toEqual([`${PROSE}\\n---`]);
    const position = glued[0].range.start;
    expect(position.line).toBe(1);

    expect((await log.actions(position)).map(({ title }) => title).join()).not.toMatch(/Ignore|all safe/);
    expect(await log.actions(position, ['source.fixAll'])).toEqual([]);
    expect(await log.askOwn('sanitize')).toBeNull();
    await log.act(position);
    expect(log.text.split('\n')[1]).toBe(record('assistant', reply.replace('\n---', '\n\n---')));
    expect(await log.rules()).not.toContain('glued-rule');
  });

  test('is read at the configured field', async () => {
    const session = await startSession({ files: { '.chatmd.json': { field: 'result.said' } } });
    expect(await session.open('a.jsonl', JSON.stringify({ result: { said: GLUED } }), 'jsonl').rules()).toContain(
      'glued-rule',
    );
  });

  test('goes on after a broken line', async () => {
    const good = record('assistant', GLUED);
    const log = openFile('untitled:Untitled-1', `${good}\n{"messages": [\n${good}`, 'jsonl');
    const rules = (await log.rules()).filter((rule) => ['glued-rule', 'broken-record'].includes(rule));
    expect(rules).toEqual(['glued-rule', 'broken-record', 'glued-rule']);
    expect(await log.askOwn('overview')).toMatchObject({ kind: 'log' });
  });

  test.each([JSON.stringify({ name: 'a', description: GLUED }), '{ "name": ', '// a comment\n{ "a": 1, }'])(
    'is not what %s is',
    async (text) => {
      const file = openFile('package.json', text, 'json');
      expect(await file.diagnostics()).toEqual([]);
      expect(await file.askOwn('overview')).toBeNull();
      expect(await file.ask('foldingRange')).toBeNull();
    },
  );
});

describe('a table or YAML', () => {
  const inYaml = (text) => `alert:\n  text: |\n${text.replace(/^(?=.)/gm, '    ')}`;
  const filler = '1,Fine\n'.repeat(20_000);

  test.each([
    ['a.csv', 'log', (text) => `id,reply\n1,"${text}"\n`],
    ['long.csv', 'log', (text) => `id,reply\n1,"${text}"\n${filler}`],
    ['a.tsv', 'log', (text) => `问题\t回答\n你好\t"${text}"\n`],
    ['a.yml', 'prompt', inYaml],
  ])('%s gets its findings in place, and their fixes', async (name, kind, holding) => {
    const file = openFile(name, holding(GLUED), 'plaintext');
    expect((await file.rules())[0]).toBe('glued-rule');
    expect(await file.askOwn('overview')).toMatchObject({ kind });
    await file.act(file.at('deployment'));
    expect(file.text.replace(/ +$/gm, '')).toBe(holding(UNGLUED));
  });

  test.each([
    ['prices.csv', 'grain,price\nrye,50,"'],
    ['ci.yml', 'steps:\n  - run: |\n      make\n      ---\n'],
    ['chart.yaml', 'a: {{ .Values.a }\n'],
  ])('%s, which holds no text of a bot, gets nothing', async (name, text) => {
    const file = openFile(name, text, 'plaintext');
    expect([await file.diagnostics(), await file.askOwn('overview')]).toEqual([[], null]);
  });
});

describe('a template', () => {
  const TEMPLATE = '# Report\n\n{{ summary }}\n---\n\n{{ footer }}\n';

  test('gets what appears only with its sample values, and follows them', async () => {
    const session = await startSession({ files: { 'a.sample.json': { summary: PROSE } } });
    const file = session.open('a.md.j2', TEMPLATE, 'jinja');
    const [note, ...others] = await file.diagnostics();
    expect(note.message).toContain('footer');
    const glued = others.find(({ code }) => code === 'glued-rule');
    expect(glued.message).toContain('sample values');
    expect(file.textOf(glued)).toBe('{{ summary }}\n---');

    session.write('a.sample.json', { summary: 'Fine', footer: 'Bye' });
    await eventually(async () => expect(await file.rules()).not.toContain('glued-rule'));
  });

  test('takes sample values from its front matter', async () => {
    const file = openFile('a.prompty', `---\nsample:\n  summary: ${PROSE}\n---\n${TEMPLATE}`, 'plaintext');
    expect(await file.rules()).toContain('glued-rule');
  });

  test('publishes 100 of a rule, counting those that need its values', async () => {
    const session = await startSession({ files: { 'a.sample.json': { summary: PROSE } } });
    const diagnostics = await session.open('a.md.j2', '{{ summary }}\n---\n\n'.repeat(105), 'jinja').diagnostics();
    expect(diagnostics).toHaveLength(100);
    expect(diagnostics[99].message).toContain('More of this rule follow');
  });

  test('of something else is left alone', async () => {
    const file = openFile('deployment.yaml.j2', GLUED, 'jinja');
    expect(await file.diagnostics()).toEqual([]);
    expect(await file.askOwn('overview')).toBeNull();
  });
});
