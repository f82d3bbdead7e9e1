import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { check, createStream, deliver, fix } from '../../../server/src/engine';
import { fixed, found, optionsFor } from './direct';

const NO_ESCAPES = { rules: { 'unescaped-value': 'off' } };

describe('a direct sender', () => {
  it('repairs, converts and splits nothing', () => {
    const text = 'The shop on the corner opens at nine every day.\n---\n**a**[MSG]b\n';
    const { messages, changes } = deliver(text, optionsFor('MarkdownV2'));
    expect(messages).toMatchObject([{ text, payload: { text, parse_mode: 'MarkdownV2' } }]);
    expect([changes, fix(text, optionsFor('HTML'))]).toEqual([[], text]);
  });

  it('has no stream', () => {
    expect(() => createStream({ sender: 'direct' })).toThrow('sender');
  });

  it.each([
    ['alertmanager', 'slack', { attachments: [{ text: 'a' }] }],
    ['alertmanager', 'discord', { embeds: [{ description: 'a' }] }],
    ['grafana', 'discord', { content: 'a' }],
    ['grafana', 'dingtalk', { msgtype: 'actionCard' }],
  ])('%s posts its own request to %s', (sender, target, payload) => {
    expect(deliver('a', { sender, target }).messages[0].payload).toMatchObject(payload);
  });

  it.each([
    ['**Disk full**\n\nb', 'Disk full'],
    ['---\n### **Disk** full', 'Disk full'],
    ['> <font color="red">[Disk](https://e.com/)</font> 2*3', 'Disk 2*3'],
    ['Now ~~5~~4', 'Now 4'],
  ])('takes the title of %j from its words', (text, title) => {
    expect(deliver(text, optionsFor('dingtalk')).messages[0].title).toBe(title);
  });

  it("says that a model's reasoning is seen", () => {
    expect(check('<think>plan</think>\n\nHi', optionsFor('discord'))).toMatchObject([
      { rule: 'leaked-reasoning', message: expect.stringContaining('the reader sees it') },
    ]);
  });
});

it.each([
  ['HTML', '<b>a</b> <a href="{{ u | e }}">b</a> a_b_c 2*3*4 利润*税率*天数 > 1 <code>**a**</code>'],
  ['HTML', '{% if a %}<b>{% else %}<i>{% endif %}x{% if a %}</b>{% else %}</i>{% endif %}'],
  ['HTML', '{{/* <br> {{ .a }} */}}{{ len .a }}'],
  ['MarkdownV2', '*Host:* db\\-1\\.prod __u__ ||s|| `a.b`\n>q'],
  ['Markdown', '*a_b* `{{ c }}` [d](https://example.com/e_f) - 1.5'],
  ['slack', '*Host:* {{ a }}\n<{{ u }}|graph> <!here> `**a**` ~b~ &lt;\n- c'],
  ['slack', '__init__ and __main__, __年__月__日, R&D; a&b; &#42; &amp;\n> q'],
  ['HTML', '&#169; &quot; https://e.com/?a&copy;\n> q'],
  ['teams', 'a > b'],
  ['discord', '<https://e.com/> __a b__\n> q'],
  ['discord', '# A\n**b** __c__\nd'],
  ['dingtalk', '{{ if .a }}## A{{ else }}## B{{ end }}\n**c** <font color="red">d</font>  \ne\n\n---\n\n- f\n- g'],
  ['dingtalk', '**a**\n{{ template "rows" . }}\nb'],
  ['wecom', '**a** <font color="warning">b</font> <@c>\n> d'],
  ['markdown', '| a |\n|---|\n| <b>1</b> |'],
])("finds nothing in %s's own %j", (to, text) => {
  expect(found(text, to)).toEqual([]);
});

describe('refused-message', () => {
  it('stands on the text that causes it, in every branch', () => {
    const text = '{{ if .a }}{{ if .b }}1{{ else }}<br>{{ end }}{{ else if .c }}<b>{{ else }}< 5{{ end }}';
    expect(found(text, 'HTML')).toEqual(['refused-message <br>', 'refused-message <b>', 'refused-message <']);
  });

  it('knows what html/template mends by itself', () => {
    const text = '{{ .Status }} < 5 <!-- a -->';
    expect(found(text, 'HTML', { sender: 'alertmanager' })).toEqual([]);
    expect(found(text, 'HTML', { sender: 'grafana' })).toHaveLength(2);
  });

  it("is silenced by a comment in the template's own syntax", () => {
    expect(found('{# chatmd-disable-next-line refused-message -#}\na<br>\nb<hr>', 'HTML')).toEqual([
      'refused-message <hr>',
    ]);
  });
});

