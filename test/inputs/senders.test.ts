import { describe, expect, it } from 'vitest';
import { Analysis, applyEdits, laidOut, receiveText } from '../../server/src/engine/service';
import { bulkFix } from '../../server/src/inputs/bulk-fix';
import { Configuration } from '../../server/src/inputs/config/configuration';
import { Previewer } from '../../server/src/inputs/preview/previewer';
import { templateFindings } from '../../server/src/inputs/templates/findings';
import { ignoreComment } from '../../server/src/inputs/templates/ignore-comment';
import { fullNote, renderSamples, renderScenarios } from '../../server/src/inputs/templates/sampled';
import { starterFor } from '../../server/src/inputs/templates/starter';
import { parseSampleValues } from '../../server/src/inputs/templates/values';
import { folder } from './folder';
import { sentFrom, yamlFile } from './yaml-file';

const AWKWARD = 'a_b *c* <d> & "e" `f` [g](h) 1.5-2! \\ |\nnext';
const alerts = (count, summary = 'Disk full') => ({
  status: 'firing',
  commonLabels: { job: 'node' },
  alerts: Array.from({ length: count }, () => ({
    status: 'firing',
    labels: { job: 'node' },
    annotations: { summary },
  })),
});
const ROWS = '{{ range .Alerts }}{{ .Annotations.summary }}\n{{ end }}';

function request(name, text, flags = {}, values?, at = folder()) {
  const path = at(name);
  const { settings } = new Configuration({ trusted: true }).resolve({ path, text, flags });
  return { path, text, settings, data: values && parseSampleValues(JSON.stringify(values), '') };
}

const described = (findings, text) => findings.map(({ rule, start, end }) => `${rule} ${text.slice(start, end)}`);
const findingsOf = async (asked) =>
  templateFindings(new Analysis(asked.settings).update(asked.text), await renderScenarios(asked));
const found = async (asked) => described(await findingsOf(asked), asked.text);
const rendered = async (asked) => (await renderSamples(asked)).rendered?.text;
const noteOf = async (asked) => fullNote(await renderSamples(asked), asked.text, (english) => english);

it.each([
  ['a.tmpl', ROWS, { target: 'slack' }, 'alertmanager slack reply'],
  ['a.tmpl', ROWS, {}, 'prometheus-webhook-dingtalk dingtalk reply'],
  ['a.tmpl', ROWS, { target: 'feishu' }, 'direct feishu reply'],
  ['a.tmpl', `{{ define "telegram.mine" }}${ROWS}{{ end }}`, {}, 'alertmanager telegram reply'],
  ['slack.tmpl', '{{ range .Alerts }}{{ .SilenceURL }}{{ end }}', {}, 'grafana slack reply'],
  ['a.tpl', '{{ $event.RuleName }}', {}, 'nightingale dingtalk reply'],
  ['a.tpl', '{{ range $a := .alerts }}{{ $a.labels.job }}{{ end }}', {}, 'prometheus-alert dingtalk reply'],
  ['a.j2', '{{ a }}', { sender: 'direct' }, 'direct dingtalk reply'],
  ['a.tmpl', ROWS, { sender: 'chatmd' }, 'chatmd dingtalk prompt'],
  ['a.tmpl', '{{ range .Alerts }}{{ .Title }}{{ end }}', {}, 'chatmd dingtalk prompt'],
  ['a.chat.md', 'Write `{{ .CommonLabels.job }}`.', {}, 'chatmd dingtalk reply'],
  ['a.json.j2', '{"text": "{{ a }}"}', {}, 'direct dingtalk reply'],
  ['a.json.j2', '{"messages": [{"content": "{{ a }}"}]}', {}, 'chatmd dingtalk prompt'],
  ['a.json.j2', '{"chat_id": 1, "text": "{{ a }}"}', {}, 'direct telegram reply'],
  ['a.md', ROWS, {}, 'chatmd dingtalk document'],
])('takes %s, holding %j, with %j, for %s', (name, text, flags, expected) => {
  const { sender, target, kind } = request(name, text, flags).settings;
  expect(`${sender} ${target} ${kind}`).toBe(expected);
});

