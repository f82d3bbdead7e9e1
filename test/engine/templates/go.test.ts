// The language itself is in recorded.test.ts.
import { describe, expect, it } from 'vitest';
import { engine, NOW } from './render';

const { parse, render, fault } = await engine('go');

it.each([
  [
    '**{{ .who }}** {{ .user.zip | upper }} {{ $.a.b }}',
    '**{{ .who }}** {{ .user.zip }} {{ $.a.b }}',
    ['.who', '.user.zip', '$.a.b'],
  ],
  ['{{ if eq .a 1 }}x{{ end }}{{ range .rows }}x{{ else }}none{{ end }}', 'none', ['.a', '.rows']],
  ['{{ .who | default "you" }} {{ empty .a }}', 'you true', []],
  ['{{ .user.constructor }} {{ .user.at.Format "Jan 2" }}', '{{ .user.constructor }} Mar 9', ['.user.constructor']],
])('names what is missing: %j', (source, text, missing) => {
  expect(render(source, { user: { at: '2025-03-09T18:05:07Z' } })).toEqual({ text, missing, host: [] });
});

it("keeps a host's function and template as placeholders, and goes on", () => {
  const source = '{{- shout .a\n 2 | upper }} {{ template "foot" . }} {{ env "X" }} {{ .a }}';
  expect(render(source, { a: 1 })).toEqual({
    text: '{{ shout .a 2 | upper }} {{ template "foot" . }} {{ env "X" }} 1',
    missing: [],
    host: ['shout', 'foot', 'env'],
  });
  expect(parse(source).unknownCalls).toMatchObject([
    { name: 'shout', start: 4, end: 9 },
    { name: 'foot', isBlock: true },
  ]);
});

it.each([
  ['a\n{{ range .l }}\nb', '2 {{ range .l }} "{{ range }}" is never closed: "{{ end }}" is missing'],
  ['a\n\n{{ end }}', '3 {{ end }} "{{ end }}" belongs to no open block'],
  ['a\n{{ .b }\nc', '2 } This tag must end in "}}", not "}"'],
  ['{{ .Labels.app-name }}', '1 - A name cannot hold "-". Write it as in: index .Labels "a-b"'],
  ['{{ range .Alerts }}\n{{ $value }}{{ end }}', '2 $value The variable $value is not declared here'],
  [
    '\n{{ if gt .f 90 }}{{ end }}',
    '2 gt .f 90 Go cannot compare float64 with int. Write both with a decimal point, or neither',
  ],
])('explains %j', (source, expected) => {
  expect(fault(source, { f: 93.5 })).toBe(expected);
});

it.each([
  ['{{ trunc 4 "告警" }} {{ trunc -2 "abc" }} {{ abbrev 5 "abcdefg" }} {{ substr 1 9 "abc" }}', '告\uFFFD bc ab... bc'],
  [
    '{{ "a b" | replace " " "-" | quote }} {{ (split ":" "h:80")._1 }} {{ splitList "," "b,a,b" | uniq | sortAlpha | join "+" }}',
    '"a-b" 80 a+b',
  ],
  [
    '{{ add 1 "2" 3.9 }} {{ div 7 2 }} {{ round 2.345 1 }} {{ ternary "a" "b" false }} {{ float64 "1.5" }}',
    '6 3 2.3 b 1.5',
  ],
  ['{{ dateInZone "15:04 MST" (now | dateModify "-1.5h") "Asia/Shanghai" }} {{ ago 1741546700 }}', '01:30 CST 1m40s'],
  [
    '{{ $d := dict "a" 1 }}{{ $_ := set $d "b" (list 1 "<") }}{{ toJson $d }}{{ "x\\ny" | nindent 2 }}',
    '{"a":1,"b":[1,"\\u003c"]}\n  x\n  y',
  ],
])('Sprig: %j', (source, text) => {
  expect(render(source).text).toBe(text);
});

