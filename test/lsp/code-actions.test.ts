import { describe, expect, test } from 'vitest';
import { GLUED, PROSE, shareServer, startSession, TABLE, UNGLUED } from './session';

const openFile = shareServer();

const TOP = { line: 0, character: 0 };
const FIX_ALL = ['source.fixAll.chatMarkdown'];

test.each(['\n', '\r\n'])('the preferred fix inserts one empty line, with the ending %j', async (ending) => {
  const file = openFile('a.md', GLUED.replaceAll('\n', ending));
  const actions = await file.actions(TOP);
  expect(actions.filter((action) => action.isPreferred)).toEqual([actions[0]]);
  expect(actions[0].diagnostics).toEqual(await file.diagnostics());
  await file.act(TOP);
  expect(file.text).toBe(UNGLUED.replaceAll('\n', ending));
  expect(await file.rules()).toEqual([]);
});

test('the second fix makes a heading', async () => {
  const file = openFile('a.md', GLUED);
  file.apply((await file.actions(TOP))[1].edit.changes[file.document.uri]);
  expect(file.text).toBe(`## ${PROSE}\nNext steps\n`);
});

test('offers nothing away from a finding', async () => {
  const file = openFile('a.md', GLUED);
  expect(await file.actions(file.at('steps'))).toEqual([]);
});

test('ties edits to the version for a client that takes that', async () => {
  const session = await startSession({ capabilities: { workspace: { workspaceEdit: { documentChanges: true } } } });
  const file = session.open('a.md', GLUED).replace('Next', 'Then');
  const [{ edit }] = await file.actions(TOP);
  expect(edit.documentChanges[0].textDocument).toEqual({ uri: file.document.uri, version: 2 });
});

describe('fix all', () => {
  test.each(['source', 'source.fixAll', ...FIX_ALL])('asked for as %s, covers what was not published', async (kind) => {
    const file = await openFile('a.md', `${GLUED}\n`.repeat(130)).act(TOP, /all/, [kind]);
    expect(file.text).toBe(`${UNGLUED}\n`.repeat(130));
  });

  test('on save outlasts a change of settings', async () => {
    const session = await startSession();
    const file = session.open('a.md', `${GLUED}\n`.repeat(3000));
    const fixed = file.act(TOP, /all/, FIX_ALL);
    await session.configure({ chatMarkdown: { target: 'slack' } });
    expect((await fixed).text).toBe(`${UNGLUED}\n`.repeat(3000));
  });

  test.each([
    ['a.prompt.md', 'markdown'],
    ['SKILL.md', 'markdown'],
    ['a.md.j2', 'plaintext'],
    ['a.md', 'instructions'],
  ])('on save leaves %s (%s) alone, while quick fixes work', async (name, language) => {
    const file = openFile(name, `${GLUED}\n${GLUED}`, language);
    expect(await file.actions(TOP, FIX_ALL)).toEqual([]);
    expect((await file.act(TOP, /all safe/, ['quickfix'])).text).toBe(`${UNGLUED}\n${UNGLUED}`);
  });
});

describe('fix all of a rule', () => {
  test('applies the preferred fix past the findings that are shown, and leaves other rules', async () => {
    const file = openFile('a.md', `${'#Title here\n\n'.repeat(130)}${GLUED}`);
    await file.act(TOP, /^Fix all .*heading-space/);
    expect(file.text).toBe(`${'# Title here\n\n'.repeat(130)}${GLUED}`);
  });

  test('writes the escapes of a log', async () => {
    const log = (content) => `${JSON.stringify({ role: 'assistant', content })}\n`.repeat(2);
    const file = openFile('a.jsonl', log(GLUED), 'jsonl');
    expect((await file.act(file.at(PROSE), /^Fix all .*glued-rule/)).text).toBe(log(UNGLUED));
  });

  test('is not offered for a single finding', async () => {
    const actions = await openFile('a.md', GLUED).actions(TOP);
    expect(actions.filter(({ title }) => title.startsWith('Fix all'))).toEqual([]);
  });
});

describe('a template that is posted as it is', () => {
  const HEAD = '---\nchatmd: { kind: reply, sender: direct, target: telegram }\n---\n';
  const BODY = '**Host** {{ host }}<br>**State** down\n';

  test('is converted by one action', async () => {
    const file = openFile('a.j2', HEAD + BODY, 'plaintext');
    await file.act(file.at('<br>', 1), /^Convert the whole file for Telegram/);
    expect(file.text).toMatch(/<b>Host<\/b> \{\{ host ?\| ?e(?:scape)? \}\}\n<b>State<\/b> down/);
    expect((await file.rules()).filter(Boolean)).toEqual([]);
  });

  test('is converted inside the YAML that holds it', async () => {
    const config = (message) =>
      `route: { receiver: a }\nreceivers:\n  - name: a\n    telegram_configs:\n      - message: |\n          ${message}\n`;
    const file = openFile('alertmanager.yml', config('**{{ .Status }}**'), 'yaml');
    await file.act(file.at('**', 1), /^Convert all/);
    expect(file.text).toBe(config('<b>{{ .Status }}</b>'));
  });

  test('says what a conversion leaves, and offers none for that', async () => {
    const yaml =
      'receivers:\n  - telegram_configs:\n      - message: >\n          **{{ .Status }}** a<br>\n          b\n';
    const session = await startSession();
    const file = session.open('alertmanager.yml', yaml, 'yaml');
    const convert = { command: 'chatMarkdown.convert', arguments: [file.document.uri] };
    await file.act(file.at('**', 1), /^Convert all/);
    expect((await file.actions(file.at('<br>', 1))).filter(({ title }) => title.startsWith('Convert'))).toEqual([]);
    await session.connection.sendRequest('workspace/executeCommand', convert);
    file.replace('<br>', '');
    await session.connection.sendRequest('workspace/executeCommand', convert);
    const left = '1 finding is left to fix by hand (refused-message).';
    expect(session.received('window/showMessage').map(({ message }) => message)).toEqual([
      left,
      left,
      'There is nothing to convert.',
    ]);
  });

  test("gets ignore comments in its engine's syntax, since any other would be posted", async () => {
    const file = openFile('a.j2', HEAD + BODY, 'plaintext');
    await file.act(file.at('**Host', 1), /foreign-syntax here/);
    expect(file.text).toBe(`${HEAD}{# chatmd-disable-next-line foreign-syntax -#}\n${BODY}`);
    expect(await file.rules()).not.toContain('foreign-syntax');
  });
});

