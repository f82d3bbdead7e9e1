import { describe, expect, it } from 'vitest';
import { check, deliver, InputLimitError } from '../../server/src/engine';
import { grammarFor } from '../../server/src/engine/intent';
import { resolveSettings } from '../../server/src/engine/service';
import { HOSTILE_INPUTS } from '../bench/hostile-inputs.mjs';
import { PROSE } from '../support/arbitraries';
import { textsOf } from '../support/replies';
import { open } from '../support/structure';
import { workOf } from '../support/work';

const GLUED = `${PROSE}\n---`;

describe.each([
  ['100 levels', `${'> '.repeat(101)}a`],
  ['100 levels', `${'- '.repeat(5000)}a`],
])('past the limit of %s', (limit, block) => {
  const text = `${GLUED}\n\n${block}\n\n${GLUED}`;

  it('check says so, and still checks the rest', () => {
    const findings = check(text, { kind: 'reply' });
    expect(findings.find(({ rule }) => rule === 'input-limit').message).toContain(limit);
    expect(findings.filter(({ rule }) => rule === 'glued-rule')).toHaveLength(2);
  });

  it('deliver sends it as literal text, and records that', () => {
    const { messages, changes } = deliver(text);
    const literal = changes.filter(({ kind }) => kind === 'literal').map(({ start, end }) => text.slice(start, end));
    expect(literal.join('').length).toBeGreaterThan(0.9 * block.length);
    const sent = messages.map((message) => message.text.replaceAll('\\', '').replaceAll('&lt;', '<')).join('');
    expect(sent.replace(/\s/g, '')).toContain(literal.join('').replace(/\s/g, ''));
    expect(sent.split(PROSE)).toHaveLength(3);
  });

  it('nothing is wrong inside a fence', () => {
    expect(check(`~~~\n${block}\n~~~`)).toEqual([]);
  });
});

it('a document over 16 MB is checked up to there, and refused', () => {
  const text = `${GLUED}\n\n~~~\n${`${'a'.repeat(1023)}\n`.repeat(16 * 1024)}~~~`;
  expect(check(text).map(({ rule }) => rule)).toEqual(['glued-rule', 'input-limit']);
  expect(() => deliver(text)).toThrow(InputLimitError);
});

it('a reply of over 450,000 lines and marks is refused before it is read', () => {
  const { parsed } = workOf(() => expect(() => deliver('1. a\n'.repeat(450_001))).toThrow(/450,000 lines/));
  expect(parsed).toBe(0);
});

it('100 levels are within the limit', () => {
  const text = `${'> '.repeat(100)}a`;
  expect(textsOf(text)).toEqual([text]);
});

it.each(['一句**重要**。', '**重要**，', 'a **b** '])('a line of 600 times %j is ordinary', (part) => {
  const text = part.repeat(600).trim();
  expect(check(text, { kind: 'reply' })).toEqual([]);
  expect(textsOf(text)).toEqual([text]);
});

it('a long spaced rule is a rule', () => expect(textsOf(`a\n\n${'- '.repeat(120)}`)).toEqual(['a\n\n────────']));

it('a table of 3,000 rows is ordinary', () => {
  const rows = Array.from({ length: 3000 }, (_, n) => `| row ${n} | a few words |`);
  const sent = textsOf(['| A | B |', '|---|---|', ...rows].join('\n')).join('\n');
  expect(sent.match(/^- \*\*row \d+\*\*: a few words$/gm)).toHaveLength(3000);
});

it('code of many lines still gets few escapes, and the needed ones', () => {
  const [first] = textsOf(`~~~\n${'a_b[0] = c * d; *e = <f>\n'.repeat(1000)}~~~`);
  expect(first.split('\n')[0]).toBe('> a_b[0] = c * d; \\*e = &lt;f>  ');
});

it('emphasis that spans lines is seen anywhere in a long paragraph', () => {
  const text = 'Some **bold words that\nrun on** and `a span\nthat does` too,\n'.repeat(500);
  const sent = textsOf(text, { chunking: { maxSize: 700 } });
  expect(sent.filter((message) => message.includes('`') || message.split('**').length % 2 === 0)).toEqual([]);
});

it('drawn bullets nest 20 levels deep, and no further', () => {
  const [sent] = textsOf(Array.from({ length: 30 }, (_, depth) => `${' '.repeat(depth)}• a`).join('\n'));
  expect(sent.split('\n').slice(18, 21)).toEqual([36, 38, 38].map((indent) => `${' '.repeat(indent)}- a`));
});

describe.each(Object.entries(HOSTILE_INPUTS))('hostile input: %s', (name, { text: make }) => {
  it('is read a bounded number of times', () => {
    const text = make(12_000);
    const { parsed } = workOf(() => open(text, grammarFor(resolveSettings({}), 'reply')).layout());
    // Each frame looks past the next few for a program.
    expect(parsed).toBeLessThan((name === 'banner comments' ? 16 : 8) * text.length);
  });

  it('is delivered within the size limit', () => {
    const sent = textsOf(make(3000), { chunking: { maxSize: 500 } });
    expect(sent.filter(({ length }) => length > 500 || length === 0)).toEqual([]);
  });
});

it('writes no Markdown of its own into a block that is sent as literal text', () => {
  const line = 'a 2*3*4 and $x^2$ and <b>k</b> in 1. place';
  const [sent] = textsOf(`${'> '.repeat(101)}${line}`, { target: 'slack' });
  expect(sent.replaceAll('\u200b', '').replaceAll('&lt;', '<').replaceAll('&gt;', '>')).toContain(line);
});
