import { expect, test } from 'vitest';
import { GLUED, startSession } from '../session';
import { exchange, lines, pageOf } from './pages';

const run = (...answers) =>
  lines(...answers.map((answer, id) => ({ id: `case-${id}`, messages: exchange('Q', answer) })));

async function comparing(old, next, nextName = 'new.jsonl') {
  const session = await startSession();
  const runs = { old: session.open('old.jsonl', old, 'jsonl'), new: session.open(nextName, next, 'plaintext') };
  const uris = { old: runs.old.document.uri, new: runs.new.document.uri };
  return { runs, ask: (name) => session.connection.sendRequest(`chatMarkdown/${name}`, uris) };
}

test('two runs are shown pair by pair, as the editor holds them, and exported alike', async () => {
  const { runs, ask } = await comparing(run(GLUED, 'Fine.', 'Same.'), run('Mended.', GLUED, 'Same.'));
  const { sections, words } = pageOf(await ask('runs'));
  expect(words).toMatch(/\nWorse case-1[^]*glued-rule[^]*\nBetter case-0/);
  expect(sections).toHaveLength(3);
  expect(await ask('runsExport')).toContain(sections[1].html);
  runs.new.replace('\\n---', '');
  expect(pageOf(await ask('runs')).words).not.toContain('Worse');
});

test('a record that cannot be read is named', async () => {
  const { ask } = await comparing(run('Fine.', 'Same.'), run('Fine.', 'Same.').slice(0, -9));
  expect(pageOf(await ask('runs')).words).toMatch(/Could not be read in new\.jsonl \(1\)Record 2 was skipped/);
});

test.each([
  ['new.json', '{"name": "a"}', /^new\.json: no replies/],
  ['new.md', 'Hi', /must be logs/],
])('%s is refused with the reason', async (name, text, reason) => {
  await expect((await comparing(run('Fine.'), text, name)).ask('runs')).rejects.toThrow(reason);
});
