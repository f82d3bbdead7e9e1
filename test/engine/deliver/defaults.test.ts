// What holds with every mend and every guess on.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { check as findingsOf, createStream } from '../../../server/src/engine';
import { check } from '../../support/arbitraries';
import { textsOf } from '../../support/replies';
import { skeleton, worded } from '../../support/worded';

const OPENER = /<think>|<tool_call>|\[THINK\]|<!--/;
const REMOVALS = ['leaked-reasoning', 'hidden-text'];

describe.each(['dingtalk', 'telegram'])('sent to %s with the default options', (target) => {
  const sent = (text) => textsOf(text, { target }).join('¦');

  it('no word is repeated, and none is lost unless a finding says so', () => {
    const property = fc.property(skeleton, (shape) => {
      const { text, words } = worded(shape);
      const result = sent(text);
      const removals = findingsOf(text, { target, kind: 'reply' }).filter(({ rule }) => REMOVALS.includes(rule));
      for (const { word, isHeader } of words) {
        const at = text.indexOf(word);
        const isRemoved = removals.some(({ start, end }) => start <= at && at < end);
        const count = result.split(word).length - 1;
        expect(isHeader ? Math.min(count, 1) : count, `${word} in ${result}`).toBe(isRemoved ? 0 : 1);
      }
    });
    check(property, 400);
  });

  it('other words of the same script and length change nothing else', () => {
    const shapeOf = ({ text, words }) =>
      words.reduce((all, { word }, index) => all.replaceAll(word, `‹${index}›`), sent(text));
    const property = fc.property(skeleton, (shape) => {
      expect(shapeOf(worded(shape, 1))).toBe(shapeOf(worded(shape, 0)));
    });
    check(property, 200);
  });
});

it('no draft or streamed message shows reasoning that a delivery hides, once its opener has come', () => {
  const parts = [
    ...['§ §. ', '§ ', '字。', '\n', '\n\n', '[MSG]', '`', '```\n', '```markdown\n', '**', '> ', '- ', '<!-- ', ' -->'],
    ...[
      '<think>',
      '</think>',
      '<think>\n',
      '\n</think>\n',
      '<tool_call>{"§": 1}',
      '</tool_call>',
      '<answer>',
      '[THINK]',
      '[/THINK]',
    ],
  ];
  const reply = fc.array(fc.constantFrom(...parts), { maxLength: 10, size: 'max' }).map((all) => worded(all.join('')));
  const property = fc.property(reply, ({ text, words }) => {
    const whole = textsOf(text).join('');
    // Nothing can tell that a text is reasoning while its lone closer is still to come.
    fc.pre(!/^(?:(?!<think>|\[THINK\])[^])*(?:<\/think>|\[\/THINK\])/.test(text));
    const hidden = words.filter(({ word }) => !whole.includes(word) && OPENER.test(text.slice(0, text.indexOf(word))));
    const stream = createStream();
    const seen = [
      ...[...text].flatMap((character) => [...stream.push(character), stream.draft() ?? []].flat()),
      ...stream.end(),
    ];
    expect(hidden.filter(({ word }) => seen.some((message) => message.text.includes(word)))).toEqual([]);
  });
  check(property, 400);
});
