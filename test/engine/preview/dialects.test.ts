import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Analysis } from '../../../server/src/engine/analysis';
import { resolveSettings } from '../../../server/src/engine/options/settings';
import { draw } from '../../../server/src/engine/preview/draw';
import { Renderer } from '../../../server/src/engine/preview/renderer';

/** Without the wrapper, and without the attributes that every link and flag has. */
const plain = (html) =>
  html
    .replace(/ (?:title|target|rel)="[^"]*"|<\/?div[^>]*>/g, '')
    .replaceAll('&#x3C;', '<')
    .replaceAll('&#x26;', '&');
const drawn = (text, target) => plain(draw(text, resolveSettings({ target })));
const mention = (name) => `<span class="mention">@${name}</span>`;
const token = (label) => `<span class="tag">${label}</span>`;

function sent(text, options, view = 'sent') {
  const settings = resolveSettings({ kind: 'reply', ...options });
  const sections = new Renderer(settings).sections(text, new Analysis(settings).update(text).plan(), view);
  return plain(sections.flatMap(({ blocks }) => blocks.map(({ html }) => html)).join(''));
}

describe.each(
  Object.entries({
    telegram: [
      ['<b>a <i>b</i></b> **c**', '<strong>a <em>b</em></strong> **c**'],
      ['<pre><code class="language-js">a &lt; b</code></pre>\n\nc', '<pre><code>a < b</code></pre>\nc'],
      ['<a href="https://a.example?b&amp;c">d</a>', '<a href="https://a.example?b&c">d</a>'],
      ['1 < 2 &lt; 3', '1 <span class="undrawn"><</span> 2 < 3'],
      ['<tg-spoiler>a</tg-spoiler> b.md', '<span class="spoiler">a</span> <a href="http://b.md">b.md</a>'],
      ['@alice <code>@alice</code>', `${mention('alice')} <code>@alice</code>`],
    ],
    slack: [
      ['*a _b_* ~c~ `*d*`', '<strong>a <em>b</em></strong> <del>c</del> <code>*d*</code>'],
      ['a*b*c 价*格*。 2 * 3 * 4', 'a*b*c 价*格*。 2 * 3 * 4'],
      ['**a** ~~b~~', '*<strong>a</strong>* ~<del>b</del>~'],
      ['# a\n- [b](c)', '# a\n- [b](c)'],
      ['> a\n> b\nc', '<blockquote>a\nb\n</blockquote>c'],
      ['```js\na &amp; b\n```', '<pre><code>js\na & b</code></pre>'],
      ['<https://a.example|b &lt; c>', '<a href="https://a.example">b < c</a>'],
      ['<!date^1^{date}|1 May>', token('1 May')],
      ['<!channel> &lt;!channel&gt;', `${mention('channel')} <!channel>`],
    ],
    discord: [
      ['***a** b* __c__ ||d||', '<em><strong>a</strong> b</em> <u>c</u> <span class="spoiler">d</span>'],
      ['a_b_c \\*d\\* 2 * 3 * 4', 'a_b_c *d* 2 * 3 * 4'],
      ['### a\n#### b\n-# c', '<h3>a</h3>#### b\n<small>c</small>'],
      ['3. a\n   - b\n9. c', '<ol start="3"><li>a\n<ul><li>b</li></ul></li><li>c</li></ol>'],
      ['```py\n# a\n```', '<pre><code># a</code></pre>'],
      ['[a](https://a.example/b_(c)) [d](e.md)', '<a href="https://a.example/b_(c)">a</a> [d](e.md)'],
      ['<:ok:12> <t:60:R>', `${token(':ok:')} ${token('1970-01-01 00:01 UTC')}`],
      ['@everyone @\u200beveryone', `${mention('everyone')} @\u200beveryone`],
    ],
    'slack-markdown': [
      ['a <@U1> <!here> &lt;@U2> <#C1|ops>', `<p>a ${mention('U1')} ${mention('here')} <@U2> ${token('#ops')}</p>`],
      ['- [x] a', '<ul>\n<li>☑ a</li>\n</ul>'],
    ],
    'telegram-rich': [
      ['a <tg-spoiler>b</tg-spoiler> [@7](tg://user?id=7)', `<p>a <span class="spoiler">b</span> ${mention('7')}</p>`],
    ],
    teams: [
      ['a <at>@Li</at>', `<p>a ${mention('Li')}</p>`],
      ['# a\n\n> b', '<p><span class="undrawn"># a</span></p>\n<p><span class="undrawn">> b</span></p>'],
    ],
    whatsapp: [['*a* &lt; <b|c>\n> d', '<strong>a</strong> &lt; <b|c>\n<blockquote>d</blockquote>']],
    text: [['*a* `b`\n> c', '*a* `b`\n> c']],
    wecom: [
      ['*a*', '<p><span class="undrawn">*a*</span></p>'],
      ['1. a\n1. b', '<ol>\n<li class="typed">1. a</li>\n<li class="typed">1. b</li>\n</ol>'],
      ['a <font color="info">b</font> <@li>', `<p>a <font color="green">b</font> ${mention('li')}</p>`],
    ],
    feishu: [
      ['<at id=all></at> &#60;at id=all>', `<p>${mention('all')} <at id=all></p>`],
      ['![a](https://a.example)', '<p><span class="undrawn">![a](https://a.example)</span></p>'],
      ['![a](img_v3_0abc)', '<p><span class="image">Image · a</span></p>'],
      ['[a](b.md)', '<p><span class="undrawn">[a](b.md)</span></p>'],
    ],
    'dingtalk-card': [
      ['3. a', '<ol>\n<li>a</li>\n</ol>'],
      ['<a atId="7">@Li</a> b', `<p>${mention('Li')} b</p>`],
    ],
  }),
)('%s', (target, cases) => {
  it.each(cases)('draws %j', (text, html) => expect(drawn(text, target)).toBe(html));
});

