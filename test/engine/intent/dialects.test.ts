import { expect, it } from 'vitest';
import { deliver } from '../../../server/src/engine';
import { addressesIn, numbersIn } from '../../support/oracles';
import { textsOf } from '../../support/replies';

it.each([
  ['<b>Stop</b> <em>now</em>, <kbd>Esc</kbd>', '**Stop** *now*, Esc'],
  ['<b>注意：</b>明天', '**注意：\u200b**明天'],
  ['<b>1<strong>2</strong></b> and <i>3</i>', '**12** and *3*'],
  ['2<sup>n</sup>, 2<sup>*n*</sup>, H<sub>2</sub>O', '2ⁿ, 2ⁿ, H₂O'],
  ['<p>Hello <b>you</b></p><p>Bye</p>', 'Hello **you**\n\nBye'],
  ['<a href="https://a.example/?a=1&amp;b=2"><b>Go</b></a>', '[**Go**](https://a.example/?a=1&b=2)'],
  ['<https://a.example|the [1] guide>', '[the [1] guide](https://a.example)'],
  ['<details><summary>Why</summary>It hangs.</details>', '**Why**\n\nIt hangs.'],
  ['Text\n<ul>\n  <li>a\n  <li>b<ol start="3"><li>c</li></ol>\n</ul>\nMore', 'Text\n\n- a\n- b\n\n  3. c\n\nMore'],
  ['<table><tr><th>Grain<th>Kg<tr><td>Rye<td>2*3*4</table>', 'Grain / Kg\n\n- **Rye**: 2\\*3\\*4'],
  ['<table><tr><td>Rye<td>5<tr><td>Oat<td>6</table>', '- **Rye**: 5\n- **Oat**: 6'],
  ['<ul><li>- 5</ul>', '- -\u00a05'],
  ['> [!TIP]\n> Oil it.', '> **Tip**  \n> Oil it.'],
  ['> [!caution] 先备份', '> **注意**：先备份'],
])('sends %j as %j', (source, sent) => {
  for (const text of [source, source.replaceAll('\n', '\r\n'), sent]) expect(textsOf(text)).toEqual([sent]);
});

it.each([
  'Use <b> and </b> for bold.',
  'The <b> tag opens and </b> closes it.',
  'Use <br> for a new line.',
  '换行请使用<br>。',
  'Comments start with <!-- and end with -->.',
  'A List<b> of things',
  '<a href="/docs">docs</a>',
  '<ol reversed><li>a<li>b</ol>',
  '<ul>loose<li>a</ul>',
])('shows %j as text', (text) => expect(textsOf(text)).toEqual([text.replaceAll('<', '&lt;')]));

it('shows a page that has no fence, and does not obey it', () => {
  expect(textsOf('<div>\n<b>x</b>\n</div>')[0]).toContain('&lt;b>x&lt;/b>');
});

it.each([
  '<a href=" JaVa&#x73;cript:go()">here</a>',
  '<a href="java\tscript:go()">here</a>',
  '<a href="data:text/html,x">here</a>',
  '<javascript:go()|here>',
])('makes no link of %j', (text) => {
  const [sent] = textsOf(text);
  expect([sent, [...addressesIn(sent)]]).toEqual(['here', []]);
});

it.each([
  ['one<br>two', 'one  \ntwo'],
  ['|a|\n|-|\n|one <br> two|', 'a\n\n- **one  \n  two**'],
  ['安装完成<br>替换配置', '安装完成  \n替换配置'],
  ['Send the <!-- cap is 9 -->offer.', 'Send the offer.'],
])('obeys the tag in %j', (text, sent) => expect(textsOf(text)).toEqual([sent]));

it('shows a </font> that closes no colour', () => {
  expect(textsOf('You forgot </font> there.', { target: 'discord' })[0]).toContain('</font>');
  expect(textsOf('A <font color=red>b\n\nc</font> d', { target: 'discord' })).toEqual(['A b\n\nc d']);
});

it('numbers each list by itself', () => {
  const [sent] = textsOf('1. a\n\n<ol><li>b<li>c</ol>\n\n1. d');
  expect(numbersIn(sent)).toEqual([1, 1, 2, 1]);
});

it('records each element as a change, and leaves all of them for Markdown', () => {
  const text = 'a <b>b</b> c';
  expect(deliver(text).changes).toEqual([{ kind: 'html', start: 2, end: 10, text: '**b**' }]);
  expect(textsOf(text, { target: 'markdown' })).toEqual([text]);
});