describe('MDX', () => {
  const IMPORT = "import Tabs from './tabs'\n\n";

  test.each([
    [/empty line/, IMPORT + UNGLUED],
    [/here/, `${IMPORT}{/* chatmd-disable-next-line glued-rule */}\n\n${GLUED}`],
    [/in this file/, `{/* chatmd-disable glued-rule */}\n\n${IMPORT}${GLUED}`],
  ])('gets the action %s in its own syntax', async (title, expected) => {
    const file = openFile('a.mdx', IMPORT + GLUED, 'mdx');
    await file.act(file.at(PROSE), title);
    expect([file.text, await file.rules()]).toEqual([expected, []]);
  });

  test('has no finding inside an expression', async () => {
    const file = openFile('a.mdx', `<Code text={\`\n\n${GLUED}\n\`} />\n`, 'mdx');
    expect(await file.rules()).toEqual([]);
  });
});

describe('ignore comments', () => {
  const next = (rule) => `<!-- chatmd-disable-next-line ${rule} -->\n`;
  const around = (rule, block) => `<!-- chatmd-disable ${rule} -->\n${block}<!-- chatmd-enable ${rule} -->\n`;
  const ROW_TYPO = `${TABLE}| Oats | [msg] |\n`;
  const SHARED = 'One\ntwo[MSG]three [msg]\nfour[MSG]five\nsix\n';
  const FENCE = '```\none\n[MSG]\n```\n';

  test.each([
    ['a line', GLUED, PROSE, 'glued-rule', next('glued-rule') + GLUED],
    ['a paragraph', `Intro\n${PROSE}\n---\n`, PROSE, 'glued-rule', around('glued-rule', `Intro\n${PROSE}\n---\n`)],
    ['a table', ROW_TYPO, '[msg]', 'marker-typo', around('marker-typo', ROW_TYPO)],
    ['a list', '- a\n- b [msg]\n- c\n', '[msg]', 'marker-typo', around('marker-typo', '- a\n- b [msg]\n- c\n')],
    ['a line shared with a marker', SHARED, '[msg]', 'marker-typo', around('marker-typo', SHARED)],
    ['a fence', FENCE, '[MSG]', 'marker-in-code', around('marker-in-code', FENCE)],
  ])('silence one finding in %s without entering it', async (_, block, needle, rule, silenced) => {
    const file = openFile('a.chat.md', `Hello\n\n${block}\nBetween\n\n${block}`);
    await file.act(file.at(needle, 1), new RegExp(`${rule} here`));
    expect(file.text).toBe(`Hello\n\n${silenced}\nBetween\n\n${block}`);
    expect((await file.rules()).filter((found) => found === rule)).toHaveLength(1);
  });

  test.each([
    ['a table', `One\n\n[MSG]\n\n${TABLE}\n[MSG]\n\nTwo\n`, '| Grain'],
    ['a table at the top', TABLE, '| Grain'],
    ['a fence', 'One\n\n```js\nrun();\n```\n', '```js'],
  ])('silence the note on %s, and change nothing that is sent', async (_, text, needle) => {
    const file = openFile('a.chat.md', text);
    const sent = async () => (await file.askOwn('preview')).parts.slice(1);
    const before = await sent();
    await file.act(file.at(needle), /unsupported-syntax here/);
    expect(await file.rules()).toEqual([]);
    expect(await sent()).toEqual(before);
  });

  test('are not put among fences that are misread', async () => {
    const file = openFile('a.chat.md', 'Hi\n\n```markdown\nRun:\n```sh\nmake\n```\n\n[msg]\n```\n');
    const range = { start: file.at('Run'), end: file.at('msg') };
    const actions = await file.ask('codeAction', { range, context: { diagnostics: [] } });
    const titles = actions.map(({ title }) => title);
    expect(titles).toContainEqual(expect.stringMatching(/in this file$/));
    expect(titles).not.toContainEqual(expect.stringMatching(/(?:marker-typo|unsupported-syntax) here$/));
  });

  test('write no comment inside a fence that never closes', async () => {
    const file = openFile('a.chat.md', '```\none\n[MSG]');
    await file.act(file.at('[MSG]'), /marker-in-code here/);
    expect(file.text).toBe('<!-- chatmd-disable marker-in-code -->\n```\none\n[MSG]');
  });

  test.each([
    ['', '\n'],
    ['\uFEFF', '\n'],
    ['---\r\ntitle: a\r\n---\r\n', '\r\n'],
  ])('silence a file, after %j', async (head, ending) => {
    const body = `${GLUED}\n${GLUED}`.replaceAll('\n', ending);
    const file = openFile('a.md', head + body);
    await file.act(file.at(PROSE, 1), /in this file/);
    expect(file.text).toBe(`${head}<!-- chatmd-disable glued-rule -->${ending}${body}`);
    expect(await file.rules()).toEqual([]);
  });
});
