// Payloads and limits, measured here as each platform states them.
import { describe, expect, it } from 'vitest';
import { deliver } from '../../../server/src/engine';
import { nodesOf } from '../../support/remark';
import { textsOf } from '../../support/replies';

const body = (payload) => Buffer.byteLength(JSON.stringify(payload));
const shownOnTelegram = (html) => html.replace(/<[^>]*>/g, '').replace(/&(?:lt|gt|amp);/g, '?');

const LIMITS = {
  dingtalk: [20_000, body],
  'dingtalk-openapi': [15_000, ({ msgParam }) => Buffer.byteLength(msgParam)],
  'dingtalk-card': [3000, ({ content }) => content.length],
  feishu: [20_000, body],
  wecom: [4096, ({ markdown }) => Buffer.byteLength(markdown.content)],
  'wecom-v2': [4096, ({ markdown_v2 }) => Buffer.byteLength(markdown_v2.content)],
  telegram: [4096, ({ text }) => [...shownOnTelegram(text)].length],
  slack: [4000, ({ text }) => Buffer.byteLength(text)],
  'slack-markdown': [12_000, ({ markdown_text }) => markdown_text.length],
  teams: [28_000, body],
  whatsapp: [4096, ({ text }) => text.body.length],
  discord: [2000, ({ content }) => [...content].length],
};

const REPORT = '磨坊 "turns" & 🌾 <3\n\n'.repeat(1500);

it.each([
  ['dingtalk', { msgtype: 'markdown', markdown: { title: 'Rye', text: 'Rye' } }],
  ['dingtalk-openapi', { msgKey: 'sampleMarkdown', msgParam: '{"title":"Rye","text":"Rye"}' }],
  ['dingtalk-card', { content: 'Rye' }],
  [
    'feishu',
    {
      msg_type: 'interactive',
      card: {
        schema: '2.0',
        config: { summary: { content: 'Rye' } },
        body: { elements: [{ tag: 'markdown', content: 'Rye' }] },
      },
    },
  ],
  ['wecom', { msgtype: 'markdown', markdown: { content: 'Rye' } }],
  ['wecom-v2', { msgtype: 'markdown_v2', markdown_v2: { content: 'Rye' } }],
  ['telegram', { text: 'Rye', parse_mode: 'HTML' }],
  ['telegram-rich', { rich_message: { markdown: 'Rye', skip_entity_detection: true } }],
  ['slack', { text: 'Rye' }],
  ['slack-markdown', { markdown_text: 'Rye' }],
  ['whatsapp', { messaging_product: 'whatsapp', type: 'text', text: { body: 'Rye' } }],
  ['text', undefined],
  ['discord', { content: 'Rye', allowed_mentions: { parse: [] } }],
])('the payload of %s', (target, payload) => {
  expect(deliver('Rye', { target }).messages[0].payload).toStrictEqual(payload);
});

describe.each(Object.entries(LIMITS))('a message to %s', (target, [limit, sizeOf]) => {
  function expectFull(options, room = limit) {
    const { messages } = deliver(REPORT, { target, ...options });
    const sizes = messages.map(({ payload }) => sizeOf(payload));
    expect(messages.map(({ size }) => size)).toEqual(sizes);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(room);
    expect(sizes[0]).toBeGreaterThan(room - 120);
    return messages;
  }

  it('fills the limit, and does not pass it', () => void expectFull({}));

  it('leaves the room that the sender reserves', () => void expectFull({ envelope: { reserve: 500 } }, limit - 500));

  it('has room for the footer, which is on each', () => {
    const footer = `告警 ${'x'.repeat(200)}`;
    for (const { text } of expectFull({ footer })) expect(text.endsWith(`\n\n${footer}`)).toBe(true);
  });

  it('has room for the mentions, which are on the first, or refuses them', () => {
    const users = Array.from({ length: 20 }, (_, index) => String(7_000_000 + index));
    if (/openapi|v2|whatsapp/.test(target))
      return expect(() => deliver('Rye', { target, mentions: { users } })).toThrow('mentions.users');
    const [first, ...others] = expectFull({ mentions: { users } });
    for (const user of users) expect(first.text).toContain(user);
    expect(JSON.stringify(others)).not.toContain(users[0]);
  });

  it('refuses a footer or a reserve that leaves no room', () => {
    for (const options of [{ footer: 'x'.repeat(limit) }, { envelope: { reserve: limit } }])
      expect(() => deliver('Rye', { target, ...options })).toThrow(expect.objectContaining({ name: 'OptionsError' }));
  });
});

