import { describe, expect, test } from 'vitest';
import { TARGET_IDS, TARGETS } from '../../server/src/engine/service';
import { shareServer, startSession, TABLE } from './session';

const openFile = shareServer();

const THREE = `# Prices\n\nAs of today.\n\n[MSG]\n\n${TABLE}\n[MSG]\n\nAnything else?\n`;
const withChunking = (chunking) => startSession({ initializationOptions: { target: 'markdown', chunking } });

describe('the labels', () => {
  test('stand after each marker, and name the message after it and whose limit it has', async () => {
    const file = openFile('a.chat.md', THREE);
    expect(await file.hints()).toMatchObject([
      {
        position: file.at('[MSG]', 5),
        label: expect.stringMatching(/^message 2 of 3 \| \d+ \/ 20000 bytes \| DingTalk$/),
      },
      { label: expect.stringMatching(/^message 3 of 3 /) },
    ]);
    expect(await file.hints({ start: file.at('Grain'), end: file.at('else') })).toHaveLength(1);
  });

  test.each(TARGET_IDS)('and the hover name no platform but the chosen one, %s', async (target) => {
    const file = (await startSession({ initializationOptions: { target } })).open('a.chat.md', 'One\n\n[MSG]\n\nTwo');
    const [{ label, tooltip }] = await file.hints();
    const platform = TARGETS[target].label;
    const hasLimit = label.includes(' / ');
    for (const text of [label, tooltip.value]) {
      expect(text.includes(platform)).toBe(hasLimit);
      expect(text.replaceAll(platform, '')).not.toContain('DingTalk');
    }
  });

  test('are short among words', async () => {
    const file = openFile('a.chat.md', 'One<nl>two<nl><nl>three<nl> \r\nfour');
    expect(await file.labels()).toEqual(['2/4', '3/4', 'no effect', expect.stringMatching(/^message 4 of 4/)]);
  });

  test("say that a template's size is not yet that of its message", async () => {
    const file = openFile('a.chat.md', 'Hi.[MSG]\n{{ news }}');
    expect(await file.labels()).toEqual([expect.stringContaining(' bytes, before rendering')]);
  });

  test('say why a marker does nothing', async () => {
    const file = (await withChunking({ minChunkSize: 10 })).open('a.md', 'A long enough start.[MSG]\nHi[MSG]');
    expect(await file.labels()).toEqual(['merged: under minChunkSize (10)', 'no effect: the message would be empty']);
  });

  test('are in a plain document only while it is previewed, and the editor is told to ask again', async () => {
    const session = await startSession({
      capabilities: { workspace: { inlayHint: { refreshSupport: true } } },
      initializationOptions: { chunking: { maxSize: 30 } },
    });
    const file = session.open('README.md', 'The first sentence. The second sentence.');
    expect(await file.labels()).toEqual([]);
    const refreshes = session.asked('workspace/inlayHint/refresh').length;
    await session.connection.sendNotification('chatMarkdown/previewed', { uri: file.document.uri });
    expect(await file.labels()).toEqual(['✂ 2/2']);
    expect(session.asked('workspace/inlayHint/refresh')).toHaveLength(refreshes + 1);
  });
});

