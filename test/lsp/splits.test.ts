import { describe, expect, test } from 'vitest';
import { startSession, TABLE } from './session';

const THREE = `# Prices\n\nAs of today.\n\n[MSG]\n\n${TABLE}\n[MSG]\n\nAnything else?\n`;
const withChunking = (chunking) => startSession({ initializationOptions: { target: 'markdown', chunking } });

describe('the overview', () => {
  test('labels each marker with the message after it', async () => {
    const file = (await startSession()).open('a.chat.md', THREE);
    const overview = await file.askOwn('overview');
    expect(overview).toMatchObject({ version: 1, kind: 'reply', target: 'dingtalk', messageCount: 3 });
    expect(overview.splits.map((split) => [split.kind, file.textOf(split), split.label])).toEqual([
      ['marker', '[MSG]', expect.stringMatching(/^message 2 of 3 · \d+ \/ 20,000 bytes$/)],
      ['marker', '[MSG]', expect.stringMatching(/^message 3 of 3 · /)],
    ]);
  });

  test("says that a template's size is not yet that of its message", async () => {
    const file = (await startSession()).open('a.chat.md', 'Hi.[MSG]{{ news }}');
    expect((await file.askOwn('overview')).splits[0].label).toMatch(/ bytes before rendering$/);
  });

  test('says why a marker does nothing', async () => {
    const file = (await withChunking({ minChunkSize: 10 })).open('a.md', 'A long enough start.[MSG]Hi[MSG]');
    expect((await file.askOwn('overview')).splits).toMatchObject([
      { kind: 'merged', label: 'merged: under minChunkSize (10)' },
      { kind: 'empty', label: 'no effect: the message would be empty' },
    ]);
  });

  test.each([
    ['on the blank line between blocks', 'The first paragraph.\n\nThe second paragraph.', { line: 1, character: 0 }],
    ['at the end of a list item', '- The first list item\n- The second list item', { line: 0, character: 21 }],
    ['after a sentence', 'The first sentence. The second sentence.', { line: 0, character: 19 }],
  ])('shows a cut for size %s', async (_, text, place) => {
    const file = (await withChunking({ maxSize: 30 })).open('a.chat.md', text);
    expect((await file.askOwn('overview')).splits).toEqual([
      {
        kind: 'size',
        badge: '✂ 2/2',
        range: { start: place, end: place },
        label: expect.stringMatching(/cut for size.*\/ 30 characters/),
      },
    ]);
    expect((await file.ask('hover', { position: place })).contents.value).toMatch(/would not fit/);
  });

  test('splits a plain document only when asked to, and leaves its kind', async () => {
    const file = (await withChunking({ maxSize: 30 })).open('README.md', 'The first sentence. The second sentence.');
    expect(await file.askOwn('overview')).toEqual({ version: 1, kind: 'document', target: 'markdown', splits: [] });
    expect(await file.askOwn('overview', { asMessages: true })).toMatchObject({ kind: 'document', messageCount: 2 });
  });

  test('names the limit of a text that cannot be split, and the other features stay quiet', async () => {
    const file = (await startSession()).open('a.chat.md', `Hello\n\n[MSG]\n\n${'>'.repeat(500)} deep\n`);
    expect(await file.askOwn('overview')).toMatchObject({ splits: [], refusal: expect.stringContaining('100') });
    expect(await file.ask('documentSymbol')).toBeNull();
    expect(await file.ask('hover', { position: file.at('[MSG]') })).toBeNull();
    expect(await file.rules()).toContain('input-limit');
  });
});