describe.each(['telegram', 'slack', 'discord'])('what is sent to %s', (target) => {
  it('shows each character that the author escaped, and no markup', () => {
    // Slack has no way to show a pair of backticks.
    const characters = 'ab1 *_~|<>&#-.[]()\\' + (target === 'slack' ? '' : '`');
    const word = fc.string({ unit: fc.constantFrom(...characters), minLength: 1, maxLength: 12 });
    const seen = (text) => text.replace(/[\s\u200b]/g, '');
    fc.assert(
      fc.property(word, (text) => {
        const html = sent(`x ${text.replace(/[^\w ]|_/g, (character) => `&#${character.charCodeAt(0)};`)} y`, {
          target,
          tags: 'off',
        });
        // On Slack only code keeps a pair of markers from being a style.
        expect(seen(target === 'slack' ? html.replace(/<\/?code>/g, '') : html)).toBe(seen(`x${text}y`));
      }),
      { seed: 12, numRuns: 200 },
    );
  });

  it('is drawn in blocks as it is drawn whole', () => {
    const text = '# A\n\n1. b\n- c\n\n> d\n\n```\ne\n```\n\n- f\n\n  g\n\nh';
    const [message] = new Analysis(resolveSettings({ target })).update(text).plan().messages;
    expect(sent(text, { target })).toBe(drawn(message.text, target));
  });

  it('is not what was written, whose table and link would show as typed', () => {
    expect(sent('a\n[MSG]\n\n| b |\n|-|\n\n[c](d.txt)\n\n', { target }, 'written')).toBe('a| b |\n|-|\n\n[c](d.txt)');
  });

  it('keeps the empty line after a quote, and a template tag whole', () => {
    expect(sent('> a\n\n{{ b_c > d_e }}', { target }).replaceAll('\u200b', '')).toMatch(
      /^<blockquote>a\n?<\/blockquote>\n<span class="tag">{{ b_c > d_e }}<\/span>$/,
    );
  });

  it('is read to a bounded depth and length', () => {
    expect(drawn(`${'- '.repeat(4_000)}a`, target).length).toBeLessThan(9_000);
    expect(drawn('*a '.repeat(100_000), target)).toBe('*a '.repeat(100_000));
  });
});

it.each(['feishu', 'wecom', 'telegram', 'slack', 'discord'])('marks only the mentions that notify on %s', (target) => {
  const text = 'Hi @everyone <!channel> <at id=all></at> <@12> @alice';
  const html = sent(text, { target, mentions: { users: ['77'] }, footer: 'ops' });
  expect(html.match(/<span class="mention">.*?<\/span>/g)).toEqual([mention('77')]);
  expect(html).toContain('ops');
});