describe('the quick fixes', () => {
  it.each([
    ['HTML', '**{{ a }}** `a<b` [g]({{ u }})', '<b>{{ a }}</b> <code>a&lt;b</code> <a href="{{ u }}">g</a>'],
    ['HTML', '<h3>A</h3>b<br>c<br/>\r\n<nil> < 5', '<b>A</b>\r\nb\r\nc\r\n&lt;nil&gt; &lt; 5'],
    ['HTML', '<ul><li>a</li><li><font color=red>b</font></li></ul>', '• a\n• b\n'],
    ['HTML', '{{ if .a }}# **A**{{ else }}# B{{ end }}\nc', '{{ if .a }}<b>A</b>{{ else }}<b>B</b>{{ end }}\nc'],
    ['HTML', '# {{ if .a }}A{{ else }}B{{ end }}\nc', '<b>{{ if .a }}A{{ else }}B{{ end }}</b>\nc'],
    ['MarkdownV2', '## A\n**v1.2** <i>b</i> [c] ---', '*A*\n*v1\\.2* _b_ \\[c\\] \\-\\-\\-'],
    ['Markdown', 'node_exporter, kube_proxy [FIRING]', 'node\\_exporter, kube\\_proxy \\[FIRING]'],
    ['slack', '**状态：**正常 [g]({{ u }}) ~~a~~ <b> c </b>', '*状态：* 正常 <{{ u }}|g> ~a~  *c* '],
    ['slack', '<!-- note -->\na[MSG]b <!-- c -->', 'a\n\nb '],
    ['HTML', 'a <!-- note -->b', 'a b'],
    ['slack', '```sh\nls\n```', '```\nls\n```'],
    ['discord', '<{{ u }}|g> <code>a</code> &lt;', '[g]({{ u }}) `a` <'],
    ...['discord', 'teams', 'dingtalk', 'feishu', 'wecom'].map((to) => [
      to,
      'See <https://e.com/r|runbook>',
      'See [runbook](https://e.com/r)',
    ]),
    ['slack', '__Very important__ &copy; &#8594;', '*Very important* © →'],
    ['HTML', '__Very important__ __重要__ &copy;', '<b>Very important</b> <b>重要</b> ©'],
    ['teams', '> quote\n> **more**', '│ quote\n\n│ **more**'],
    ['dingtalk', 'a: {{ a }}\r\nb<br>c', 'a: {{ a }}  \r\nb  \r\nc'],
    [
      'slack',
      '| 主机 | 值 |\n|---|---|\n{% for r in rows %}| {{ r.a | upper }} | 1 |\n{% else %}| 无 | 0 |\n{% endfor %}',
      '{% for r in rows %}• 主机：{{ r.a | upper }}，值：1\n{% else %}• 主机：无，值：0\n{% endfor %}',
    ],
    [
      'dingtalk',
      '| a | b |\n|---|---|\n{{- range .rows }}\n| 1 | {{ . }} |\n{{- end }}',
      '\n{{- range .rows }}\n- a: 1, b: {{ . }}\n{{- end }}',
    ],
  ])('for %s rewrite %j', (to, text, expected) => {
    expect(fixed(text, to, NO_ESCAPES)).toBe(expected);
    expect(found(expected, to, NO_ESCAPES)).toEqual([]);
  });

  it('are not offered for a pair whose halves lie in different blocks', () => {
    const text = '{% if a %}**A{% endif %} b**';
    expect([found(text, 'HTML').length, fixed(text, 'HTML')]).toEqual([1, text]);
  });

  it('never turn a text into another statement', () => {
    expect(fixed('~~5~~ 2<sup>10</sup>', 'wecom')).toBe('~~5~~ 2^(10)');
  });

  it('close a heading in one place for all its branches', () => {
    const branches = '{% if x %} ({{ n }}){% else %}{% endif %}';
    expect(fixed(`# Alert${branches}\nBody`, 'slack', NO_ESCAPES)).toBe(`*Alert${branches}*\nBody`);
  });

  it('take away no block that stands between two signs', () => {
    const block = '{% if x %}a{% else %}{% endif %}';
    expect(fixed(`**b*${block}*`, 'slack')).toContain(block);
  });

  it('come to an end, and keep every tag that steers', () => {
    const piece = fc.constantFrom(
      ...'** * _ ` ~~ <b> </b> <br> < [a](https://e.com/) . a 中 {{v}} \n|a|\n|-|\n| |'.split(' '),
      ' ',
      '\n',
      '\n# ',
    );
    const run = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(''));
    const template = fc
      .tuple(run, run, run, run)
      .map(([a, b, c, d]) => `${a}{% if x %}${b}{% else %}${c}{% endif %}${d}`);
    const steering = (text) => text.match(/\{%.*?%\}/g);
    fc.assert(
      fc.property(template, fc.constantFrom('HTML', 'MarkdownV2', 'Markdown', 'slack', 'discord'), (text, to) => {
        expect(steering(fixed(text, to))).toEqual(steering(text));
      }),
      { seed: 1, numRuns: 300 * Number(process.env.FUZZ ?? 1) },
    );
  });
});

