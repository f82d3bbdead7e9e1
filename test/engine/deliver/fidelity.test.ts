import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { deliver } from '../../../server/src/engine';
import { check } from '../../support/arbitraries';
import * as oracles from '../../support/oracles';
import { AS_PARSED, reply, takesProseForCode, textsOf } from '../../support/replies';

const sizes = fc.option(fc.integer({ min: 90, max: 300 }), { nil: undefined });

describe.each(['dingtalk', 'dingtalk-card', 'feishu', 'wecom', 'wecom-v2', 'telegram-rich', 'teams', 'markdown'])(
  'any reply sent to %s',
  (target) => {
    function holds(faultsOf, maxSizes = sizes) {
      const property = fc.property(reply, maxSizes, (source, maxSize) => {
        const { messages, changes } = deliver(source, { ...AS_PARSED, target, chunking: { maxSize } });
        fc.pre(!takesProseForCode(source, changes) && changes.every(({ kind }) => kind !== 'forced-cut'));
        const texts = messages.map(({ text }) => text);
        expect(faultsOf(source, texts, changes), JSON.stringify(texts)).toEqual([]);
      });
      check(property, 80);
    }

    it('shows every character in order, and no markup that the source did not show', () => {
      holds((source, texts) => {
        const seen = oracles.visibleIn(texts);
        return [...oracles.lostText(source, seen), ...oracles.leakedMarkup(source, seen)];
      });
    });

    it('keeps the address of each link, and makes no other', () => holds(oracles.wrongLinks));

    it('keeps emphasis, across a cut too', () => {
      const styles = target === 'wecom' ? ['strong'] : undefined;
      holds((source, texts) => oracles.lostEmphasis(source, texts, styles));
    });

    it('keeps the number of each item', () => {
      const fromOne = target === 'dingtalk-card';
      holds((source, texts) => {
        const [written, shown] = [
          oracles.numbersIn(source),
          texts.flatMap((text) => oracles.numbersIn(text, { fromOne })),
        ];
        return written.join() === shown.join() ? [] : [`${written} became ${shown}`];
      });
    });

    it('is its source with the recorded changes, so all else keeps its bytes', () => {
      const accounted = (source, texts, changes) => {
        const expected = oracles.withChanges(source, changes).trim();
        return texts.length > 1 || expected === texts.join('').trim() ? [] : [expected];
      };
      holds(accounted, fc.constant(undefined));
    });

    if (/markdown|rich|teams/.test(target)) return;
    it('has only documented syntax', () => {
      holds((_, texts) => texts.flatMap((text) => oracles.undocumented(text, target)));
    });
  },
);

it.each([
  "__Rye flour__ and _oat_ &copy; \\* [menu](<https://a.example/m> 'T')   \nnext",
  '*   a\n\n    b\n*   c\n    + d',
  '1) a\n1) b\n\n## Title\n\n>quote',
])('sends %j byte for byte, whatever changes beside it', (untouched) => {
  expect(textsOf(`Say \`hi\`\n\n${untouched}\n\n~~b~~`)).toEqual([`Say hi\n\n${untouched}\n\n[~b~]`]);
});

describe('the oracles', () => {
  it.each([
    ['a lost asterisk', () => oracles.lostText('2\\*3', '23')],
    ['swapped digits', () => oracles.lostText('12', '21')],
    ['a backslash that shows', () => oracles.leakedMarkup('a', 'a\\')],
    ['bold that a cut ended', () => oracles.lostEmphasis('**a b**', ['**a**', 'b'])],
    ['a lost address', () => oracles.wrongLinks('[a](/b)', ['a'])],
    ['a link that nobody wrote', () => oracles.wrongLinks('a', ['[a](/b)'])],
    ['inline code on a card', () => oracles.undocumented('`a`', 'dingtalk-card')],
  ])('see %s', (_, faults) => expect(faults()).toHaveLength(1));
});

it('keeps equal list items apart between two rewrites', () => {
  const items = '- Restart the worker and wait\n'.repeat(4);
  expect(textsOf(`First <b>x</b>\n\n${items}\nLast <b>y</b>`)).toEqual([`First **x**\n\n${items}\nLast **y**`]);
});
