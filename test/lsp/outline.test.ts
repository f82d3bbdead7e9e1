import { expect, test } from 'vitest';
import { shareServer, startSession, TABLE } from './session';

const openFile = shareServer();

const capabilities = { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } };
const REPLY = `# Prices\n\nAs of today.\n\n## *East*\n\nUp.\n\n## West\n\nDown.\n\n[MSG]\n\n${TABLE}\n[MSG]\n\n### More?\n`;
const names = (symbols) => symbols.flatMap(({ name, children }) => (children.length ? [name, names(children)] : name));

test('lists the messages, with their headings under them', async () => {
  const file = (await startSession({ capabilities })).open('a.chat.md', REPLY);
  const symbols = await file.ask('documentSymbol');
  expect(names(symbols)).toEqual([
    'Message 1: Prices',
    ['# Prices', ['## East', '## West']],
    expect.stringMatching(/^Message 2: /),
    'Message 3: More?',
    ['### More?'],
  ]);
  expect(symbols[0].detail).toContain('bytes');
  expect(symbols[0].children[0].children.map((symbol) => file.textOf(symbol))).toEqual([
    '## *East*\n\nUp.',
    '## West\n\nDown.',
  ]);
});

test.each([
  [REPLY, ['0-10', '4-6', '8-10', '14-16']],
  ['Hello\n\n# One\n\ntext\n', ['2-4']],
  ['One\ntwo[MSG]three\nfour\n', ['1-2']],
])('folds messages and sections in %j', async (text, expected) => {
  const folds = await openFile('a.chat.md', text).ask('foldingRange');
  expect(folds.map(({ startLine, endLine }) => `${startLine}-${endLine}`)).toEqual(expected);
});

test('keeps the headings of a .chat.md file that is not shown as messages', async () => {
  const session = await startSession({ capabilities, initializationOptions: { kind: 'document' } });
  expect(names(await session.open('a.chat.md', '# One\n\n##\n').ask('documentSymbol'))).toEqual(['# One', ['##']]);
});

test.each(['Text', 'One\n\n[MSG]\n\n## Two\n\nText'])('leaves a README with %j to the editor', async (text) => {
  const readme = openFile('README.md', `# Title\n\n${text}\n`);
  expect([await readme.ask('documentSymbol'), await readme.ask('foldingRange')]).toEqual([null, null]);
});

test('lists the messages of a template, of which the editor has no outline', async () => {
  const file = (await startSession({ capabilities })).open('a.md.j2', 'One\n\n[MSG]\n\nTwo', 'plaintext');
  expect(names(await file.ask('documentSymbol'))).toEqual(['Message 1: One', 'Message 2: Two']);
});
