import { expect, it } from 'vitest';
import { deliver } from '../../../server/src/engine';
import { textsOf } from '../../support/replies';

const TOOL = '⏺ Bash(make test)\n  ⎿  12 passed\n\n     … +3 lines (ctrl+o to expand)\n\n';
const sent = (text, options?) => textsOf(text, options).join('¦');

it.each([
  ['tool calls and the dot', `${TOOL}⏺ All good.`, 'All good.'],
  ['a call over two lines', '⏺ Bash(make \\\n      test)\n  ⎿  ok\n⏺ Done.', 'Done.'],
  ['the panel indent, but not nesting', `${TOOL}⏺ Steps:\n\n  - a\n    - b`, 'Steps:\n\n- a\n  - b'],
  [
    'banners, prompts and hints',
    `╭───╮\n│ ✻ Welcome to the agent! │\n╰───╯\n${TOOL}⏺ Hi.\n╭───╮\n│ > │\n╰───╯\n  ? for shortcuts`,
    'Hi.',
  ],
  ['a prompt between two lines', `${TOOL}⏺ Hi.\n${'─'.repeat(40)}\n❯ \n${'─'.repeat(40)}`, 'Hi.'],
  ['timing lines with any verb', '⏺ Hi.\n\n✻ Flambéed for 2m 5s', 'Hi.'],
  ['timing suffixes', `${TOOL}⏺ Hi. (thought for 3s)\n\n  Bye.   Crunched for 4s`, 'Hi.\n\nBye.'],
  [
    'status at the right edge',
    `${TOOL}⏺ a      1.2k tokens · esc to inter\n\n  b       rrupt)\n\n  c      31 apples`,
    'a\n\nb\n\nc      31 apples',
  ],
  [
    'status after two spaces',
    `${TOOL}⏺ a  esc to interrupt\n\n  b  ↑ 3k tokens)\n\n  c  40 tokens`,
    'a\n\nb\n\nc  40 tokens',
  ],
  ['timing after any frame of the spinner', `${TOOL}⏺ Hi.\n\n* Brewed for 3s\n\n✳ Spun for 4s`, 'Hi.'],
  ['a mode line', 'Hi.\n\n⏸ plan mode on (shift+tab to cycle)', 'Hi.'],
  ['a spinner with a token count', 'Hi.\n\n* Musing… (3s · ↓ 1.2k tokens)', 'Hi.'],
  ['ANSI escapes', '\u001b[1m⏺\u001b[0m Read(a)\n  ⎿  ok\n⏺ \u001b[32mGreen\u001b[0m', 'Green'],
  ['nothing in a fence', `${TOOL}⏺ Log:\n\n  ~~~\n  ⏺ Read(a)\n  ~~~`, 'Log:\n\n> ⏺ Read(a)'],
  ['no answer that only looks like a call', `${TOOL}⏺ Sum(a) adds a (and b) up`, 'Sum(a) adds a (and b) up'],
])('removes %s', (_, capture, expected) => {
  expect(sent(capture)).toBe(expected);
});

it.each(['* Baked for 30m', 'Rest for 10m', 'The job failed (retried for 30s)', 'auth      token', 'op      and'])(
  'keeps %j in the answer of a capture',
  (line) => expect(sent(`${TOOL}⏺ Hi.\n\n  ${line}`)).toBe(`Hi.\n\n${line}`),
);

it('joins what the screen wrapped, and no other lines', () => {
  const english = '⏺ The night shift oiled every hinge in the mill and wrote it all\n  down in the log\n  Signed: Wen';
  expect(sent(TOOL + english)).toBe(
    'The night shift oiled every hinge in the mill and wrote it all down in the log  \nSigned: Wen',
  );
  expect(sent(`${TOOL}⏺ ${'风车'.repeat(15)}\n  在转`)).toBe(`${'风车'.repeat(15)}在转`);
});

it.each([
  '● One\n\n● Two',
  '* Baked for 30m',
  '⏸ Deployment is on hold until Friday',
  'Your code is 1234.\n\n✳ Valid for 24h',
  '* Summarizing... (about 500 tokens)',
  'Press esc to interrupt',
  'It thought for 3s',
  '~~~\n⏺ Read(a)\n  ⎿  b\n~~~',
])('takes %j for no capture', (text) =>
  expect(deliver(text).changes.map(({ kind }) => kind)).not.toContain('terminal'),
);

it('removes any number of status fragments from one line', () => {
  expect(sent(`${TOOL}⏺ Done${'     3k tokens'.repeat(2000)}`)).toBe('Done');
});

it('obeys the terminal option', () => {
  expect(sent('⏺ Hi.\n\nRested for 3s', { terminal: 'on' })).toBe('Hi.');
  expect(sent(`${TOOL}⏺ Hi.`, { terminal: 'off' })).toContain('12 passed');
});
