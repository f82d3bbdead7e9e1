// Nothing is invented, nothing misleads, and what is sent is not much longer than what was written.
import { describe, expect, it } from 'vitest';
import { check, deliver } from '../../../server/src/engine';
import { TARGET_IDS } from '../../../server/src/engine/targets';
import { applyEdits } from '../../../server/src/engine/text/edits';
import { textsOf } from '../../support/replies';

describe('an empty first cell', () => {
  const TABLE =
    '> | Bed | Crop |\n> |-|-|\n> | **East** | Leeks |\n> | | Beans |\n> | | |\n> | West | Rye |\n> || Oat |';

  it.each(TARGET_IDS)('is filled on %s only with `fillDown`', (target) => {
    const names = (fillDown) => textsOf(TABLE, { target, fillDown })[0].match(/East|West/g);
    expect(names(false)).toEqual(['East', 'West']);
    expect(names(true)).toEqual(['East', 'East', 'West', 'West']);
  });

  it('has a quick fix that writes what `fillDown` sends', () => {
    const [, { fixes }] = check(TABLE, { kind: 'reply' });
    expect(textsOf(applyEdits(TABLE, fixes[0].edits))).toEqual(textsOf(TABLE, { fillDown: true }));
  });
});

describe("a link's label", () => {
  it.each(TARGET_IDS)('that names another site shows the real one on %s', (target) => {
    const [text] = textsOf('[www.bank.example](https://evil.example/x)', { target });
    expect(text).toMatch(/\((?:<?https:\/\/)?evil\.example(?:\/x>?)?\)(?:\]|>|<|$)/);
    expect(text).not.toContain('bank.example](');
  });

  it.each([
    ['Sign in at **bank.com**', 'https://bank.com.evil.example', 'bank.com.evil.example'],
    ['bank.de/login', 'https://bank.de@evil.example', 'evil.example'],
    ['https://bank.example', 'https://notbank.example', 'notbank.example'],
    ['192.168.1.1', 'https://evil.example', 'evil.example'],
    ['apple.com', 'https://аpple.com', 'xn--pple-43d.com'],
  ])('%s over %s gains the host, once', (label, url, host) => {
    const [text] = textsOf(`[${label}](${url})`);
    expect(text).toBe(`[${label} (${host})](${url})`);
    expect(textsOf(text)).toEqual([text]);
  });

  it.each(['A.example', 'www.a.example/b', 'README.md', 'Node.js', 'src/a.ts', 'v1.2', 'e.g. this'])(
    '%s stays',
    (label) => {
      expect(textsOf(`[${label}](https://docs.a.example/c)`)).toEqual([`[${label}](https://docs.a.example/c)`]);
    },
  );

  it.each([
    ['[bank.com][1]\n\n[1]: https://b.example', '[bank.com (b.example)](https://b.example)\n\n[1]: https://b.example'],
    ['[bank.com]\n\n[bank.com]: //b.example', '[bank.com (b.example)](//b.example)\n\n[bank.com]: //b.example'],
    [
      'Go <a href="https://b.example"><b>bank</b>.com</a>',
      'Go <a href="https://b.example"><b>bank</b>.com (b.example)</a>',
    ],
    ['<p>\n<A HREF=//b.example>bank.com</A>\n</p>', '<p>\n<A HREF=//b.example>bank.com (b.example)</A>\n</p>'],
  ])('in %j gains the host on markdown too, once', (text, sent) => {
    expect(textsOf(text, { target: 'markdown' })).toEqual([sent]);
    expect(textsOf(sent, { target: 'markdown' })).toEqual([sent]);
    const findings = check(text, { kind: 'reply', target: 'markdown' });
    expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('names one site')]);
  });

  it.each(['[a.example][1]\n\n[1]: https://a.example', '`<a href="https://b.example">bank.com</a>`'])(
    'in %j stays on markdown',
    (text) => expect(textsOf(text, { target: 'markdown' })).toEqual([text]),
  );

  it('is reported', () => {
    expect(check('[a.com](https://b.com)', { kind: 'reply' })[0].message).toContain('names one site');
  });
});

it.each([
  ['feishu', '~~$50~~ $30 today', '$30 today'],
  ['feishu', '~~Closed~~\nOpen', 'Open'],
  ['dingtalk', '~~$50~~ $30', '[~$50~] $30'],
  ['telegram', 'It was ||the miller||', 'It was'],
])('the title on %s of %j is %j', (target, text, title) => {
  expect(deliver(text, { target }).messages[0].title).toBe(title);
});