describe('the overview', () => {
  test('has the configured markers, and no others', async () => {
    const file = (await withChunking({ markers: ['§§'] })).open('a.chat.md', 'One [MSG] two §§ three');
    const overview = await file.askOwn('overview');
    expect(overview).toMatchObject({ version: 1, kind: 'reply', target: 'markdown', messageCount: 2 });
    expect(overview.splits).toEqual([['marker', 0, 14, 0, 16]]);
  });

  test.each([
    ['on the blank line between blocks', 'The first paragraph.\n\nThe second paragraph.', { line: 1, character: 0 }],
    ['at the end of a list item', '- The first list item\n- The second list item', { line: 0, character: 21 }],
    ['after a sentence', 'The first sentence. The second sentence.', { line: 0, character: 19 }],
  ])('shows a cut for size %s', async (_, text, place) => {
    const file = (await withChunking({ maxSize: 30 })).open('a.chat.md', text);
    expect((await file.askOwn('overview')).splits).toEqual([
      ['size', place.line, place.character, place.line, place.character],
    ]);
    expect(await file.hints()).toMatchObject([{ position: place, label: expect.stringMatching(/^✂/) }]);
    expect((await file.ask('hover', { position: place })).contents.value).toMatch(/would not fit[^]*chunking.maxSize/);
  });

  test("names the route of an Alertmanager configuration's templates, if they share one", async () => {
    const config =
      'route: { receiver: a }\nreceivers:\n  - name: a\n    telegram_configs: [{ message: "{{ .Status }}" }]\n';
    const overviewOf = (text) => openFile('alertmanager.yml', text, 'yaml').askOwn('overview');
    expect(await overviewOf(config)).toMatchObject({ kind: 'reply', sender: 'alertmanager', target: 'telegram' });
    expect((await overviewOf(`${config}    slack_configs: [{ text: "{{ .Status }}" }]\n`)).sender).toBe('chatmd');
  });

  test('splits a plain document only when asked to, and leaves its kind', async () => {
    const file = (await withChunking({ maxSize: 30 })).open('README.md', 'The first sentence. The second sentence.');
    expect(await file.askOwn('overview')).toEqual({
      version: 1,
      kind: 'document',
      target: 'markdown',
      sender: 'chatmd',
      splits: [],
    });
    expect(await file.askOwn('overview', { asMessages: true })).toMatchObject({ kind: 'document', messageCount: 2 });
  });

  test('names the limit of a text that cannot be split, and the other features stay quiet', async () => {
    const file = openFile('a.chat.md', '---\nchatmd:\n  chunking: { maxSize: 2, unit: utf8 }\n---\n磨[MSG]坊');
    expect(await file.askOwn('overview')).toMatchObject({ splits: [], refusal: expect.stringContaining('maxSize') });
    expect([await file.ask('documentSymbol'), await file.hints()]).toEqual([[], []]);
    expect(await file.ask('hover', { position: file.at('[MSG]') })).toBeNull();
    expect(await file.rules()).toContain('input-limit');
  });
});

describe('the hover', () => {
  test('gives the cause, the size and the message as sent', async () => {
    const file = openFile('a.chat.md', THREE);
    const hover = await file.ask('hover', { position: file.at('[MSG]', 2) });
    expect(file.textOf(hover)).toBe('[MSG]');
    expect(hover.contents.value).toMatch(
      /marker ends one message[^]*Message 1 ends here · \d+ [^]*Message 2 of 3[^]*bytes[^]*- \*\*Rye\*\*/,
    );
    expect(await file.ask('hover', { position: file.at('today') })).toBeNull();
  });

  test('says why a short message has a large size', async () => {
    const file = openFile('a.chat.md', 'One\n\n[MSG]\n\nShall I close it now?');
    const { value } = (await file.ask('hover', { position: file.at('[MSG]') })).contents;
    const [, size, rest] = /2 of 2\*\* · (\d+) [^]*DingTalk counts the request too: 21 bytes of text, and (\d+)/.exec(
      value,
    );
    expect(Number(size)).toBe(21 + Number(rest));
  });

  test("keeps the user's text inside a fence that it cannot close", async () => {
    const message = '````\ncode\n````\n\n![a](https://example.com/a.png)';
    const file = (await withChunking({})).open('a.chat.md', `One\n\n[MSG]\n\n${message}`);
    const { contents } = await file.ask('hover', { position: file.at('[MSG]') });
    expect(contents.value.endsWith(`\n\`\`\`\`\`markdown\n${message}\n\`\`\`\`\``)).toBe(true);
  });
});

test('sanitizing writes what is sent, keeps the markers, and has nothing left to do', async () => {
  const file = openFile('a.chat.md', THREE);
  file.apply((await file.askOwn('sanitize')).edits);
  expect(file.text).toMatch(
    /^# Prices\n\nAs of today\.\n\n\[MSG\]\n\n[^|]*- \*\*Rye\*\*[^|]*\[MSG\]\n\nAnything else\?\n$/,
  );
  expect(await file.askOwn('sanitize')).toEqual({
    version: 2,
    kind: 'reply',
    sender: 'chatmd',
    target: 'dingtalk',
    edits: [],
  });
});