it.each(['dingtalk', 'feishu'])("fits %s after Python's encoder, with `envelope.ascii`", (target) => {
  const dumps = (payload) =>
    JSON.stringify(payload, null, 1)
      .replace(/(,?)\n */g, (_, comma) => comma && ', ')
      .replace(/[^\0-~]/g, '\\u0000');
  const largest = (ascii) =>
    Math.max(...deliver(REPORT, { target, envelope: { ascii } }).messages.map(({ payload }) => dumps(payload).length));
  expect(largest(false)).toBeGreaterThan(20_000);
  expect(largest(true)).toBeLessThanOrEqual(20_000);
  expect(largest(true)).toBeGreaterThan(19_800);
});

it.each([
  ['| a | b |\n|-|-|\n| c | d |', []],
  ['> - | a |\n>   | :-: |\n>   | c |', []],
  ['a | b\n--|--\nc | d', ['table']],
])('sends Feishu three tables a card, written as %j', (table, keep) => {
  const tablesIn = (text) => nodesOf(text).filter(({ type }) => type === 'table').length;
  expect(textsOf(`${table}\n\n`.repeat(7), { target: 'feishu', keep }).map(tablesIn).toSorted()).toEqual([1, 3, 3]);
});

it.each([
  ['telegram', { link_preview_options: { is_disabled: true } }],
  ['slack', { unfurl_links: false, unfurl_media: false }],
  ['slack-markdown', { unfurl_links: false, unfurl_media: false }],
  ['discord', { flags: 4 }],
  ['whatsapp', { text: { preview_url: false } }],
])('`linkPreviews: false` is in the payload of %s', (target, fields) => {
  expect(deliver('https://a.example', { target, linkPreviews: false }).messages[0].payload).toMatchObject(fields);
});

describe('blocks', () => {
  const counts = (text, target, types) =>
    textsOf(text, { target }).map((sent) => nodesOf(sent).filter(({ type }) => types.test(type)).length);

  it.each([
    ['slack-markdown', '| a | b |\n|-|-|\n| c | d |\n\ne\n\n'.repeat(60), /^(?:table|paragraph)$/, 50],
    ['slack-markdown', '## a\n\nb\n\n'.repeat(60), /^(?:heading|paragraph)$/, 50],
    ['slack-markdown', `| a | b |\n|-|-|\n${'| c | d |\n'.repeat(250)}`, /^tableRow$/, 100],
    ['telegram-rich', '- a\n  - b\n\n> c\n\n'.repeat(200), /^(?:list|listItem|paragraph|blockquote)$/, 500],
  ])('fill a message to %s, case %#', (target, text, types, limit) => {
    expect(Math.max(...counts(text, target, types))).toBeLessThanOrEqual(limit);
    expect(counts(text, target, types)[0]).toBeGreaterThan(0.8 * limit);
  });

  it.each(['slack-markdown', 'telegram-rich'])('are not the lines of code, on %s', (target) => {
    expect(textsOf(`\`\`\`sh\n${'# a\n- b\n| c\n'.repeat(300)}\`\`\``, { target })).toHaveLength(1);
  });

  it.each(['slack-markdown', 'telegram-rich'])('have 20 columns at most, on %s', (target) => {
    const table = (width) => ['| name ', '| - ', '| cell '].map((cell) => `${cell.repeat(width)}|`).join('\n');
    expect([20, 21].flatMap((width) => counts(table(width), target, /^table$/))).toEqual([1, 0]);
  });
});

it('gives Telegram 32,768 characters of rich text', () => {
  expect([32_768, 32_769].map((size) => textsOf('a'.repeat(size), { target: 'telegram-rich' }).length)).toEqual([1, 2]);
});

describe('Telegram', () => {
  const textsFor = (text) => textsOf(text, { target: 'telegram' });

  it('counts neither tags nor the spelling of an entity', () => {
    expect(textsFor(`**${'a'.repeat(3096)}**${'&'.repeat(1000)}`)).toHaveLength(1);
    expect(textsFor(`**${'a'.repeat(3096)}**${'&'.repeat(1001)}`)).toHaveLength(2);
  });

  it('gets 100 entities a message', () => {
    expect(textsFor('**a** b '.repeat(100))).toHaveLength(1);
    expect(textsFor('**a** b '.repeat(101))).toHaveLength(2);
  });

  it('gets 9,000 raw characters a message', () => {
    const texts = textsFor(`[a](https://a.example/${'m'.repeat(200)}) `.repeat(50));
    expect(texts.map(({ length }) => length <= 9000)).toEqual([true, true]);
  });
});