describe.each(['dingtalk', 'wecom-v2', 'slack', 'discord', 'teams', 'markdown'])('what is sent to %s', (target) => {
  const address = `https://a.example/${'p'.repeat(1800)}`;
  const rows = '|1|2|3|\n'.repeat(400);

  it.each([
    ['a long name', `| a | ${'h '.repeat(900)}| c |\n|-|-|-|\n${rows}`],
    ['a name longer than a message', `| a | ${'h '.repeat(2000)}| c |\n|-|-|-|\n${rows}`],
    ['a name with a long address', `| a | [b](${address}) | c |\n|-|-|-|\n${rows}`],
    ['many columns', `${'| ab '.repeat(190)}|\n${'| - '.repeat(190)}|\n${rows}`],
    ['a long cell that is filled down', `| a | b |\n|-|-|\n| ${'h '.repeat(900)}| c |\n${'| | rye |\n'.repeat(400)}`],
    ['a long label', `[${'rye '.repeat(2000)}](${address}${'p'.repeat(120)})`],
    ['a label of many lines', `[${'a\n'.repeat(50)}b](${address})`],
    ['a long font', `<font color=red face="${'f'.repeat(1900)}">${'rye '.repeat(2000)}</font>`],
  ])('does not repeat %s', (_, text) => {
    const sent = textsOf(text, { target, fillDown: true, chunking: { maxSize: 2000 } }).join('');
    expect(sent.length).toBeLessThan(10 * text.length);
  });
});

it('says a long column name once, and numbers it', () => {
  const name = 'How many sacks did the mill grind in the last week of the harvest, counting rye and oats?';
  expect(textsOf(`| Mill | ${name} | Day |\n|-|-|-|\n| Post | 4 | Mon |`, { target: 'text' })).toEqual([
    `Mill / (2) ${name} / Day\n\n• Mill: Post\n    (2) How many sacks did t…: 4\n    Day: Mon`,
  ]);
});

describe('a cut', () => {
  const cut = (text, target) => textsOf(text, { target, chunking: { maxSize: 40 } });

  it.each(['text', 'dingtalk', 'wecom', 'teams'])('leaves struck text struck on %s', (target) => {
    expect(
      cut('~~All shipping is free of charge. All returns are free for ninety days. Gifts are wrapped.~~', target),
    ).toEqual([
      '[~All shipping is free of charge.~]',
      expect.stringMatching(/^\[~All returns.*~\]$/),
      expect.stringMatching(/^\[~.*wrapped\.~\]$/),
    ]);
  });

  it('leaves a quote its bar', () => {
    expect(cut('> They wrote that we owe nothing. The contract is void.', 'teams')).toEqual([
      '│ They wrote that we owe nothing.',
      '│ The contract is void.',
    ]);
  });

  it.each(['12400 dollars', 'Payment made'])(
    'does not divide the first word of %j to keep it with its lead-in',
    (item) => {
      const leadIn = 'The amounts that you still owe:';
      expect(cut(`${leadIn}\n\n3. ${item} for the first year\n7. None`, 'text')[0]).toBe(leadIn);
    },
  );
});

it('a bare address that is given a label keeps what looks like an entity', () => {
  expect(textsOf('https://a.example/?a&copy;b', { target: 'teams' })[0]).toContain(
    '](https://a.example/?a&amp;copy;b)',
  );
});

it.each([
  ['feishu', '```sh DRY_RUN=1\n./wipe\n```', '```\nDRY_RUN=1\n./wipe\n```'],
  ['feishu', '```make CC=gcc\n./run\n```', '```\nmake CC=gcc\n./run\n```'],
  ['feishu', '![chart](img_chart)', 'chart (img_chart)'],
  ['discord', '1 + 1 = ||2||', '1 + 1 = ||2||'],
  ['text', '\\boxed{2 5 7}', '2\u00a05\u00a07'],
  ['markdown', '[bank.com](mailto:a@b.example)', '[bank.com (b.example)](mailto:a@b.example)'],
])('%s is sent %j as %j', (target, text, sent) => expect(textsOf(text, { target })).toEqual([sent]));

it('a text that is sent as written is cut at the end of a line', () => {
  const line = 'const a = compute(x, 1, 2);';
  const texts = textsOf(`${line}\n`.repeat(4), { target: 'markdown', chunking: { maxSize: 70 } });
  expect(texts).toEqual(Array(2).fill(`${line}\n${line}`));
});
