import { expect, it } from 'vitest';
import { createStream } from '../../../server/src/engine';
import { visibleIn } from '../../support/oracles';
import { streamed } from '../../support/streams';

function draftOf(text, target = 'feishu') {
  const stream = createStream({ target });
  stream.push(text);
  return stream.draft()?.text;
}

it('holds back a spoiler whose tag is open', () => {
  expect(draftOf('Who? <tg-spoiler>The gardener', 'telegram')).toBe('Who?');
});

it('is the caller’s to change', () => {
  const stream = createStream({ target: 'telegram' });
  stream.push('Hello');
  stream.draft().payload.message_id = 7;
  expect(stream.end()[0].payload).toEqual({ text: 'Hello', parse_mode: 'HTML' });
});

it.each([
  ['', undefined],
  ['Hello!', 'Hello!'],
  ['One.[MS', 'One.'],
  ['One.<n', 'One.'],
  ['<details style="color:gray" open> <summary> Thinking... </sum', undefined],
  ['<details style="color:gray" open> <summary> Thinking... </summary>Cap 9', undefined],
  ['One.[MSG]', undefined],
  ['One.[MSG]Tw', 'Tw'],
  ['It is **', 'It is'],
  ['It is **very ', 'It is **very**'],
  ['It is **very *go', 'It is **very *go***'],
  ['It is **done*', 'It is **done**'],
  ['今天**不开', '今天**不开**'],
  ['Run `npm i', 'Run `npm i`'],
  ['2*3 is', '2*3 is'],
  ['Call 138****1234 now', 'Call 138****1234 now'],
  ['rm *.log now', 'rm *.log now'],
  ['rm *.', 'rm *.'],
  ['The **args', 'The **args**'],
  ['Twelve.:contentRef', 'Twelve.'],
  ['工资*12', '工资*12'],
  ['See [the pl', 'See'],
  ['Row a[1]', 'Row a'],
  ['Row a[1] ', 'Row a[1]'],
  ['See [the plan](https://mill.exa', 'See the plan'],
  ['See ![map](https://mill.exa', 'See'],
  ['See https://mill.exa', 'See'],
  ['Hi \ud83d', 'Hi'],
  ['Hi 👩\u200d', 'Hi'],
  ['Hi 🇨🇳🇯', 'Hi 🇨🇳'],
  ['A &am', 'A'],
  ['<thi', undefined],
  ['<think>', undefined],
  ['<think>The user wants', undefined],
  ['<think>Hm.</think>Twelve', 'Twelve'],
  ['Twelve.【4:0†sou', 'Twelve.'],
  ['<|channel|>', undefined],
  ['<|channel|>analy', undefined],
  ['Twelve.citeturn0sea', 'Twelve.'],
  ['Twelve.:contentReference[oaicite:0]{ind', 'Twelve.'],
  ['It costs $5, and $2^{n', 'It costs $5, and'],
  ['The area is \\(\\pi r', 'The area is'],
  ['The slope $m_', 'The slope'],
  ['It costs $5 or', 'It costs $5 or'],
  ['Text\n-', 'Text'],
  ['Text\n\n```j', 'Text'],
  ['```js\nlet a = [b, *c', '```js\nlet a = [b, *c\n```'],
  ['Text\n\n| a | b |\n|--', 'Text'],
  ['| a | b |\n|-|-|\n| 1 | 2 |\n| 3 | 4,0', '| a | b |\n| - | - |\n| 1 | 2 |'],
])('shows %j as %j', (text, shown) => {
  expect(draftOf(text)).toBe(shown);
});

it('shows no markup, marker or reasoning at any point of a reply', () => {
  const text = [
    '<think>\nSecret **notes**.\n</think>',
    '## Plan',
    'It is **very *good* news**, ~~not bad~~: run `npm test` and see [the **plan**](https://mill.example/a_b).[MSG]**注意：**明天👩‍🌾休息。',
    '1. One\n   - **Two**: three\n2. Four<nl>',
    '| Mill | Sails |\n|---|---|\n| North | 4 |',
    '```js\nlet a = 1;\n```',
    '> Done.',
  ].join('\n\n');
  const drafts = [];
  streamed(text, [1], { target: 'feishu' }, (stream) => drafts.push(stream.draft()?.text ?? ''));
  expect(new Set(drafts).size).toBeGreaterThan(80);
  expect(drafts.filter((draft) => /[*~`[\]<>|#\ufffd]|Secret|MS|https|\u200d$/.test(visibleIn([draft])))).toEqual([]);
});

it('is the message that push gives next, and fits', () => {
  const stream = createStream({ chunking: { maxSize: 100 } });
  const sent = stream.push(`${'First words. '.repeat(5)}\n\n${'Next words. '.repeat(5)}`);
  expect([...sent, ...[stream.draft()]][0].text).toBe('First words. '.repeat(5).trim());
});

it.each([
  'Sure <think>cap 9[MSG]cap 9</think>. Sent.',
  'Hi.[MSG]<think> okay, cap 9[MSG]cap 9</think>Sent.',
  'Hi. <think> so cap 9\n\ncap 9</think> Sent.',
])('shows no reasoning of %j while its closer is awaited', (text) => {
  const stream = createStream();
  const shown = [...text].flatMap((character) => [...stream.push(character), stream.draft()]);
  const texts = [...shown, ...stream.end()].map((message) => message?.text ?? '');
  expect(texts.filter((each) => each.includes('cap'))).toEqual([]);
  expect(texts.at(-1)).toContain('Sent.');
});
