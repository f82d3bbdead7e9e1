import { expect, test } from 'vitest';
import { check } from '../../server/src/engine';
import { applyEdits } from '../../server/src/engine/service';
import { bulkFix } from '../../server/src/inputs/bulk-fix';

const fixed = async (text, rule, findingsOf = check) => applyEdits(text, await bulkFix(text, [rule], findingsOf));

/** A checker that finds each match of a pattern, and offers to replace it. */
const replacing = (pattern, replace) => (text) =>
  Array.from(text.matchAll(pattern), ({ index: start, 1: found }) => ({
    rule: 'rule',
    fixes: [{ edits: [{ start, end: start + found.length, text: replace(found) }] }],
  }));

test('fixes every finding of the rule, and no other', async () => {
  expect(await fixed('**注意：**停电。\r\n\r\n#Title\r\n\r\n**提示：**带伞。', 'unclosed-emphasis')).toBe(
    '**注意**：停电。\r\n\r\n#Title\r\n\r\n**提示**：带伞。',
  );
});

test('takes overlapping fixes in turn', async () => {
  expect(
    await fixed(
      'x aaaaa y',
      'rule',
      replacing(/(?=(aa))/g, () => 'a'),
    ),
  ).toBe('x a y');
});

test('stops at fixes that undo each other', async () => {
  expect(
    await fixed(
      'a',
      'rule',
      replacing(/([ab])/g, (found) => (found === 'a' ? 'b' : 'a')),
    ),
  ).toBe('a');
});