describe('Alertmanager', () => {
  const alert = (status, labels) => ({ status, labels, startsAt: '2025-03-09T18:05:07.5Z' });
  const body = {
    status: 'firing',
    alerts: [alert('resolved', { job: 'a_b', alertname: 'Down', env: 'x' }), alert('firing', { job: 'c' })],
    commonLabels: { env: 'x' },
    atMobiles: ['138'],
  };

  it.each([
    [
      '{{ len .Alerts.Firing }}/{{ len .Alerts }} {{ .Status | toUpper }} {{ range .AtMobiles }}@{{ . }}{{ end }}',
      '1/2 FIRING @138',
    ],
    [
      '{{ range .Alerts.Resolved }}{{ range .Labels.SortedPairs }}{{ .Name }}={{ .Value | markdown }} {{ end }}{{ end }}',
      'alertname=Down env=x job=a\\_b ',
    ],
    [
      '{{ range .Alerts }}{{ (.Labels.Remove $.CommonLabels.Names).Values | join "," }}[{{ .Annotations.none }}]{{ end }}',
      'Down,a_b[]c[]',
    ],
    ['{{ with index .Alerts 0 }}{{ (.StartsAt.Add 28800e9).Format "01-02 15:04" }}{{ end }}', '03-10 02:05'],
    [
      '{{ with index .Alerts 0 }}{{ .StartsAt | tz "Asia/Tokyo" | date "15:04" }} {{ since .StartsAt | humanizeDuration }} {{ title "aB" }}{{ end }}',
      '03:05 54m 52s Ab',
    ],
  ])('%j', (source, text) => {
    expect(render(source, body)).toEqual({ text, missing: [], host: [] });
  });

  it('refuses a field that its data lacks, and names one that only the sample lacks', () => {
    expect(fault('{{ range .Alerts }}{{ .Label.job }}{{ end }}', body)).toBe(
      '1 .Label.job A value of type Alert has no field "Label"',
    );
    expect(render('{{ range .Alerts }}{{ .EndsAt.Unix }}{{ .PanelURL }}{{ end }}', body).missing).toEqual([
      '.EndsAt.Unix',
      '.PanelURL',
    ]);
  });

  it("takes a sample that is written with the template's capitals", () => {
    expect(
      render('{{ range .Alerts.Firing }}{{ .Labels.a }}{{ end }}', {
        Alerts: [{ Status: 'firing', Labels: { a: 'b' } }],
      }).text,
    ).toBe('b');
  });

  it('is plain JSON to PrometheusAlert', () => {
    const source =
      '{{ range .alerts }}{{ GetCSTtime .startsAt }} {{ GetTimeDuration .startsAt "2025-03-09T19:10:00Z" }};{{ end }}{{ .n }}';
    expect(render(source, { ...body, n: 2_000_000 }).text).toBe(`${'2025-03-10 02:05:07 1h4m;'.repeat(2)}2e+06`);
  });
});

describe('Nightingale', () => {
  const event = {
    rule_name: 'a<b',
    is_recovered: false,
    first_trigger_time: NOW / 1000 - 3725,
    trigger_value: '1536.256',
    tags: ['ident=db=1'],
  };

  it.each([
    [
      '{{ $event.RuleName }} {{ unescaped $event.RuleName }} {{ $labels.ident }} {{ $event.TagsJSON }}',
      'a&lt;b a<b db=1 [ident=db=1]',
    ],
    [
      '{{ humanizeDurationInterface (sub now.Unix $event.FirstTriggerTime) }} {{ timeformat $event.FirstTriggerTime "2006" }}',
      '1h 2m 5s 2025',
    ],
    [
      '{{ formatDecimal $value 1 }} {{ humanize $value }} {{ humanize1024 $value }} {{ contains $event.RuleName "<" }}',
      '1536.3 1.54k 1.5ki true',
    ],
    [
      '{{ printf "%.1f" $value }} {{ printf "%.1f" "93.45%" }} {{ printf "%s!" "up" }} {{ $labels.ident }}',
      '1536.3 93.45% up! db=1',
    ],
    ['{{ if not .IsRecovered }}{{ .TagsMap.ident }}{{ end }}', 'db=1'],
  ])('%j', (source, text) => {
    expect(render(source, event)).toEqual({ text, missing: [], host: [] });
    expect(render(source, { events: [event] }).text).toBe(text);
  });
});

it('offers the blocks that take the whole data, the message first', () => {
  const blocks = `A remark
    {{ define "__subject" }}s{{ end }}{{ define "row" }}{{ .a }}{{ end }}
    {{ define "ding.content" }}{{ range .rows }}{{ template "row" . }}{{ end }}{{ end }}
    {{ define "ding.title" }}{{ template "__subject" . }}{{ end }}`;
  expect(parse(blocks).definitions).toEqual(['ding.content', 'ding.title', '__subject']);
  expect(parse(`${blocks}{{ .b }}`).definitions[0]).toBe('');
  expect(render(blocks, {}, { definition: 'ding.title' }).text).toBe('s');
});
