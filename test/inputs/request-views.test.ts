import { describe, expect, it } from 'vitest';
import { resolveSettings } from '../../server/src/engine/options/settings';
import { draw } from '../../server/src/engine/preview/draw';
import { receiveText } from '../../server/src/engine/receive';
import { Log } from '../../server/src/inputs/logs/log';
import { Previewer } from '../../server/src/inputs/preview/previewer';
import { renderSamples } from '../../server/src/inputs/templates/sampled';
import { parseSampleValues } from '../../server/src/inputs/templates/values';
import { folder } from './folder';
import { jsonLines } from './texts';

const htmlOf = ({ sections }) => sections.flatMap(({ blocks }) => blocks.map(({ html }) => html)).join('');
const direct = (text, options) => draw(text, resolveSettings({ sender: 'direct', ...options }));
const flagged = (html) => Array.from(html.matchAll(/class="undrawn"[^>]*>([^<]*)/g), ([, text]) => text);

/** The view of each text in a log of these requests. */
function views(...bodies) {
  const settings = resolveSettings({ kind: 'reply', tags: 'off' });
  const previewer = new Previewer(settings);
  const records = new Log(settings).update(jsonLines(...bodies)).records();
  return records.flatMap((record) => record.entries.map((entry) => htmlOf(previewer.entry(record, entry, 'sent'))));
}

async function viewOfTemplate(body) {
  const request = {
    path: folder()('body.json.j2'),
    text: JSON.stringify(body),
    data: parseSampleValues('{"a":1}', ''),
  };
  const { settings, rendered } = await renderSamples({ ...request, settings: resolveSettings({}) });
  return htmlOf(new Previewer(settings).embedded(rendered, 'sent'));
}

it('holds a logged embed to the limit of an embed', () => {
  const settings = resolveSettings({ kind: 'reply' });
  const [record] = new Log(settings).update(jsonLines({ embeds: [{ description: 'a'.repeat(3000) }] })).records();
  const { plan } = new Previewer(settings).entry(record, record.entries[0], 'sent');
  expect(plan.messages[0].gauge).toMatchObject({ size: 3000, limit: 4096 });
});

describe('Feishu', () => {
  const content = '# Disk\n\n**a** `b`\nc\n\n> d\n\n```\ne\n```';
  const card = (card) => ({ msg_type: 'interactive', card });
  const larkMd = (content) => card({ elements: [{ tag: 'div', text: { tag: 'lark_md', content } }] });
  const elements = [{ tag: 'markdown', content }];

  it('draws less in lark_md and in a card of version 1.0', () => {
    const all = views(larkMd(content), card({ elements }), card({ schema: '2.0', body: { elements } }));
    expect(all.map(flagged)).toEqual([['# Disk', '`b`', '> d', '```\ne\n```'], ['# Disk', '`b`', '> d'], []]);
    expect(all.map((html) => html.includes('<br>'))).toEqual([true, true, false]);
  });

  it('draws its labels and links', () => {
    const html = direct("<text_tag color='red'>P1</text_tag> `<text_tag>` <a href='https://a.example'></a>", {
      target: 'feishu',
    });
    expect(html).toMatch(
      /^<p><span class="tag">P1<.span> <code>&#x3C;text_tag><.code> <a .*>https:..a.example<.a><.p>$/,
    );
  });

  it('draws less in the template of such a body too', async () => {
    expect(flagged(await viewOfTemplate(larkMd('# {{ a }}')))).toEqual(['# 1']);
  });

  it('reports what lark_md shows raw, and counts no tables there', () => {
    const rules = (text) =>
      new Log(resolveSettings({ kind: 'reply' }))
        .update(jsonLines(larkMd(text)))
        .findings()
        .findings.map(({ rule }) => rule);
    expect(rules('# Disk')).toEqual(['foreign-syntax']);
    expect(rules('| a |\n|-|\n\n'.repeat(6))).not.toContain('webhook-size');
    expect(rules("- a\n- <a href='https://a.example'>b</a> <text_tag color='red'>c</text_tag>")).toEqual([]);
  });
});

describe('a rich Telegram message', () => {
  const target = 'telegram-rich';

  it.each([
    ['==a **b**== ||c||', '<mark>a <strong>b</strong></mark> <span class="spoiler">c</span>'],
    ['$a*b*c$ and $$\nx_1\n$$', '<span class="tag">a*b*c</span> and <span class="tag">x_1</span>'],
    ['<u>a</u><sup>2</sup>', '<u>a</u><sup>2</sup>'],
    ['$5 and $6, $USD, a == b == c', '$5 and $6, $USD, a == b == c'],
    ['\\$a\\$ \\=\\=b\\=\\= `==c==`', '$a$ ==b== <code>==c==</code>'],
  ])('draws %j', (text, html) => {
    expect(direct(text, { target }).replace(/ title="[^"]*"/g, '')).toBe(`<p>${html}</p>`);
  });

  it('pairs no signs across cells, paragraphs or addresses', () => {
    const text = '| a | b | c |\n|-|-|-|\n|==1||2==|\n\n==a\n\nb== https://a.example/?a==b==c';
    expect(direct(text, { target })).not.toMatch(/<mark|spoiler/);
  });

  it('knows what is shown as typed beside them', () => {
    const text = '==a== $x$ b';
    const { literal } = receiveText(text, { target, locale: 'en' });
    expect(literal.map(({ start, end }) => text.slice(start, end))).toEqual(['a', ' ', ' b']);
  });
});

describe('a Discord mention', () => {
  const content = '<@1> <@!2> <@&3> @here';
  const notifies = (html) =>
    Array.from(html.matchAll(/title="This (notifies nobody|notifies|may)/g), ([, verb]) =>
      verb === 'may' ? verb : verb === 'notifies',
    );

  it('notifies as allowed_mentions says, and never from an embed', () => {
    const allowing = (allowed_mentions) => ({ content, allowed_mentions });
    const bodies = [allowing({ parse: [] }), allowing({ parse: ['everyone'], users: ['2'] })];
    bodies.push(allowing({ parse: ['users', 'roles', 'everyone'] }), { content, embeds: [{ description: '<@1>' }] });
    expect(views(...bodies).map(notifies)).toEqual([
      [false, false, false, false],
      [false, true, false, true],
      [true, true, true, true],
      [true, true, 'may', 'may'],
      [false],
    ]);
  });

  it('follows the request that a sender or a template makes', async () => {
    expect(notifies(direct('<@1>', { target: 'discord', sender: 'alertmanager' }))).toEqual([false]);
    expect(notifies(direct('<@1>', { target: 'discord' }))).toEqual([true]);
    const body = { content: '<@{{ a }}>', embeds: [{ description: '<@2>' }] };
    expect(notifies(await viewOfTemplate(body))).toEqual([true, false]);
  });
});

it("decodes the entities of Slack's plain texts, and draws no style there", () => {
  const text = '*a* &lt;b&gt; &amp;amp;';
  const header = { type: 'header', text: { type: 'plain_text', text } };
  const shown = '<div class="lines">*a* &#x3C;b> &#x26;amp;</div>';
  expect(views({ channel: '#a', blocks: [header] }, { text, mrkdwn: false })).toEqual([shown, shown]);
});
