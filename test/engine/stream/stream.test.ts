import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createStream, deliver, InputLimitError, OptionsError } from '../../../server/src/engine';
import { check, markdown } from '../../support/arbitraries';
import { lostText, visibleIn } from '../../support/oracles';
import { AS_PARSED, reply, textsOf } from '../../support/replies';
import { sentences, streamed } from '../../support/streams';

const within = (maxSize, options = {}) => ({ ...options, chunking: { maxSize, ...options.chunking } });
const pushed = (text, options?) =>
  createStream(options)
    .push(text)
    .map((message) => message.text);

const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1, maxLength: 9 });
const TROUBLE = [
  '[MSG]',
  'a[MSG]b',
  '<nl>',
  '**a[MSG]b**',
  '`[MSG]',
  '【MSG】',
  '<think>',
  '</think>',
  '$$',
  '──────',
  'x = f(y);',
];
const options = fc.record({
  target: fc.constantFrom('dingtalk', 'dingtalk-card', 'telegram', 'slack', 'markdown'),
  chunking: fc.record({ maxSize: fc.constantFrom(60, 200), mode: fc.constantFrom('markdown', 'markdown', 'literal') }),
});

describe('generated text', () => {
  it('gives the same messages however it is divided, and whether or not drafts are asked for', () => {
    check(
      fc.property(fc.oneof(reply, markdown(TROUBLE)), sizes, options, (text, division, options) => {
        const { early, all } = streamed(text, [Infinity], options);
        expect(streamed(text, division, options, (stream) => stream.draft())).toMatchObject({ early, all });
        for (const { text } of all) expect(text.length).toBeLessThanOrEqual(options.chunking.maxSize);
      }),
      50,
    );
  });

  it('loses nothing', () => {
    check(
      fc.property(reply, fc.constantFrom(150, 300), (text, maxSize) => {
        const { texts } = streamed(text, [7], within(maxSize, AS_PARSED));
        fc.pre(lostText(text, visibleIn(textsOf(text, within(maxSize, AS_PARSED)))).length === 0);
        expect(lostText(text, visibleIn(texts))).toEqual([]);
      }),
      60,
    );
  });
});

describe('a long reply', () => {
  const lines = sentences(120);
  const PROGRAM = lines.map((_, index) => `# Sack ${index}\nsum = 2*${index}*kg\n\n`).join('');
  it.each([
    ['paragraphs', lines.join('\n\n')],
    ['one paragraph on one line', lines.join(' ')],
    ['Chinese without a pause', '磨坊今天不开门'.repeat(400)],
    ['a list that is numbered lazily', lines.map((line) => `1. ${line}`).join('\n')],
    ['a nested list', `- Sacks\n${lines.map((line) => `  - ${line}`).join('\n')}`],
    ['a quote', lines.map((line) => `> ${line}`).join('\n>\n')],
    ['code', `\`\`\`text\n${lines.join('\n')}\n\`\`\`\n\nDone.`],
    ['a program between two frames', `Run:\n\n──────────\n${PROGRAM}──────────\n\nDone.`],
    ['a program between two lines of hyphens', `Run:\n\n----------\n${PROGRAM}----------\n\nDone.`],
    ['CRLF', lines.join('\r\n\r\n')],
  ])('of %s is sent as it comes, in the messages of deliver', (_, text) => {
    for (const target of ['dingtalk', 'dingtalk-card', 'telegram']) {
      const { early, all } = streamed(text, [4], within(400, { target }));
      const whole = deliver(text, within(400, { target })).messages;
      const essence = ({ text, cause, start, end }) => ({ text, cause, start, end });
      expect(all.map(essence)).toEqual(whole.map(essence));
      expect(early.length).toBeGreaterThanOrEqual(whole.length - 3);
    }
  });

  it.each([
    ['a table', `| No. | Note |\n|-|-|\n${lines.map((line, index) => `| ${index} | ${line} |`).join('\n')}\n`],
    [
      'a frame above much that is neither code nor prose',
      `Run:\n\n──────────\n${'a = 1;\nb\nc\nd\n\n'.repeat(7)}${'e\nf\n\n'.repeat(90)}${'g();\n'.repeat(40)}──────────\n`,
    ],
    ['a fence around all of it', `\`\`\`markdown\n${lines.join('\n\n')}\n\`\`\``],
  ])('waits for the end of %s', (_, text) => {
    expect(streamed(text, [4], within(400)).texts).toEqual(textsOf(text, within(400)));
  });

  it('shows the address of a link that was sent before its definition came', () => {
    const text = `See [the plan][p].\n\n${lines.join('\n\n')}\n\n[p]: https://mill.example/plan`;
    const { texts } = streamed(text, [4], within(400));
    expect(visibleIn(texts.slice(0, 1))).toContain('[theplan][p]');
    expect(visibleIn(texts.slice(-1))).toContain('[p]:https://mill.example/plan');
  });

  it('neither repeats nor loses text when the end changes how the start is read', () => {
    const text = `**${lines.join(' ')}** Done.`;
    const numbers = streamed(text, [4], within(400)).texts.flatMap((sent) => sent.match(/\d+/g) ?? []);
    expect(numbers).toEqual(text.match(/\d+/g));
  });

  it('neither repeats nor loses text when the frame above a program is never closed', () => {
    const text = `Run:\n\n──────────\n${PROGRAM}${lines.join('\n\n')}`;
    const { early, texts } = streamed(text, [4], within(400));
    expect(early).not.toEqual([]);
    expect(texts.flatMap((sent) => sent.match(/\d+/g) ?? [])).toEqual(text.match(/\d+/g));
  });

  it('sends no reasoning that follows a nested block', () => {
    const text = `<think>\na\n<think>b</think>\n${lines.join('[MSG]\n\n')}\n</think>\nTwelve.`;
    expect(streamed(text, [3], within(400)).texts).toEqual(['Twelve.']);
  });

  it.each([
    ['$$', '$$'],
    ['```math', '```'],
    ['\\begin{align}', '\\end{align}'],
  ])('sends a long formula in %s once, as text', (opener, closer) => {
    const rows = Array.from({ length: 40 }, (_, row) => `x_1 &= ${row + 100}`);
    const { texts } = streamed(`So:\n\n${opener}\n${rows.join(' \\\\\n')}\n${closer}\n\nEnd.`, [3], within(200));
    expect(texts.join('\n').match(/x\S+ \S+ \d+/g)).toEqual(rows.map((row) => row.replace('_1 &', '₁ ')));
  });

  it('sends no reasoning', () => {
    const { texts } = streamed(`<think>\n${lines.join('[MSG]\n\n')}\n</think>\nTwelve.`, [3], within(400));
    expect(texts).toEqual(['Twelve.']);
  });
});