describe('a named program', () => {
  const sprig = '{{ .CommonLabels.team | default "none" }}';

  it('has Sprig only if the real one has', async () => {
    expect(await found(request('a.tmpl', sprig, { target: 'slack' }))).toEqual(['template-error default']);
    expect(await rendered(request('a.tmpl', sprig, {}, alerts(1)))).toBe('none');
  });

  it("has only its own fields and Grafana's functions", async () => {
    const text = '{{ range .Alerts }}{{ .PanelURL }}{{ end }}{{ coll.Dict "a" 1 | data.ToJSON }}';
    const values = { alerts: [{ status: 'firing', panelURL: 'p' }] };
    expect(await rendered(request('a.tmpl', text, {}, values))).toBe('p{"a":1}');
    const withoutFunctions = text.slice(0, text.indexOf('{{ coll'));
    expect(await noteOf(request('a.tmpl', withoutFunctions, { sender: 'alertmanager' }, values))).toContain(
      'no field "PanelURL"',
    );
  });

  it.each([
    ['wecom', '&lt;a&gt; &lt; '],
    ['slack', '<a&gt; < '],
  ])('Nightingale writes HTML for %s', async (target, expected) => {
    const text = '{{ $event.RuleName }} < <!-- b -->';
    expect(await rendered(request('a.tpl', text, { target }, { rule_name: '<a>' }))).toBe(expected);
  });

  it('may post an empty text under its title', async () => {
    expect(await found(request('a.tmpl', ROWS, { target: 'slack' }, alerts(0)))).toEqual([]);
    expect(await found(request('a.tmpl', ROWS, { target: 'telegram' }, alerts(0)))).toEqual(['refused-message ']);
  });

  it('is checked only in the blocks for the target', async () => {
    const text = `{{ define "row" }}<hr>{{ end }}{{ define "cell" }}<td>{{ end }}
{{ define "telegram.text" }}{{ .CommonLabels.a }}{{ template "row" . }}{{ end }}
{{ define "slack.text" }}<br>{{ end }}{{ define "email.html" }}{{ template "cell" .Alerts }}{{ end }}`;
    expect(await found(request('a.tmpl', text))).toEqual(['refused-message <hr>']);
  });
});

describe('a long rendering', () => {
  const rows = (count, sender) =>
    request('a.tmpl', ROWS, { sender, target: 'telegram' }, alerts(count, 'a'.repeat(99)));

  it.each([
    ['grafana', 'after 40 of its 200 items'],
    ['direct', '40 of its 200 items fit'],
  ])('from %s is said to lose its items', async (sender, words) => {
    const findings = await findingsOf(rows(200, sender));
    expect(findings[0]).toMatchObject({ rule: 'message-too-long', end: '{{ range .Alerts }}'.length });
    expect(findings[0].message).toContain(words);
  });

  it.each([
    [2, 'alertmanager', 'About 40 items like these fit'],
    [200, 'alertmanager', '40 of these 200 items fit'],
    [200, 'chatmd', '40 of these 200 items fit'],
  ])('of %i items from %s is measured in the preview', async (count, sender, words) => {
    const asked = rows(count, sender);
    const { sections } = new Previewer(asked.settings).embedded((await renderSamples(asked)).rendered, 'sent');
    expect(
      laidOut(sections)
        .map(({ source }) => source)
        .join(''),
    ).toContain(words);
  });
});

