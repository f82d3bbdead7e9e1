// What every engine promises: spans, limits and a first sample.
import { expect, it } from 'vitest';
import { CannotRender, languageOf } from '../../../server/src/engine/templates';
import { engine, NOW } from './render';

it.each([
  ['go', '{{ define "r" }}- {{ . }} kg\n{{ end }}Top\n{{ range .l }}{{ template "r" . }}{{ end }}End', '{{ . }}'],
  ['jinja', '{% macro r(n) %}- {{ n }} kg\r\n{% endmacro %}Top\n{% for n in l %}{{ r(n) }}{% endfor %}End', '{{ n }}'],
  ['handlebars', 'Top\n  {{#each l}}\n- {{this}} kg\n  {{/each}}\nEnd', '{{this}}'],
  ['mustache', 'Top\n  {{#l}}\n- {{.}} kg\n  {{/l}}\nEnd', '{{.}}'],
])('%s places each part of a rendering on the text that made it', async (language, source, tag) => {
  // The values look like the template's own text, which would mislead a comparison.
  const { output } = (await engine(language)).rendering(source, { l: ['Top', 'End'] });
  const sourceOf = (start, end) => source.slice(...Object.values(output.toSource({ start, end })));
  expect(output.text).toBe('Top\n- Top kg\n- End kg\nEnd');
  expect([sourceOf(0, 3), sourceOf(6, 9), sourceOf(13, 21), sourceOf(22, 25)]).toEqual([
    'Top',
    tag,
    `- ${tag} kg`,
    'End',
  ]);
  expect([source.indexOf('kg'), source.lastIndexOf('End')].map(output.fromSource)).toEqual([10, 22]);
});

it.each([
  ['jinja', '{% for i in range(10**9) %}{% endfor %}'],
  ['jinja', '{% for i in range(999) %}{% for j in range(999) %}{% endfor %}{% endfor %}'],
  ['jinja', '{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(60) }}'],
  ['jinja', '{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}'],
  ['jinja', '{{ "a" * 10**9 }}'],
  ['jinja', '{{ [0] * 10**9 }}'],
  ['jinja', '{{ 9 ** (9 ** 9) }}'],
  ['jinja', '{{ range(9999) | join("a" * 99999) }}'],
  ['jinja', '{{ ("a" * 99999) | replace("a", "b" * 99999) }}'],
  ['jinja', '{{ range(9999) | map("center", 99999) | list | length }}'],
  ['jinja', '{{ ([[1]] * 999) | map("batch", 99999, 0) | map("list") | list | length }}'],
  ['jinja', '{{ (["A" * 99999] * 9999) | sort | length }}'],
  ['jinja', '{{ dict([[0] * 9999] * 9999) }}'],
  ['jinja', '{% set l = [] %}{% do l.append(l) %}{{ l | length }}'],
  ['jinja', '{{ "%999999999d" % 1 }}{{ "a".center(10**9) }}'],
  ['jinja', '{{ "a".center(10**10) }}'],
  ['jinja', '{% set n = namespace(a="a") %}{% for i in range(99) %}{% set n.a = n.a ~ n.a %}{% endfor %}'],
  ['jinja', '{% set n = namespace(a=[1]) %}{% for i in range(60) %}{% set n.a = [n.a, n.a] %}{% endfor %}{{ n.a }}'],
  ['jinja', `{% for i in range(9999) %}${'a'.repeat(999)}{% endfor %}`],
  ['go', '{{ range 999999999 }}{{ end }}'],
  ['go', '{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}'],
  ['go', '{{ repeat 999999999 "ab" }}'],
  ['go', '{{ until 9999 | join (repeat 99999 "a") }}'],
  ['go', '{{ reReplaceAll "" (repeat 99999 "a") (repeat 99999 "b") }}'],
  ['go', '{{ split "" (repeat 999999 "a") | len }}'],
  ['go', '{{ printf "%999999999d" 1 }}'],
  ['handlebars', '{{#each @root.l}}'.repeat(40) + '{{/each}}'.repeat(40)],
  ['mustache', '{{#l}}'.repeat(40) + '{{/l}}'.repeat(40)],
])('%s stops at a limit (%#)', async (language, source) => {
  const { render } = await engine(language);
  expect(() => render(source, { l: [1, 2] })).toThrow(CannotRender);
});

const ORDER = { user: { name: 'name' }, vip: true, rows: [{ sku: 'sku 1' }, { sku: 'sku 2' }] };

it.each([
  ['go', '{{ .user.name }}{{ if .vip }}{{ range $r := .rows }}{{ $r.sku }}{{ end }}{{ end }}', ORDER],
  [
    'jinja',
    '{% set u = user %}{{ u.name }}{% if vip %}{% for r in rows %}{{ loop.index }}{{ r.sku }}{% endfor %}{% endif %}',
    ORDER,
  ],
  ['handlebars', '{{#with user}}{{name}}{{/with}}{{#if vip}}{{#each rows}}{{@index}}{{sku}}{{/each}}{{/if}}', ORDER],
  ['mustache', '{{user.name}}{{#vip}}!{{/vip}}{{#rows}}{{sku}}{{/rows}}', ORDER],
  [
    'go',
    '{{ if eq .s "up" }}{{ printf "%.1f" .f }}{{ .t.Format "15:04" }}{{ end }}',
    { s: 'up', f: 2.5, t: '2025-01-15T09:30:00Z' },
  ],
  ['jinja', '{{ n * 2 }}{% for k, v in m.items() %}{{ v }}{% endfor %}', { n: 2, m: { key1: 'm 1', key2: 'm 2' } }],
  ['jinja', '{{ l | map(attribute="n") | sum }}{{ (m or {}).a }}', { l: [{ n: 2 }, { n: 2 }], m: { a: 'a' } }],
  ['variables', '{{#sys.query#}}', { 'sys.query': 'sys.query' }],
])('%s makes a first sample that renders: %j', async (language, source, expected) => {
  const { parse, render } = await engine(language);
  expect(parse(source).starter({ now: NOW })).toEqual(expected);
  expect(render(source, expected).missing).toEqual([]);
});

it.each([
  ['Hi ${name}, ${a.b} ${HOME} ${x:-y}', 'Hi Ada, 1.5 ${HOME} ${x:-y}', ['HOME']],
  ['{{#a.b#}} {{#17.text#}} {{name}} {{#sys.query#}} ${name}', '1.5 flat Ada {{#sys.query#}} ${name}', ['sys.query']],
])('fills in %j', async (source, text, missing) => {
  const { render } = await engine(languageOf(source));
  expect(render(source, { name: 'Ada', a: { b: 1.5 }, '17.text': 'flat' })).toMatchObject({ text, missing });
});

it.each([
  ['{{ .标题 }}', 'go'],
  ['{{ toUpper .a }}', 'go'],
  ['{{ 3 | printf "%d" }}', 'go'],
  ['{{ timestamp }} {{ $event.Id }}', 'go'],
  ['{% if a %}${{ b }}{% endif %}', 'jinja'],
  ['{{#if a}}b{{/if}}', 'handlebars'],
  ['{{#a}}b{{/a}}', 'mustache'],
  ['{{ a }} ${b}', undefined],
])('tells the language of %j', (source, language) => {
  expect(languageOf(source)).toBe(language);
});
