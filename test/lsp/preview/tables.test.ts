import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { startSession } from '../session';
import { previewOf } from './pages';

test('a table asks which column holds the replies, and keeps a chooser', async () => {
  const session = await startSession();
  const table = session.open('a.csv', 'v1,<v2>\nFirst,Second\n', 'plaintext');
  expect(await table.askOwn('preview', { isUnasked: true })).toBeNull();
  expect((await previewOf(table)).sections[0].html).toMatch(/Which column.*value="v1".*value="&lt;v2&gt;"/);

  await session.connection.sendNotification('chatMarkdown/choose', { uri: table.document.uri, field: '<v2>' });
  const { words, toolbar } = await previewOf(table);
  expect(words).toContain('Second');
  expect(toolbar).toMatch(/name="field".*value="v1">.*value="&lt;v2&gt;" selected/);
});

test.each(['问题,回复\n几点开门,九点\n', 'question,reply\n几点开门,九点\n'])(
  'a GBK table that the editor read as UTF-8 is told so: %j',
  async (text) => {
    const bytes = iconv.encode(text, 'gbk');
    const session = await startSession({ files: { 'a.csv': bytes } });
    const { sections, words } = await previewOf(session.open('a.csv', bytes.toString(), 'plaintext'));
    expect(sections[0].html).toMatch(/a\.csv is not UTF-8.*name="reopen"/);
    expect(words).not.toContain('Which column');
  },
);

test('a replacement character that a model wrote is no wrong encoding', async () => {
  const text = 'question,reply\nWhen?,At \uFFFD\n';
  const session = await startSession({ files: { 'a.csv': text } });
  expect((await previewOf(session.open('a.csv', text, 'plaintext'))).words).not.toContain('UTF-8');
});