describe('the hover', () => {
  test('gives the cause, the size and the message as sent', async () => {
    const file = (await startSession()).open('a.chat.md', THREE);
    const hover = await file.ask('hover', { position: file.at('[MSG]', 2) });
    expect(file.textOf(hover)).toBe('[MSG]');
    expect(hover.contents.value).toMatch(
      /marker ends one message[^]*Message 1 ends here · \d+ [^]*Message 2 of 3[^]*bytes[^]*- \*\*Rye\*\*/,
    );
    expect(await file.ask('hover', { position: file.at('today') })).toBeNull();
  });

  test("keeps the user's text inside a fence that it cannot close", async () => {
    const message = '````\ncode\n````\n\n![a](https://example.com/a.png)';
    const file = (await withChunking({})).open('a.chat.md', `One\n\n[MSG]\n\n${message}`);
    const { contents } = await file.ask('hover', { position: file.at('[MSG]') });
    expect(contents.value.endsWith(`\n\`\`\`\`\`markdown\n${message}\n\`\`\`\`\``)).toBe(true);
  });
});

describe('the outline', () => {
  test('lists and folds the messages', async () => {
    const capabilities = { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } };
    const file = (await startSession({ capabilities })).open('a.chat.md', THREE);
    const symbols = await file.ask('documentSymbol');
    expect(symbols.map(({ name }) => name.slice(0, 9))).toEqual(['Message 1', 'Message 2', 'Message 3']);
    expect(symbols[0]).toMatchObject({ name: 'Message 1: Prices', detail: expect.stringContaining('bytes') });
    expect(file.textOf(symbols[2])).toBe('Anything else?');
    expect(await file.ask('foldingRange')).toMatchObject([
      { startLine: 0, endLine: 2 },
      { startLine: 6, endLine: 8 },
    ]);
  });

  test('is flat for a client that knows no hierarchy, and absent from a README', async () => {
    const session = await startSession();
    const [symbol] = await session.open('a.chat.md', THREE).ask('documentSymbol');
    expect(symbol.location.uri).toBe(session.uri('a.chat.md'));
    const readme = session.open('README.md', '# Title\n\nText\n');
    expect([await readme.ask('documentSymbol'), await readme.ask('foldingRange')]).toEqual([null, null]);
  });
});

describe('completion', () => {
  const TYPED = { triggerKind: 2, triggerCharacter: '[' };

  test.each([
    ['a.chat.md', 'One [‸', TYPED, 'One [MSG]'],
    ['a.chat.md', 'One [‸] two', TYPED, 'One [MSG] two'],
    ['a.chat.md', 'One [ms‸', undefined, 'One [MSG]'],
    ['a.chat.md', 'One<‸', TYPED, 'One<nl>'],
    ['a.prompt.md', '[‸', TYPED, '[MSG]'],
    ['README.md', '‸', undefined, '[MSG]'],
    ['README.md', 'See [‸', TYPED, undefined],
    ['a.chat.md', 'word‸', undefined, undefined],
  ])('in %s at %j', async (name, text, context, completed) => {
    const file = (await startSession()).open(name, text.replace('‸', ''));
    const items = await file.ask('completion', { position: { line: 0, character: text.indexOf('‸') }, context });
    expect(items ? file.apply([items[0].textEdit]).text : undefined).toBe(completed);
  });

  test('offers the configured markers, and none when chunking is off', async () => {
    const position = { line: 0, character: 0 };
    const custom = (await withChunking({ markers: ['§§'] })).open('a.chat.md', '');
    expect(await custom.ask('completion', { position })).toMatchObject([{ label: '§§' }]);
    expect(await custom.askOwn('chunking')).toEqual({ marker: '§§', instructions: expect.stringContaining('`§§`') });
    const off = (await withChunking({ enabled: false })).open('a.chat.md', '');
    expect([await off.ask('completion', { position }), await off.askOwn('chunking')]).toEqual([null, null]);
  });
});

test('sanitizing writes what is sent, keeps the markers, and has nothing left to do', async () => {
  const file = (await startSession()).open('a.chat.md', THREE);
  file.apply((await file.askOwn('sanitize')).edits);
  expect(file.text).toMatch(
    /^# Prices\n\nAs of today\.\n\n\[MSG\]\n\n[^|]*- \*\*Rye\*\*[^|]*\[MSG\]\n\nAnything else\?\n$/,
  );
  expect(await file.askOwn('sanitize')).toEqual({ version: 2, edits: [] });
});
