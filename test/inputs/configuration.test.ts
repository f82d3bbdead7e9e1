import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseConfigFile } from '../../server/src/inputs/config/config-file';
import { Configuration } from '../../server/src/inputs/config/configuration';
import { configJsonSchema } from '../../server/src/inputs/config/json-schema';
import { Log } from '../../server/src/inputs/logs/log';
import { folder } from './folder';
import { utf16 } from './texts';

const resolve = (request, trusted = true) => new Configuration({ trusted }).resolve(request);
const marked = (text, problems) => problems.map(({ start, end }) => text.slice(start, end));

test('each layer wins over those before it', () => {
  const at = folder({
    '.chatmd.json': { title: 'too far' },
    'a/.chatmd.json': { title: 'file', overrides: [{ files: ['*.chat.md'], title: 'override' }] },
  });
  const title = (request) =>
    resolve({ editor: { title: 'editor' }, defaults: { title: 'default' }, ...request }).settings.title;
  const own = { path: at('a/b/x.chat.md'), text: '---\nchatmd:\n  title: front matter\n---\n' };
  expect(title({ editor: {} })).toBe('default');
  expect(title({})).toBe('editor');
  expect(title({ path: at('a/b/x.md') })).toBe('file');
  expect(title({ folder: at('a') })).toBe('file');
  expect(title({ path: own.path })).toBe('override');
  expect(title(own)).toBe('front matter');
  expect(title({ ...own, flags: { title: 'flag' } })).toBe('flag');
});

test('groups merge key by key', () => {
  const at = folder({ '.chatmd.json': { chunking: { maxSize: 500 }, rules: { 'glued-rule': 'error' } } });
  const { settings } = resolve({ path: at('x.md'), flags: { chunking: { markers: ['@@'] } } });
  expect(settings).toMatchObject({ chunking: { maxSize: 500, markers: ['@@'] }, rules: { 'glued-rule': 'error' } });
});

test('defaults follow from the name, and nothing in a log configures anything', () => {
  const at = folder({ 'logs/.chatmd.json': { tags: 'inline' } });
  const text = '---\nchatmd: { target: markdown }\n---\n';
  expect(resolve({ path: at('a.md') }).settings).toMatchObject({ kind: 'document', frontMatter: true, tags: 'inline' });
  expect(resolve({ path: at('a.j2') }).settings).toMatchObject({
    kind: 'prompt',
    frontMatter: true,
    tags: 'multiline',
  });
  expect(resolve({ path: at('logs/a.jsonl'), text }).settings).toMatchObject({
    kind: 'reply',
    frontMatter: false,
    tags: 'off',
    target: 'dingtalk',
  });
});

test.each([
  [['*.md'], 'deep/er/A.MD', true],
  [['bots/*.md'], 'bots/a.md', true],
  [['./bots/*.md'], 'other/bots/a.md', false],
  [['bots/'], 'bots/deep/a.md', true],
  [['**/*.md', '!drafts'], 'drafts/a.md', false],
  [['.github/**'], '.github/a.md', true],
  [[], 'a.md', false],
])('the override %j and %s', (files, name, matches) => {
  const at = folder({ '.chatmd.json': { overrides: [{ files, kind: 'reply' }] } });
  expect(resolve({ path: at(name) }).settings.kind).toBe(matches ? 'reply' : 'document');
});

test.each([
  ['comments and a trailing comma', '// Ours\n{ "target": "markdown", /* yes */ }'],
  ['a byte order mark', '\uFEFF{"target":"markdown"}\r\n'],
  ['UTF-16', utf16('{"target":"markdown"}')],
])('a file with %s', (_, content) => {
  const at = folder({ '.chatmd.json': content });
  expect(resolve({ path: at('a.md') })).toMatchObject({ settings: { target: 'markdown' }, problems: [] });
});

test('wrong values are placed, and the rest applies', () => {
  const text = '{ "target": "pager", "title": "Hi", "chunking": { "markers": ["a", ""] }, "colour": 1 }';
  const at = folder({ '.chatmd.json': text });
  const { settings, problems } = resolve({ path: at('a.md') });
  expect(settings).toMatchObject({ target: 'dingtalk', title: 'Hi' });
  expect(marked(text, problems)).toEqual(['"target": "pager"', '""', '"colour": 1']);
  expect(problems[0]).toMatchObject({ origin: 'config-file', file: { path: at('.chatmd.json') } });
});

