// The preview of texts that a program posts as they are.
import { expect, test } from 'vitest';
import { shareServer } from '../session';
import { previewOf, wordsOf } from './pages';

const openFile = shareServer();

const ALERTMANAGER = `receivers:
  - telegram_configs:
      - message: |
          **Down**<br>
          {{ range .Alerts }}{{ .Annotations.summary }} {{ .Annotations.description }}{{ end }}
    slack_configs:
      - text: '{{ .Status }}'
`;

const excerptOf = ({ text }, needle, language, length?) => {
  const start = text.indexOf(needle);
  return { excerpt: { text, start, end: length && start + length, language } };
};

test.each([
  ['the cursor', undefined],
  ['a selection', 5],
])('a string of YAML at %s is judged for its own receiver', async (_, length) => {
  const config = openFile('alertmanager.yml', ALERTMANAGER, 'yaml');
  const source = excerptOf(config, 'range', 'yaml', length);
  const { toolbar, words, step } = await previewOf(config, source);
  expect(wordsOf(toolbar)).toMatch(/^As sentCompare.*Alertmanager posts this to Telegram \(HTML\)/);
  expect(words).toContain('Telegram refuses');
  expect([step, words.includes('With problems')]).toEqual([undefined, false]);
  const exported = await config.askOwn('previewExport', { ...source, name: 'a' });
  expect([exported.includes('Telegram refuses'), exported.includes('slack_configs')]).toEqual([true, false]);
});

test('a string of a logged request is judged for its own platform', async () => {
  const body = openFile('a.jsonl', '{"chat_id":1,"parse_mode":"HTML","text":"Down<br>"}', 'jsonl');
  expect((await previewOf(body, excerptOf(body, 'Down', 'json'))).words).toContain('Telegram refuses');
});

test("the summary of YAML is about its receivers' platforms, and follows its sample values", async () => {
  const config = openFile('alertmanager.yml', ALERTMANAGER, 'yaml');
  const { words } = await previewOf(config);
  expect(words).toContain('as sent to Telegram, Slack');
  expect(words).toMatch(/Largest message\d+ \/ 4,096/);
  const command = { command: 'chatMarkdown.createSample', arguments: [config.document.uri] };
  await config.session.connection.sendRequest('workspace/executeCommand', command);
  expect((await previewOf(config)).sections[0].html).toContain('message-too-long');
});

test('an entry that is posted as it is has no views of a conversion', async () => {
  const config = openFile('alertmanager.yml', ALERTMANAGER, 'yaml');
  const { toolbar, sections } = await previewOf(config, { options: { view: 'changes' } });
  expect(wordsOf(toolbar)).toMatch(/^As sentCompare/);
  expect(toolbar).toContain('value="sent" aria-pressed="true"');
  expect(sections).toEqual((await previewOf(config)).sections);
});

test('a template with no sample values is shown under its problems, the errors first', async () => {
  const template = openFile('telegram.tmpl', '**Down** {{ range .Alerts }}{{ .Status }}<br>{{ end }}', 'plaintext');
  expect((await previewOf(template)).words).toMatch(/refused-message[^]*foreign-syntax[^]*Message 1 of 1/);
});

test('a fault of such a template is told once', async () => {
  const template = openFile('telegram.tmpl', 'Down {{ range .Alerts }}{{ .Labels.job }}', 'plaintext');
  expect((await previewOf(template)).words.match(/template-error/g)).toHaveLength(1);
});

test('a string of a JSON body is shown without sample values', async () => {
  const body = openFile('a.json.j2', '{"chat_id":1,"parse_mode":"HTML","text":"Down<br>{{ n }}"}', 'plaintext');
  expect((await previewOf(body, excerptOf(body, 'Down', 'json'))).words).toMatch(/Telegram refuses[^]*Message 1 of 1/);
});
