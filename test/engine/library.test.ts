import { describe, expect, it } from 'vitest';
import * as library from '../../server/src/engine';

const { check, chunkingPrompt, deliver, OptionsError, splitPayloads } = library;

it('exports what is promised, and nothing else', () => {
  expect(Object.keys(library).sort()).toEqual(
    [
      'InputLimitError',
      'OptionsError',
      'check',
      'chunkingPrompt',
      'createStream',
      'deliver',
      'fix',
      'quotedQuestion',
      'splitPayloads',
    ].sort(),
  );
});

describe('a message', () => {
  it.each([
    ['dingtalk', { msgtype: 'markdown', markdown: { title: 'Hi', text: '**Hi**' } }],
    ['dingtalk-openapi', { msgKey: 'sampleMarkdown', msgParam: '{"title":"Hi","text":"**Hi**"}' }],
    ['dingtalk-card', { content: '**Hi**' }],
    ['markdown', undefined],
  ])('has the payload of %s', (target, payload) => {
    expect(deliver('\n**Hi**\n', { target }).messages).toEqual([
      { text: '**Hi**', title: 'Hi', size: expect.any(Number), cause: 'end', start: 1, end: 7, payload },
    ]);
  });

  it.each([
    ['## The [mill](https://a.example) `a*`\nText', ['The mill a*']],
    ['---\n\n> - <font color=red>Hot</font>\nnews', ['Hot']],
    ['An opening line that goes on and on', ['An opening line tha…']],
    [`${'a'.repeat(17)}👩‍🌾`, [`${'a'.repeat(17)}…`]],
    ['One[MSG]A second line that is long', ['One (1/2)', 'A second line… (2/2)']],
    ['Hello there {{ customer.name }}', ['Hello there…']],
    ['{{ customer_full_name }}, hello there', ['hello there']],
    ['**提示：**签收前请先检查', ['提示：签收前请先检查']],
    ['Total is now $1,234,567.89', ['Total is now…']],
    ['***', ['Message']],
  ])('takes its title from %j', (text, titles) => {
    expect(deliver(text).messages.map(({ title }) => title)).toEqual(titles);
  });

  it('has the title of the options as it is', () => {
    expect(deliver('a[MSG]b', { title: 'Alert' }).messages.map(({ title }) => title)).toEqual(['Alert', 'Alert']);
  });
});

describe('front matter', () => {
  const first = (text, frontMatter) => deliver(text, { target: 'markdown', frontMatter }).messages[0].text;

  it('is held back only when asked, and only as a closed mapping', () => {
    expect(first('\uFEFF\r\n---\r\na: b\r\n...\r\nc', true)).toBe('c');
    for (const text of ['---\nwords\n---\nc', '---\na: b\nc', '---\na b\n---\nc']) expect(first(text, true)).toBe(text);
    expect(first('---\na: b\n---\nc', undefined)).toBe('---\na: b\n---\nc');
  });

  it('may have any keys', () => {
    expect(deliver('---\nconstructor: Acme\n---\nHi', { frontMatter: true }).messages[0].text).toBe('Hi');
  });

  it('never configures the library', () => {
    expect(deliver('---\nchatmd: { target: markdown }\n---\n`a`', { frontMatter: true }).messages[0].text).toBe('a');
  });
});

describe('wrong options', () => {
  it.each([
    [{ target: 'fax' }, /"target" takes one of "dingtalk", .*not "fax"/],
    [{ chunking: { maxSize: 0 } }, /"chunking.maxSize" takes a whole number, 1 or more, not 0/],
    [{ chunking: { markers: ['a', ''] } }, /"chunking.markers\[1\]" takes a string that is not empty/],
    [{ chunking: [] }, /"chunking" takes an object, not a list/],
    [{ rules: { glued: 'off' } }, /"rules.glued" is not a rule. Did you mean "glued-rule"/],
    [{ colour: 1, size: 2 }, /"colour" is not an option[^]*"size" is not an option/],
    [{ botConfig: 'bot.json' }, /"botConfig" works only in/],
    [{ overrides: [] }, /"overrides" works only in/],
    [null, /must be an object/],
  ])('%j are refused by name', (options, message) => {
    expect(() => check('a', options)).toThrow(OptionsError);
    expect(() => deliver('a', options)).toThrow(message);
  });

  it('do not include undefined ones', () => {
    expect(deliver('a', { title: undefined, chunking: { maxSize: undefined } }).messages).toHaveLength(1);
  });
});

it('warns of a title that leaves no room for any text', () => {
  const findings = check('a', { kind: 'reply', title: 'a'.repeat(21_000) });
  expect(findings).toMatchObject([{ rule: 'input-limit', severity: 'warning' }]);
});

it('records each line ending of a CRLF text once', () => {
  const changes = deliver('a\r\nb\r\n\r\nc').changes.map(({ kind, start, end }) => [kind, start, end]);
  expect(changes).toEqual([
    ['line-break', 1, 3],
    ['spacing', 4, 7],
  ]);
});

it('refuses a text that is no string', () => {
  expect(() => deliver(null)).toThrow('The text must be a string, not null.');
});

it('splitPayloads copies fields, but sends media once', () => {
  const payloads = [
    { text: 'a[MSG]b', to: 1, mediaUrls: ['m'] },
    { to: 2 },
    { text: '[MSG]', mediaUrl: 'n' },
    { text: '[MSG]', mediaUrl: undefined },
    { text: '  ', card: 1 },
  ];
  expect(splitPayloads(payloads)).toEqual([
    { text: 'a', to: 1, mediaUrls: ['m'] },
    { text: 'b', to: 1 },
    { to: 2 },
    { mediaUrl: 'n' },
    { card: 1 },
  ]);
});

it('chunkingPrompt teaches the configured markers, without being split by them', () => {
  const options = { target: 'markdown', chunking: { markers: ['<cut>', '`'.repeat(2) + '!'], minChunkSize: 30 } };
  const prompt = chunkingPrompt(options);
  expect(prompt).toMatch(/^## Message Chunking\n[^]*`<cut>`[^]*30 characters/);
  expect(deliver(prompt, options).messages).toHaveLength(1);
  expect(chunkingPrompt({ chunking: { enabled: false } })).toBe('');
});