describe('a marker', () => {
  it.each([
    ['One.[MSG]', {}],
    ['One.\n\n<nl>', {}],
    ['One.【MSG】\n', {}],
    ['One.\n\n---\n', { chunking: { markers: ['---'] } }],
    ['One.||||\n', { chunking: { markers: ['||', '||||'] } }],
    ['One.[MSG]Two and\n', { chunking: { minChunkSize: 4 } }],
    ['One.[MSG]', { chunking: { mode: 'literal', minChunkSize: 0 } }],
  ])('ends its message at once in %j', (text, options) => {
    expect(pushed(text, options)).toEqual(['One.']);
  });

  it.each([
    ['Write `a[MSG]', '` there.'],
    ['**One.[MSG]', 'Two.**'],
    ['```\na[MSG]', 'b\n```'],
    ['Ask {{ a [MSG]', ' }} now.'],
  ])('waits in %j for what follows', (start, rest) => {
    expect(pushed(start)).toEqual([]);
    expect(streamed(start + rest, [1]).texts).toEqual(textsOf(start + rest));
  });

  it.each(['b**[MSG]**c', 'b~~x[MSG]y~~c', '好的~~[MSG]再见~~', 'a ~~[MSG]~~ b', '2*3[MSG]4*5'])(
    'splits %j as a delivery does',
    (text) => {
      expect(streamed(text, [1]).texts).toEqual(textsOf(text));
    },
  );

  it.each(['好的~~', '尾号****1234。'])('does not wait after %j, which opens nothing', (text) => {
    expect(pushed(`${text}[MSG]`)).toEqual([text]);
  });

  it('is certain once its paragraph has ended', () => {
    expect(pushed('A ` tick.[MSG]\n\n')).toHaveLength(1);
  });

  it('waits while a short piece could be merged', () => {
    const options = { chunking: { minChunkSize: 4 } };
    expect(streamed('Long enough.[MSG]Ok', [1], options).texts).toEqual(['Long enough.\n\nOk']);
  });
});

describe('the messages', () => {
  it('are numbered without a total, unless there is only one', () => {
    expect(streamed('One.[MSG]Two.', [1]).all.map(({ title }) => title)).toEqual(['One. (1)', 'Two. (2)']);
    expect(streamed('One.', [1]).all).toEqual(deliver('One.').messages);
  });

  it('mention in the first alone, and each have the footer', () => {
    const options = { mentions: { users: ['u7'] }, footer: 'Mill' };
    const { all } = streamed('One.[MSG]Two.', [1], options);
    expect(all.map(({ text, payload }) => [text, payload.at?.atUserIds])).toEqual([
      ['One.\n\n@u7\n\nMill', ['u7']],
      ['Two.\n\nMill', undefined],
    ]);
  });

  it('are none for no text', () => {
    expect(createStream().end()).toEqual([]);
  });
});

describe('wrong use', () => {
  it('names the call that came after the end', () => {
    const stream = createStream();
    stream.end();
    expect(() => stream.push('a')).toThrow('push() was called after end()');
    expect(() => stream.end()).toThrow('end() was called after end()');
    expect(stream.draft()).toBeUndefined();
  });

  it('refuses wrong options before any text', () => {
    expect(() => createStream({ target: 'fax' })).toThrow(OptionsError);
    expect(() => createStream({ target: 'telegram', mentions: { mobiles: ['13800000000'] } })).toThrow(OptionsError);
  });

  it('refuses a piece, and keeps the text before it', () => {
    const stream = createStream();
    stream.push('Kept.');
    expect(() => stream.push(undefined)).toThrow('must be a string, not undefined');
    expect(() => stream.push('a'.repeat(2 ** 24))).toThrow(InputLimitError);
    expect(stream.end()).toMatchObject([{ text: 'Kept.' }]);
  });
});