describe('after conversion', () => {
  async function converted(asked) {
    const rules = ['refused-message', 'foreign-syntax', 'unescaped-value', 'collapsed-line-break'];
    const edits = await bulkFix(asked.text, rules, (text) => findingsOf({ ...asked, text }));
    return { ...asked, text: applyEdits(asked.text, edits) };
  }
  const LANGUAGES = [
    ['a.j2', 'v', 'direct'],
    ['a.j2', 'v ~ ""', 'direct'],
    ['a.liquid', 'v', 'direct'],
    ['a.tmpl', '.CommonAnnotations.v', 'grafana'],
  ];
  const values = { v: AWKWARD, commonAnnotations: { v: AWKWARD } };

  describe.each(['HTML', 'MarkdownV2', 'Markdown'])('Telegram, in %s, shows any value', (parseMode) => {
    it.each(LANGUAGES)('of %s: %s', async (name, value, sender) => {
      const asked = await converted(
        request(name, `**A:** {{ ${value} }}.`, { sender, target: 'telegram', parseMode }, values),
      );
      expect(await found(asked)).toEqual([]);
      expect(receiveText(await rendered(asked), asked.settings).shown).toBe(`A: ${AWKWARD}.`);
    });
  });

  it.each(LANGUAGES)('the JSON of %s holds any value: %s', async (name, value, sender) => {
    const text = `{"msgtype": "markdown", "markdown": {"title": "{{ ${value} }}", "text": "A: {{ ${value} }}."}}`;
    const asked = await converted(request(name.replace('.', '.json.'), text, { sender }, values));
    expect((await found(asked)).filter((each) => /^(?:refused|unescaped)/.test(each))).toEqual([]);
    expect((await renderSamples(asked)).rendered.origin.body.markdown).toEqual({
      title: AWKWARD,
      text: `A: ${AWKWARD}.`,
    });
  });

  it('the turns of a loop no longer run into each other on DingTalk', async () => {
    const asked = await converted(request('a.tmpl', ROWS.replace('\n', '\r\n'), {}, alerts(2)));
    expect(await rendered(asked)).toBe('Disk full  \r\nDisk full  \r\n');
  });
});

describe('a JSON body', () => {
  it.each([
    ['{"chat_id": 1, "parse_mode": "HTML", "text": "{{ n | int }}\\n<br>"}', ['refused-message <br>']],
    ['{"msgtype": "markdown", "markdown": {"text": "{{ n | int }}"}}', ['refused-message "markdown"']],
    ['{"text": "{{ n | int }}",}', ['refused-message }']],
    [
      '{"blocks": [{"type": "section", "text": {"type": "mrkdwn", "text": "**{{ n | int }}**"}}]}',
      ['foreign-syntax **{{ n | int }}**'],
    ],
    ['{"embeds": [{"description": "{{ "a" * 3000 if n else "" | tojson }}"}]}', []],
    ['{"content": "{{ n | int * 10 ** 2100 }}"}', ['message-too-long {{ n | int * 10 ** 2100 }}']],
    ['{"text": {{ missing | tojson }}}', []],
    ['{"msgtype": "text", "text": {"content": "{{ n | int * 10 ** 2100 }}"}}', []],
    [
      '{"msgtype": "text", "text": {"content": "{{ n | int * 10 ** 2100 }}", "mentioned_list": []}}',
      ['message-too-long {{ n | int * 10 ** 2100 }}'],
    ],
    [
      '{"msg_type": "text", "content": {"text": {{ ("a" * 30000) | tojson }}}}',
      ['message-too-long {{ ("a" * 30000) | tojson }}'],
    ],
  ])('is read as its platform reads it: %s', async (text, expected) => {
    expect(await found(request('a.json.j2', text, {}, { n: 1 }))).toEqual(expected);
  });
});

describe('the notes', () => {
  it.each([
    ['a.j2', 'a\n{{ v | uper }}', 'Line 2: "uper" is not built in, so it stays a placeholder. Did you mean "upper"?'],
    ['a.liquid', '{{ v | upcse }}', 'Did you mean "upcase"?'],
    ['a.hbs', '{{#unles v}}{{/unles}}', 'Did you mean "unless"?'],
    ['a.tmpl', '{{ define "footer" }}{{ end }}\n{{ template "fotter" . }}', 'Line 2: The block "fotter"'],
    [
      'a.tmpl',
      '{{ .CommonLabels.team }}{{ index .GroupLabels "a-b" }}',
      'printed as nothing: .CommonLabels.team, a-b.',
    ],
    ['a.tmpl', '{{ .CommonLabels }}', 'recent versions of Alertmanager'],
    ['a.tmpl', '{{ .Status }}{{ now }}', 'set TZ'],
  ])('on %s name the place: %j', async (name, text, words) => {
    expect(await noteOf(request(name, text, {}, { ...alerts(1), v: 'v' }))).toContain(words);
  });

  it('spare a label that the template asks about', async () => {
    const text = '{{ with .CommonLabels.team }}{{ . }}{{ end }}{{ or .CommonLabels.a "b" }}';
    expect(await noteOf(request('a.tmpl', text, {}, alerts(1)))).toBeUndefined();
  });
});

