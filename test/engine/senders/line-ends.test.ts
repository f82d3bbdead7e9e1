import fc from 'fast-check';
import { expect, it } from 'vitest';
import { engine, NOW } from '../templates/render';
import { fixed } from './direct';

const NO_ESCAPES = { rules: { 'unescaped-value': 'off' } };

it.each([
  ['{{ range .a }}{{ . }}<br>{{ end }}\nBye', '{{ range .a }}{{ . }}\n{{ end }}\nBye'],
  ['{{ range .a }}\n{{ . }}<br>{{ end }}\nBye', '{{ range .a }}\n{{ . }}{{ end }}\nBye'],
  ['{{ if .a }}A<br>{{ else }}B<br>{{ end }}\nBye', '{{ if .a }}A{{ else }}B{{ end }}\nBye'],
  ['A<br>{{ if .a }}\nB{{ end }}C', 'A\n{{ if .a }}\nB{{ end }}C'],
  ['A<br>{{ if .a }}\nB{{ else }}C{{ end }}\n', 'A\n{{ if .a }}\nB{{ else }}C{{ end }}\n'],
  ['{{ define "row" }}{{ . }}<br>{{ end }}', '{{ define "row" }}{{ . }}\n{{ end }}'],
  ['A\n{% for h in a %}<p>{{ h }}</p>{% endfor %}\n', 'A\n{% for h in a %}{{ h }}\n{% endfor %}\n'],
  ['{{ range .a }}{{ . }}<br>\n  {{- end }}', '{{ range .a }}{{ . }}\n{{ end }}'],
  ['{{ .a -}} <br>\nB<br>{{- /* c */}}C', '{{ .a }}\nB\n{{/* c */}}C'],
  ['<b>A</b><ul><li>b<li>c</ul>"D"<h3>E</h3>', '<b>A</b>\n• b\n• c\n"D"\n<b>E</b>\n'],
])('ends the lines of %j once', (text, expected) => {
  expect(fixed(text, 'HTML', NO_ESCAPES)).toBe(expected);
});

it('keeps apart the lines that HTML kept apart, on every path through a template', async () => {
  const { parse } = await engine('jinja');
  const piece = fc.constantFrom(...'a|\n|<br>|<p>a</p>|<div>a</div>|<li>a</li>|<li>a|<h3>a</h3>|<b>a</b>'.split('|'));
  const run = fc.array(piece, { maxLength: 2 }).map((pieces) => pieces.join(''));
  const trim = fc.constantFrom('', '', '-');
  const tag = (content) => fc.tuple(trim, trim).map(([left, right]) => `{%${left} ${content} ${right}%}`);
  const template = fc
    .oneof(
      fc.tuple(run, tag('for i in items'), run, tag('endfor'), run),
      fc.tuple(run, tag('if items'), run, tag('else'), run, tag('endif'), run),
    )
    .map((parts) => parts.join(''));
  const wordsByLine = (text) =>
    text
      .split(/\n|<\/?(?:br|p|div|li|h3)>/)
      .map((line) => line.replace(/[^a]/g, ''))
      .filter(Boolean);
  fc.assert(
    fc.property(template, fc.constantFrom('HTML', 'slack'), fc.boolean(), (text, to, trimBlocks) => {
      const converted = fixed(text, to, { jinja: { trimBlocks } });
      for (const items of [[], ['1', '2']]) {
        const lines = (source) =>
          wordsByLine(parse(source, { trimBlocks }).render(new Map([['items', items]]), { now: NOW }).output.text);
        expect(lines(converted), converted).toEqual(lines(text));
      }
    }),
    { seed: 1, numRuns: 150 * Number(process.env.FUZZ ?? 1) },
  );
});
