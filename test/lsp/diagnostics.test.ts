import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventually, GLUED, PROSE, shareServer, startSession, TABLE } from './session';

const openFile = shareServer();

test('pushes a finding with its version, range and documentation, and follows edits', async () => {
  const session = await startSession();
  const file = session.open('a.md', `😀 中文\n\n${GLUED}`);
  const [diagnostic, ...others] = await file.diagnostics();
  expect(others).toEqual([]);
  expect(diagnostic).toMatchObject({ code: 'glued-rule', severity: 2, source: 'chatmd' });
  expect(diagnostic).not.toHaveProperty('data');
  expect(file.textOf(diagnostic)).toBe(`${PROSE}\n---`);
  expect(diagnostic.codeDescription.href).toMatch(/\/docs\/rules\.md#glued-rule$/);
  expect(existsSync(fileURLToPath(diagnostic.codeDescription.href))).toBe(true);

  expect(await file.replace('---', '\n---').rules()).toEqual([]);
  expect(session.requests).toEqual([]);
});

test('clears the diagnostics of a closed document', async () => {
  const session = await startSession();
  const file = session.open('a.md', GLUED);
  await file.diagnostics();
  await file.close();
  await eventually(() => expect(session.published('a.md').at(-1).diagnostics).toEqual([]));
});

test.each([
  ['README.md', 'markdown', []],
  ['a.prompt.md', 'prompt', []],
  ['a.chat.md', 'markdown', ['unsupported-syntax']],
  ['A.CHAT.MD', 'markdown', ['unsupported-syntax']],
  ['notes.md', 'chat-markdown', ['unsupported-syntax']],
  ['untitled:Untitled-1', 'chat-markdown', ['unsupported-syntax']],
  ['untitled:Untitled-1', 'markdown', []],
])('a table in %s, opened as %s, gets %j', async (name, language, rules) => {
  expect(await openFile(name, TABLE, language).rules()).toEqual(rules);
});

test('publishes 100 of a rule and says that more follow', async () => {
  const diagnostics = await openFile('a.md', `${GLUED}\n`.repeat(130)).diagnostics();
  expect(diagnostics).toHaveLength(100);
  expect(diagnostics.filter(({ message }) => message.includes('More of this rule follow'))).toEqual([diagnostics[99]]);
});

test("speaks the editor's language, unless the options name another", async () => {
  const session = await startSession({ locale: 'zh-cn', files: { 'en/.chatmd.json': { locale: 'en' } } });
  const [chinese] = await session.open('a.md', GLUED).diagnostics();
  const [english] = await session.open('en/a.md', GLUED).diagnostics();
  expect(chinese.message).toMatch(/\p{Script=Han}/u);
  expect(english.message).not.toMatch(/\p{Script=Han}/u);
});

test('an edited document gets the diagnostics of its text opened afresh', async () => {
  const session = await startSession();
  const edited = session.open('edited.chat.md', `${GLUED}\n[MSG]\n\n${TABLE}\n${GLUED}`);
  const pieces = fc.constantFrom('', '\n', '\r\n', '---\n', '```\n', '[MSG]', '[msg]', '好。', '😀', '**', PROSE);
  const edits = fc.sample(fc.tuple(fc.nat(), fc.nat(8), pieces), { seed: 7, numRuns: 60 });
  for (const [index, [place, length, newText]] of edits.entries()) {
    const start = place % (edited.text.length + 1);
    const range = { start: edited.document.positionAt(start), end: edited.document.positionAt(start + length) };
    edited.apply([{ range, newText }]);
    const fresh = session.open(`${index}.chat.md`, edited.text);
    expect(await edited.diagnostics()).toEqual(await fresh.diagnostics());
    await fresh.close();
  }
});

const LARGE = Array.from({ length: 6000 }, (_, index) => `Item **${index}** has a [link](u${index}).\n\n`).join('');

test('a large document holds up no other, and its stale versions are dropped', async () => {
  const session = await startSession();
  const large = session.open('large.chat.md', LARGE + GLUED);
  large.replace('Item', 'First').replace('First', 'One');
  await session.open('small.md', GLUED).diagnostics();
  expect(await large.rules()).toContain('glued-rule');
  const order = session.received('textDocument/publishDiagnostics');
  expect(order.map(({ uri, version }) => [uri.split('/').at(-1), version])).toEqual([
    ['small.md', 1],
    ['large.chat.md', 3],
  ]);
});

test('a request that an edit overtakes is refused as stale', async () => {
  const large = openFile('large.chat.md', LARGE);
  const symbols = large.ask('documentSymbol');
  large.replace('Item', 'First');
  await expect(symbols).rejects.toMatchObject({ code: -32801 });
});

test('a closed document frees its memory', async () => {
  const session = await startSession();
  const heldWith = async (name, text) => {
    const file = session.open(name, text);
    await file.askOwn('overview');
    const open = await session.heapSize();
    await file.close();
    await session.open(`after-${name}`, GLUED).diagnostics();
    return { open, closed: await session.heapSize() };
  };
  const { closed: warm } = await heldWith('warm.chat.md', LARGE.slice(0, 20_000));
  const { open, closed } = await heldWith('large.chat.md', LARGE.slice(0, 200_000));
  expect(closed - warm).toBeLessThan((open - warm) / 4);
});

test('shuts down cleanly', async () => {
  const { connection, child } = await startSession();
  await connection.sendRequest('shutdown');
  await connection.sendNotification('exit');
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('a deleted file that the editor still holds has no problems, until it is edited', async () => {
  const session = await startSession({ files: { 'a.md': GLUED } });
  const file = session.open('a.md', GLUED);
  expect(await file.rules()).toEqual(['glued-rule']);
  session.remove('a.md');
  await eventually(async () => expect(await file.rules()).toEqual([]));
  expect(await file.replace('Next', 'Then').rules()).toEqual(['glued-rule']);
});