const messagesOf = (config, locale?) =>
  parseConfigFile('/a/.chatmd.json', JSON.stringify(config), true, locale).problems.map(({ message }) => message);

test.each([
  [{ traget: 'markdown' }, '"traget" is not an option. Did you mean "target"?'],
  [{ rules: { gluedRule: 'off' } }, '"rules.gluedRule" is not a rule. Did you mean "glued-rule"?'],
  [{ rules: { spelling: 'off' } }, '"rules.spelling" is not a rule.'],
  [{ max_size: 5 }, '"max_size" is not an option. Did you mean "maxSize" inside "chunking"?'],
  [{ 'chunking.mode': 'literal' }, '"chunking.mode" is not an option. Did you mean "mode" inside "chunking"?'],
  [{ target: 'ｍａｒｋｄｏｗｎ' }, expect.stringMatching(/Did you mean "markdown"\?$/)],
  [{ separator: { x: 1 } }, expect.stringContaining('The keys here are minLength, ')],
  [{ rules: { 'glued-rule': 'warn' } }, expect.stringMatching(/not "warn"\. Did you mean "warning"\?$/)],
  [{ overrides: [{ files: '*.md' }] }, '"overrides[0].files" takes a list, not "*.md".'],
  [{ overrides: [{}] }, '"overrides[0]" needs "files".'],
])('the slip %j gets one message', (config, message) => {
  expect(messagesOf(config)).toEqual([message]);
});

test("problems come in the file's language, or else the caller's", () => {
  const chinese = ['"traget" 不是选项。是否想写 "target"？'];
  expect(messagesOf({ traget: 1 }, 'zh-CN')).toEqual(chinese);
  expect(messagesOf({ traget: 1, locale: 'zh-CN' })).toEqual(chinese);
  expect(messagesOf({ chunking: { maxSize: 0 } }, 'zh-CN')).toEqual([
    '"chunking.maxSize" 应为不小于 1 的整数，而不是 0。',
  ]);
  const at = folder({ '.chatmd.json': '{ "a" 1 }' });
  expect(resolve({ path: at('a.md'), defaults: { locale: 'zh-CN' } }).problems).toMatchObject([
    { message: '这不是有效的 JSON：缺少冒号。' },
  ]);
});

test('"field" reaches the reader of a log', () => {
  const at = folder({ '.chatmd.json': { overrides: [{ files: ['runs'], field: 'result.text' }] } });
  const repliesIn = (name) =>
    new Log(resolve({ path: at(name) }).settings).update('{"result":{"text":"Hi"}}').records();
  expect(repliesIn('runs/a.jsonl')).toMatchObject([{ entries: [{ text: 'Hi' }] }]);
  expect(repliesIn('a.jsonl')).toEqual([]);
});

test('broken JSON is one problem, and an empty file none', () => {
  const { problems } = parseConfigFile('/a/.chatmd.json', '{ "title": "a" "target": "markdown" }', true);
  expect(problems).toMatchObject([{ start: 15, message: 'This is not valid JSON: comma expected.' }]);
  expect(parseConfigFile('/a/.chatmd.json', '\n', true).problems).toEqual([]);
});

test('problems in front matter are placed in the document', () => {
  const text = '---\r\ntitle: A\r\nchatmd:\r\n  target: pager\r\n  botConfig: x\r\n  kind: reply\r\n---\r\n';
  const { settings, problems } = resolve({ text });
  expect(settings.kind).toBe('reply');
  expect(marked(text, problems)).toEqual(['target: pager', 'botConfig: x']);
  expect(resolve({ text: '---\nchatmd: [\n---\n' }).problems[0].message).toContain('not valid YAML');
});

test('settings keep their identity until a file changes', () => {
  const at = folder({ '.chatmd.json': { title: 'one' } });
  const configuration = new Configuration({ trusted: true });
  const first = configuration.resolve({ path: at('a.md'), text: 'a' });
  writeFileSync(at('.chatmd.json'), '{"title":"two"}');
  expect(first.files).toEqual([at('.chatmd.json')]);
  expect(configuration.resolve({ path: at('a.md'), text: 'ab' }).settings).toBe(first.settings);
  configuration.invalidate();
  expect(configuration.resolve({ path: at('a.md') }).settings.title).toBe('two');
});