describe('unescaped-value', () => {
  it.each([
    ['HTML', '{{ a }}', {}],
    ['HTML', '{{ page.html }}', {}],
    ['HTML', '{{ a | safe }}', { jinja: { autoescape: true } }],
    ['HTML', '{{ .a | safeHtml }}', { sender: 'alertmanager' }],
    ['HTML', '{{{ a }}}', {}],
    ['HTML', '{{ "%d %s" % (a, b) }}', {}],
    ['HTML', '{{ "{:d} {}".format(a, b) }}', {}],
    ['HTML', '{{ "%d" | format(a) ~ b }}', {}],
    ['HTML', '{{ "%d" % a if a else b }}', {}],
    ['HTML', '{{ printf "%s: %d" .a .b }}', {}],
    ['MarkdownV2', '{{ "%.1f" % a }}', {}],
    ['MarkdownV2', '{{ .StartsAt.Format "15.04" }}', { sender: 'alertmanager' }],
  ])('reports, for %s, %s', (to, tag, more) => {
    expect(found(`a ${tag}`, to, more)).toEqual([`unescaped-value ${tag}`]);
  });

  it.each([
    ['HTML', '{{ a | e }} {{ "up" if a else "down" }} {{ loop.index }} {{ a | length }} {{ a | round(1) }}', {}],
    ['HTML', '{% set icon = "!" %}{% macro row(a) %}{{ a | e }}{% endmacro %}{{ icon }}{{ row(b) }}', {}],
    ['HTML', '{{ a }}', { jinja: { autoescape: true } }],
    ['HTML', '{{ "%.1f"|format(v) }} {{ "%d" % v }} {{ "{:.1f}".format(v) }} {{ "{0:,d} GB".format(a.b) }}', {}],
    ['HTML', "{{ '%+05d of %.1f%%' % (a, b) }} {{ '{:.0%}'.format(a / b) }} {{ '%.2f' | format(a * 100) }}", {}],
    ['HTML', '{{ .v | printf "%.2f" }} {{ printf "%d of %d" .a .b }} {{ printf "%.1f" .a | toUpper }}', {}],
    ['HTML', '{{ .Labels.a }}', { sender: 'alertmanager' }],
    ['HTML', '{{#each a}}{{b}}{{/each}}', {}],
    ['MarkdownV2', '{{ a | escape_markdown }} {{ .Status | toUpper }}', {}],
    ['HTML', '{% raw %}{{ a }}{% endraw %}', {}],
    ['slack', '{{ a }}', {}],
  ])('spares, for %s, %s', (to, text, more) => {
    expect(found(text, to, more)).toEqual([]);
  });
});

describe('message-too-long', () => {
  const messageOf = (text, to, sender) =>
    check(text, optionsFor(to, { sender })).map((each) => `${each.severity} ${each.message}`);

  it.each([
    ['direct', 'HTML', /^error .*Telegram refuses more than 4,096/],
    ['grafana', 'HTML', /^error .*Grafana cuts it at 4,096\. The cut leaves markup open, so Telegram refuses/],
    ['alertmanager', 'HTML', /^error .*replaced by an error notice/],
    ['alertmanager', 'wecom', /^error .*2,048/],
  ])('says what becomes of it when %s posts to %s', (sender, to, message) => {
    const text = to === 'HTML' ? `<b>${'a'.repeat(5000)}</b>` : 'a'.repeat(3000);
    expect(messageOf(text, to, sender)).toEqual([expect.stringMatching(message)]);
  });

  it('judges a template by its longest path, and not by its source', () => {
    expect(found(`{% if a %}${'a'.repeat(3000)}{% else %}${'b'.repeat(3000)}{% endif %}`, 'HTML')).toEqual([]);
    expect(messageOf(`{% if a %}{% else %}${'b'.repeat(5000)}{% endif %}`, 'HTML', 'direct')).toEqual([
      expect.stringContaining('Even without its values'),
    ]);
  });
});