it.each(['a.j2', 'a.tmpl', 'a.liquid', 'a.hbs', 'a.mustache'])(
  'an ignore comment in %s leaves no trace',
  async (name) => {
    const asked = request(
      name,
      `<br>{{ ${name === 'a.tmpl' ? '.' : ''}v }}`,
      { sender: 'direct', target: 'telegram' },
      { v: 'v' },
    );
    const text = `${ignoreComment('disable-next-line', asked)}\n${asked.text}`;
    expect(await found(asked)).not.toEqual([]);
    expect([await found({ ...asked, text }), await rendered({ ...asked, text })]).toEqual([[], '<br>v']);
  },
);

it("takes Jinja's settings from the options, or from Ansible's first line", async () => {
  const text = '  {% if v %}\n{{ v }}\n  {% endif %}\nb';
  const jinja = { trimBlocks: true, lstripBlocks: true, autoescape: true };
  expect(await rendered(request('a.j2', text, { jinja }, { v: '<' }))).toBe('&lt;\nb');
  expect(await rendered(request('a.j2', `#jinja2: lstrip_blocks: True\n${text}`, {}, { v: '<' }))).toBe('<\nb');
});

describe('a first sample', () => {
  const starterOf = async (name, text, at?) => {
    const starter = await starterFor(request(name, text, {}, undefined, at));
    return starter && { path: starter.path, values: JSON.parse(starter.text) };
  };

  it('has the worst cases, and keeps what the template compares with', async () => {
    const { values } = await starterOf('a.j2', '{% for r in rows %}{{ r.name }}{{ r.kind == "a" }}{% endfor %}');
    expect(values.$scenarios.many.rows).toHaveLength(100);
    expect(values.$scenarios.awkward.rows[0]).toEqual({ name: expect.stringMatching(/<.*_.*\|.*".*\n/), kind: 'a' });
  });

  it('makes a text awkward whatever its name', async () => {
    const { values } = await starterOf('a.json.j2', '{"title":"{{ title }} {{ status }}"}');
    expect(Object.keys(values.$scenarios.awkward)).toEqual(['title', 'status']);
  });

  it.each(['[a]({{ it.to }})', '![a](<{{ it.to }}/b>)', '<a href="{{ it.to | e }}">a</a>', '<{{ it.to }}|a>'])(
    'has an address for %s, and for no other place',
    async (link) => {
      const text = `{% for it in all %}${link} {{ url }} {{ other.to }} [b](https://a.example/{{ id }}){% endfor %}`;
      const { values } = await starterOf('a.j2', text);
      expect(values).toMatchObject({ url: 'url', other: { to: 'to' }, id: 'id' });
      expect(values.all).toEqual([{ to: 'https://example.com/to-1' }, { to: 'https://example.com/to-2' }]);
    },
  );

  it("has an address in each scenario of an alert's block", async () => {
    const text = '{{ define "a" }}{{ range .Alerts }}[a]({{ .Annotations.book }}){{ end }}{{ end }}';
    const { firing, resolved } = (await starterOf('a.tmpl', text)).values.$scenarios;
    for (const { alerts } of [firing, resolved]) expect(alerts[0].annotations.book).toBe('https://example.com/book');
  });

  it('has group labels, the names of included files, and numbers for a sum', async () => {
    expect((await starterOf('a.tmpl', '{{ .GroupLabels.team }}')).values.groupLabels).toHaveProperty('team');
    const at = folder({ 'foot.j2': '{{ sign }}' });
    expect((await starterOf('a.j2', '{{ a + b + c }}{% include "foot.j2" %}', at)).values).toMatchObject({
      a: 2,
      b: 2,
      c: 2,
      sign: 'sign',
    });
  });

  it('is not shared by two templates of one stem', async () => {
    const at = folder({ 'a.md.j2': '', 'a.md.tmpl': '', 'b.j2': '', 'b.tmpl': '', 'b.sample.json': { x: 1 } });
    expect((await starterOf('a.md.j2', '{{ x }}', at)).path).toBe(at('a.md.j2.sample.json'));
    expect((await starterOf('b.tmpl', '{{ .y }}', at)).path).toBe(at('b.tmpl.sample.json'));
    expect(await starterOf('b.j2', '{{ x }}', at)).toBeUndefined();
  });
});

describe('YAML', () => {
  async function inYaml(yaml, values?, files = {}) {
    const path = folder({ 'a.yml': yaml, ...files })('a.yml');
    const { findings, requests } = await yamlFile(path, values);
    return {
      findings,
      requests,
      found: described(findings, yaml),
      sent: (await sentFrom(path, values)).map(({ text }) => text),
    };
  }

  const ALERTMANAGER = `templates: ['/etc/alertmanager/blocks/*.tmpl']
receivers:
  - name: a
    telegram_configs:
      - message: '{{ template "mine" . }}'
      - { parse_mode: MarkdownV2, message: "Down." }
    slack_configs:
      - color: '{{ .Status }}'
        title: '{{ template "mien" . }}'
        text: '*{{ .Status }}* [g]({{ .ExternalURL }})'
`;
  const BLOCKS = { 'blocks/a.tmpl': '{{ define "mine" }}<b>{{ .CommonLabels.job }}</b><br>{{ end }}' };

  it.each([ALERTMANAGER, `\uFEFF${ALERTMANAGER.replaceAll('\n', '\r\n')}`])(
    "takes each receiver's target and mode, and the blocks, from Alertmanager's configuration",
    async (yaml) => {
      const { found, sent } = await inYaml(yaml, alerts(1), BLOCKS);
      expect(sent[0]).toBe('<b>node</b><br>');
      expect(found).toEqual([
        'refused-message {{ template "mine" . }}',
        'refused-message .',
        'template-error {{ template "mien" . }}',
        'foreign-syntax [g]({{ .ExternalURL }})',
      ]);
    },
  );

  it('offers one first sample for all the strings', async () => {
    const { requests } = await inYaml(
      'a: Dear {{ name }}\nb: Order {{ id }} left\nc: |\n  Hi {{ name }},\n  {{ more }} words',
    );
    expect(JSON.parse((await starterFor(...requests)).text)).toMatchObject({ name: 'name', id: 'id', more: 'more' });
  });

  it("checks Grafana's blocks for the contact point that calls them, and spares its rules", async () => {
    const yaml = `contactPoints:
  - receivers: [{ type: telegram, settings: { message: '{{ template "mine" . }}' } }]
templates:
  - template: '{{ define "mine" }}**{{ .Status }}**{{ end }}'
groups:
  - rules: [{ annotations: { summary: 'It is at {{ $value }} now' } }]
`;
    expect((await inYaml(yaml)).found).toEqual(['foreign-syntax **{{ .Status }}**']);
  });

  it("reads Argo CD's YAML inside YAML, and the JSON inside that", async () => {
    const yaml = `data:
  template.failed: |
    message: '**{{.app.name}}** failed'
    slack:
      attachments: |
        [{"title": "{{.app.why}}"}]
`;
    const { found, findings, sent } = await inYaml(yaml, { app: { name: 'web', why: 'a "b"' } });
    expect(sent).toEqual(['**web** failed']);
    expect(found).toEqual([
      'foreign-syntax **{{.app.name}}**',
      'unescaped-value {{.app.why}}',
      'refused-message {{.app.why}}',
    ]);
    expect(applyEdits(yaml, findings[1].fixes[0].edits)).toContain('[{"title": {{.app.why | print | printf "%q"}}}]');
  });

  it('renders a string of one line, but not a path or an expression of a workflow', async () => {
    const yaml = 'greeting: Hello {{ name }}\npath: "{{ root }}/**/a"\nname: Build ${{ matrix.os }} now\n';
    expect((await inYaml(yaml, { name: 'Ann' })).sent).toEqual(['Hello Ann']);
  });
});

it.each([
  ['receivers:\n- name: a\n  telegram_configs:\n  - message: "**{{ .Status }}**<br>"'],
  ['receivers:\n- name: a\n  telegram_configs:\n  - message: "**Down**<br>"'],
  ['targets:\n  a:\n    message:\n      text: "`{{ .Status }}`"'],
  ['slack: "**{{ .CommonLabels.job }}** is down"'],
  ['template.a: |\n  message: "**{{ .app.metadata.name }}** is down"'],
])('takes no program for the sender of %j once the sender is said to be chatmd', async (yaml) => {
  const path = folder({ 'a.yml': yaml })('a.yml');
  expect((await yamlFile(path)).findings).not.toEqual([]);
  expect((await yamlFile(path, undefined, { sender: 'chatmd' })).findings).toEqual([]);
});