describe('botConfig', () => {
  const withBot = (bot, more = {}, trusted = true) => {
    const at = folder({ '.chatmd.json': { botConfig: 'bot.json5', ...more }, ...(bot && { 'bot.json5': bot }) });
    return resolve({ path: at('a/b.md') }, trusted);
  };
  const bot = (chunking) => `{ token: 'SECRET', agents: { defaults: { chunking: ${chunking}, }, }, }`;

  test('gives literal chunking, which is off unless the bot turns it on', () => {
    const { settings, files } = withBot(bot("{ enabled: true, markers: ['@@'], other: 1 }"));
    expect(settings.chunking).toMatchObject({ enabled: true, mode: 'literal', markers: ['@@'], minChunkSize: 200 });
    expect(files[1]).toMatch(/bot\.json5$/);
    expect(withBot('{}').settings.chunking.enabled).toBe(false);
  });

  test('yields to the keys beside it', () => {
    expect(withBot(bot('{ minChunkSize: 9 }'), { chunking: { minChunkSize: 5 } }).settings.chunking.minChunkSize).toBe(
      5,
    );
  });

  test.each([
    ['{\n token: §SECRET }', 'not valid JSON5 at line 2'],
    [bot("{ enabled: 'SECRET' }"), 'agents.defaults.chunking.enabled'],
    ["{ channels: { SECRET: { textChunkLimit: 'SECRET' } } }", 'textChunkLimit'],
    [undefined, 'no such file'],
  ])('a fault is told without quoting the file: %j', (content, message) => {
    const result = withBot(content);
    expect(result.problems).toMatchObject([{ message: expect.stringContaining(message) }]);
    expect(JSON.stringify(result)).not.toMatch(/SECRET|§/);
  });

  test("takes OpenClaw's limit for the target's channel, or else the smallest", () => {
    const channels = `{ channels: {
      whatsapp: { textChunkLimit: 4000, accounts: { work: { textChunkLimit: 900 } } },
      'dingtalk-connector': { textChunkLimit: 3800 } } }`;
    const { settings, problems } = withBot(channels, { target: 'dingtalk-card' });
    expect([settings.chunking.maxSize, problems]).toEqual([3800, []]);
    expect(withBot(channels, { target: 'markdown' }).settings.chunking.maxSize).toBe(900);
  });

  test.each([
    ['telegram', '{ telegram: {} }', 4000],
    ['telegram', '{ telegram: { textChunkLimit: 9000 } }', 4000],
    ['telegram', '{ telegram: { richMessages: true } }', 32_768],
    ['telegram', '{ discord: { textChunkLimit: 500 } }', 4000],
    ['slack', '{ slack: { accounts: { a: {}, b: { textChunkLimit: 100, enabled: false } } } }', 8000],
    ['feishu', '{ feishu: { accounts: { a: { textChunkLimit: 6000 } } } }', 6000],
    ['wecom', '{ wecom: {}, discord: {} }', 4000],
    ['markdown', '{ defaults: {}, slack: {}, discord: { enabled: false } }', 8000],
  ])("for %s follows OpenClaw's defaults in %s", (target, channels, limit) => {
    const { settings, problems } = withBot(`{ channels: ${channels} }`, { target });
    expect([settings.chunking.maxSize, problems]).toEqual([limit, []]);
  });

  test('with nothing to use gets a warning', () => {
    expect(withBot('{ token: 1 }').problems).toMatchObject([
      { isHarmless: true, message: expect.stringMatching(/Moltbot fork.*Do not add that key to OpenClaw/) },
    ]);
  });

  test('is not opened without trust', () => {
    const { settings, problems } = withBot(bot('{ enabled: true }'), {}, false);
    expect(settings.chunking.mode).toBe('markdown');
    expect(problems[0].message).toContain('not trusted');
  });
});

test('the schema has what the validation takes', () => {
  const { properties, additionalProperties } = configJsonSchema();
  expect(additionalProperties).toBe(false);
  expect(properties.target).toMatchObject({ default: 'dingtalk', enum: expect.arrayContaining(['markdown']) });
  expect(properties.overrides.items.required).toEqual(['files']);
});
