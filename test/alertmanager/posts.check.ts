// Holds what we say Alertmanager posts to what it does post. It needs Debian's prometheus-alertmanager.
import { expect, it, onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { folder } from '../inputs/folder';
import { sentFrom } from '../inputs/yaml-file';
import { startAlertmanager, startMock } from './alertmanager.mjs';

const BLOCKS = `{{ define "row" }}<b>{{ .Labels.instance }}</b> {{ .Annotations.summary }}{{ end }}
{{ define "rows" }}{{ range .Alerts }}{{ template "row" . }}
{{ end }}{{ end }}`;

const TEMPLATES = [
  '{{ template "rows" . }}',
  '{{ range .Alerts }}**{{ .Labels.job }}**<br>{{ .Annotations.summary }}\n{{ end }}',
  '[{{ .Status | toUpper }}:{{ .Alerts.Firing | len }}] {{ .GroupLabels.SortedPairs.Values | join " " }}',
  '{{ range .CommonLabels.SortedPairs -}}\n• {{ .Name | title }}: `{{ .Value }}`\n{{ end -}} {{ .CommonLabels.none }}.',
  'free < 5% <!-- unseen {{ .Status }} --> <{{ .ExternalURL }}|open> <!here> a > b & c',
  '{{ with index .Alerts 0 }}<a href="{{ .GeneratorURL }}">graph</a> {{ .GeneratorURL }}{{ end }}',
  '<a href="https://example.com/{{ .CommonAnnotations.summary }}?q={{ .CommonAnnotations.summary }}">find</a>',
  "<a href='https://example.com/?q={{ .CommonAnnotations.summary | urlquery }}'>a</a>",
  '<a href="{{ .CommonAnnotations.script }}">b</a> <code class="{{ .CommonAnnotations.summary }}">c</code>',
  '{{ .CommonAnnotations.summary | safeHtml }} {{ .CommonAnnotations.summary | html }} {{ "<b>" }}',
  '{{ .CommonAnnotations.summary | reReplaceAll "[[:punct:]]" "\\\\$0" }}',
  '{{ .CommonAnnotations.summary | print | reReplaceAll "[_*\\x60[]" "\\\\$0" }}',
  '{{ $json := .CommonAnnotations.summary | printf "%q" }}{{ slice $json 1 (len (slice $json 1)) }}',
  '{{ range .Alerts }}{{ .StartsAt.Format "2006-01-02 15:04 -0700" }} {{ .EndsAt.IsZero }} {{ .Fingerprint }}\n{{ end }}',
  '{{ .CommonLabels }} {{ (.CommonLabels.Remove .GroupLabels.Names).Names }}',
];

const telegram = (mode) => ({
  list: 'telegram_configs',
  config: (message, url) => ({ api_url: url, bot_token: 'token', chat_id: 1, parse_mode: mode, message }),
  textOf: (body) => body.text,
});
const CHANNELS = [
  telegram('HTML'),
  telegram('MarkdownV2'),
  {
    list: 'slack_configs',
    config: (text, url) => ({ api_url: url, text }),
    textOf: (body) => body.attachments[0].text,
  },
  {
    list: 'discord_configs',
    config: (message, url) => ({ webhook_url: url, message }),
    textOf: (body) => body.embeds[0].description,
  },
  {
    list: 'wechat_configs',
    config: (message, url) => ({
      api_url: `${url}/`,
      api_secret: 's',
      corp_id: 'c',
      message_type: 'markdown',
      message,
    }),
    textOf: (body) => body.markdown.content,
  },
];

const alert = (_, index) => ({
  labels: { alertname: 'DiskFull', job: 'node_exporter', instance: `db-${index}:9100` },
  annotations: { summary: '磁盘 free < 5% & it\'s "falling" +1 a_b `c`\n[d]', script: 'javascript:x' },
  // An older alert would be sent at once, without waiting for the rest of its group.
  startsAt: new Date().toISOString(),
  generatorURL: 'http://prometheus.example.com/graph?g0.expr=a+%3C+5&g0.tab=1 2',
});

it.each([2, 200])('we show what it posts for %i alerts', async (count) => {
  const mock = await startMock();
  onTestFinished(mock.stop);
  // Debian's version is from before Alertmanager cut a text for Discord.
  const channels = CHANNELS.filter(({ list }) => count === 2 || list !== 'discord_configs');
  const cases = channels.flatMap((channel) => TEMPLATES.map((template) => ({ ...channel, template })));
  // The webhook gets the data that the templates get.
  const receiver = { name: 'all', webhook_configs: [{ url: `${mock.url}/data` }] };
  cases.forEach(({ list, config, template }, index) =>
    (receiver[list] ??= []).push(config(template, `${mock.url}/${index}`)),
  );
  const route = { receiver: 'all', group_by: ['alertname'], group_wait: '3s' };
  const at = folder({
    'blocks.tmpl': BLOCKS,
    'alertmanager.yml': stringify({ templates: ['*.tmpl'], route, receivers: [receiver] }),
  });

  const alertmanager = await startAlertmanager(at);
  onTestFinished(alertmanager.stop);
  await alertmanager.fire(Array.from({ length: count }, alert));
  const bodies = await Promise.race([mock.received(cases.length + 1), alertmanager.failure]);

  expect(bodies.get('data').alerts).toHaveLength(count);
  const ours = await sentFrom(at('alertmanager.yml'), bodies.get('data'));
  const labelled = (texts) => cases.map(({ list, template }, index) => [list, template, texts[index]]);
  const theirs = cases.map(({ textOf }, index) => textOf(bodies.get(String(index))));
  expect(labelled(ours.map(({ text }) => text))).toEqual(labelled(theirs));
});
