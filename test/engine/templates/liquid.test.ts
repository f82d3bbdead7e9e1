import { Liquid } from 'liquidjs';
import { expect, it } from 'vitest';
import { engine, NOW } from './render';

const { parse, render, rendering, fault } = await engine('liquid');
const VALUES = { name: 'web', up: false, rows: [{ n: 1 }, { n: 2 }, { n: 3 }], none: null };

it.each([
  '{% if up %}a{% elsif name == "web" %}b{% else %}c{% endif %} {{ name | upcase }} {{ none }}|{{ rows | map: "n" }}',
  '{% for r in rows -%}\n {{ forloop.index }}:{{ r.n }}{% if r.n == 2 %}{% break %}{% endif %}\n{%- else %}-{% endfor %}',
  '{% capture a %}<{{ name }}>{% endcapture %}{% assign b = a | escape %}{{ b }}{% raw %}{{ x }}{% endraw %}',
  '{% case name %}{% when "db" %}1{% when "web" %}2{% endcase %}{% unless up %}3{% endunless %}{% comment %}4{% endcomment %}',
  '{% liquid\nassign a = 1\necho a\n%}{% tablerow r in rows %}{% cycle "a", "b" %}{% endtablerow %}{{ lacking | default: "d" }}',
])('renders as liquidjs does by itself: %j', (source) => {
  expect(render(source, VALUES)).toEqual({
    text: new Liquid().parseAndRenderSync(source, VALUES),
    missing: [],
    host: [],
  });
});

it('names what is missing, and reads no file', () => {
  expect(
    render('{{ who.name }} {{ name | shout }} {% include "package.json" %}{% for a in list %}a{% endfor %}', VALUES),
  ).toEqual({
    text: '{{ who.name }} {{ name | shout }} {{ include "package.json" }}',
    missing: ['who.name', 'list'],
    host: ['shout', '"package.json"'],
  });
});

it('knows where each text comes from, and the turns of the loop', () => {
  const source = '{% for r in rows -%}\n  row {{ r.n }}{% endfor %}';
  const { output } = rendering(source, VALUES);
  const { start, end } = output.toSource({ start: 5, end: 10 });
  expect([source.slice(start, end), output.items.length]).toEqual(['row {{ r.n }}', 3]);
});

it('places a fault', () => {
  expect(fault('a\n{% if up %}b')).toBe('2 {% if up %} Liquid refuses this: tag {% if up %} not closed');
});

it.each([
  '{% for a in (1..999) %}{% for b in (1..999) %}{% endfor %}{% endfor %}',
  '{% for a in (1..999999999) %}{% endfor %}',
  '{% assign a = "a" %}{% for i in (1..40) %}{% assign a = a | append: a %}{% endfor %}',
  '{% capture a %}a{% endcapture %}{% for i in (1..40) %}{% capture a %}{{ a }}{{ a }}{% endcapture %}{% endfor %}',
])('stops at a limit: %s', (source) => {
  expect(() => render(source)).toThrow(/passes the limit|too large/);
});

it('makes up a first sample', () => {
  const source = '{% assign a = n | plus: 1 %}{{ a }}{% if up %}{% for r in rows %}{{ r.name }}{% endfor %}{% endif %}';
  expect(parse(source).starter({ now: NOW })).toEqual({
    n: 2,
    up: true,
    rows: [{ name: 'name 1' }, { name: 'name 2' }],
  });
});
