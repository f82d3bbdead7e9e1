import { expect, test } from 'vitest';
import { filled } from '../../server/src/engine/preview/section';
import { resolveSettings } from '../../server/src/engine/options/settings';
import { readRequest } from '../../server/src/engine/receive';
import { Log } from '../../server/src/inputs/logs/log';
import { Previewer } from '../../server/src/inputs/preview/previewer';
import { renderSamples } from '../../server/src/inputs/templates/sampled';
import { entrySection } from '../../server/src/lsp/listen/entry';
import { wordsOf } from './preview/pages';

const settings = resolveSettings({ kind: 'reply' });
const bubbleOf = (html) => /<div class="bubble">([^]*?)<(?:footer|details|p class="note)/.exec(html)?.[1] ?? '';
const linesOf = (html) =>
  html
    .split(/<\/(?:div|p)>/)
    .map(wordsOf)
    .filter((line) => line.trim());

function heard(target, body) {
  const { texts } = readRequest(body, target);
  const entry = { heard: { time: 0, verdict: 'accepted', target, body, texts, faults: [] }, repeats: 0 };
  return bubbleOf(filled(entrySection(entry, settings)).source);
}

async function previewed(target, body) {
  const text = `${JSON.stringify(body, null, 1)}{# A template #}`;
  const own = { ...settings, target, isTargetChosen: true };
  const sampled = await renderSamples({ path: '/body.json.j2', text, data: new Map(), settings: own });
  const { sections } = new Previewer(sampled.settings).embedded(sampled.rendered, 'sent');
  return bubbleOf(filled(sections.at(-1)).source);
}

const plain = (content) => ({ tag: 'plain_text', content });
const card = {
  elements: [
    { tag: 'markdown', content: 'Body' },
    { tag: 'note', elements: [plain('Note')] },
    { tag: 'img', img_key: 'img_v2_a' },
    { tag: 'action', actions: [{ tag: 'button', text: plain('Open') }] },
  ],
  header: { title: plain('<Title>') },
};
const cardLines = ['&lt;Title&gt;', 'Body', 'Note', 'Not drawn here: img', 'Open'];
const paragraph = [
  { tag: 'text', text: 'News: ' },
  { tag: 'a', text: 'read', href: 'https://a.example' },
  { tag: 'text', text: ' ' },
  { tag: 'at', user_id: 'all' },
];
const post = { msg_type: 'post', content: { post: { en_us: { title: 'Title', content: [paragraph] } } } };
const section = (text) => ({ type: 'section', text: { type: 'mrkdwn', text } });
const slackButton = { type: 'button', text: { type: 'plain_text', text: 'Open' } };
const adaptive = {
  type: 'AdaptiveCard',
  body: [{ type: 'TextBlock', text: 'Body' }, { type: 'Image' }],
  actions: [{ title: 'Open' }],
};

test.each([
  ['feishu', post, ['Title', 'News: read @all']],
  ['feishu', { msg_type: 'interactive', card }, cardLines],
  ['feishu', { msg_type: 'interactive', receive_id: 'a', content: JSON.stringify(card) }, cardLines],
  [
    'dingtalk',
    { msgtype: 'actionCard', actionCard: { title: 'a', text: 'Body', btns: [{ title: 'Open' }] } },
    ['Body', 'Open'],
  ],
  [
    'dingtalk',
    { msgtype: 'link', link: { title: 'Title', text: 'Body', picUrl: 'a' } },
    ['Title', 'Body', 'Not drawn here: picUrl'],
  ],
  [
    'dingtalk',
    { msgKey: 'sampleActionCard', msgParam: '{"title":"a","text":"Body","singleTitle":"Open"}' },
    ['Body', 'Open'],
  ],
  [
    'slack',
    { blocks: [{ ...section('One'), accessory: slackButton }, { type: 'image' }, section('Two')] },
    ['One', 'Open', 'Not drawn here: image', 'Two'],
  ],
  [
    'slack',
    { attachments: [{ color: 'good', author_name: 'Bot', text: 'Body', actions: [{ text: 'Open' }] }] },
    ['Bot', 'Body', 'Open'],
  ],
  [
    'discord',
    { embeds: [{ title: 'Title', image: {} }], components: [{ type: 1, components: [{ type: 2, label: 'Open' }] }] },
    ['Title', 'Not drawn here: image', 'Open'],
  ],
  [
    'telegram',
    { parse_mode: 'HTML', photo: 'a', caption: 'Body', reply_markup: { inline_keyboard: [[{ text: 'Open' }]] } },
    ['Not drawn here: photo', 'Body', 'Open'],
  ],
  [
    'teams',
    { type: 'message', attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content: adaptive }] },
    ['Body', 'Not drawn here: Image', 'Open'],
  ],
])('all that a request to %s shows is drawn or named, live and in its template (%#)', async (target, body, lines) => {
  expect(linesOf(heard(target, body))).toEqual(lines);
  expect(linesOf(await previewed(target, body))).toEqual(lines);
});

test("a post's link opens only where that is safe", () => {
  const withLink = (href) => ({ msg_type: 'post', content: { en_us: { content: [[{ tag: 'a', text: 'a', href }]] } } });
  expect(heard('feishu', withLink('https://a.example'))).toContain('href="https://a.example"');
  expect(heard('feishu', withLink('javascript:a'))).not.toContain('href');
});

test('a logged request names what it shows beside its text', () => {
  const [record] = new Log(settings).update(JSON.stringify({ msg_type: 'interactive', card })).records();
  const { sections } = new Previewer(settings).entry(record, record.entries[0], 'sent');
  expect(wordsOf(sections[1].html)).toBe('It also shows: &lt;Title&gt; · Note · img · Open');
});

const dingtalk = (text, at) => ({ msgtype: 'markdown', markdown: { title: 'a', text }, at });
const dingtalkText = (content, at) => ({ msgtype: 'text', text: { content }, at });
const mentionsOf = (html) => Array.from(html.matchAll(/class="mention"[^>]*>([^<]*)/g), ([, name]) => name);

test.each([
  [
    'feishu',
    { msg_type: 'text', content: { text: '<at user_id="all">所有人</at> <at user_id=\'ou_1\'></at> <at>' } },
    ['@所有人', '@ou_1'],
  ],
  [
    'dingtalk',
    dingtalk('**@13800000000**请看 @138000000001 @a', { atMobiles: ['13800000000', '13900000000'] }),
    ['@13800000000'],
  ],
  ['dingtalk', dingtalk('Hi', { isAtAll: true }), ['@all']],
  ['dingtalk', dingtalk('Hi @所有人', { isAtAll: true }), ['@所有人']],
  ['dingtalk', dingtalk('Hi @all', { isAtAll: false }), []],
  ['dingtalk', dingtalkText('Hi @ann', { atUserIds: ['ann', 'bo'] }), ['@ann', '@bo']],
  [
    'wecom',
    {
      msgtype: 'text',
      text: { content: 'Hi', mentioned_list: ['ann', '@all'], mentioned_mobile_list: ['138', '@all'] },
    },
    ['@ann', '@all', '@138'],
  ],
])('whom a request to %s notifies is marked, and nobody else (%#)', async (target, body, names) => {
  expect(mentionsOf(heard(target, body))).toEqual(names);
  expect(mentionsOf(await previewed(target, body))).toEqual(names);
});
