import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { deliver } from '../../server/src/engine';
import { check } from '../support/arbitraries';
import * as oracles from '../support/oracles';
import { nodesOf } from '../support/remark';
import { AS_PARSED, mentioning, reply, takesProseForCode, textsOf } from '../support/replies';
import { READERS, type View } from './readers';

const sizes = fc.option(fc.integer({ min: 150, max: 400 }), { nil: undefined });

const seenIn = ({ runs }: View) => runs.map(({ text }) => text).join('');
const stylesOf = ({ runs }: View, word: string) =>
  runs[runs.findIndex((_, index) => seenIn({ runs: runs.slice(0, index + 1) }).includes(word))].styles.toSorted();

/** An address may be shown as text, where it cannot be a link. */
function wrongLinks(source: string, view: View) {
  const [written, links] = [oracles.addressesIn(source), view.links.map(oracles.decoded)];
  return [
    ...written.filter((url) => !links.includes(url) && !seenIn(view).includes(url)),
    ...links.filter(
      (url) => !written.includes(url) && !source.includes(url) && !oracles.visibleIn([source]).includes(url),
    ),
  ];
}

function wrongNumbers(source: string, view: View) {
  const shown = Array.from(seenIn(view).matchAll(/(\d+)[.)]\s/g), ([, number]) => Number(number));
  let next = 0;
  return oracles.numbersIn(source).filter((number) => (next = shown.indexOf(number, next) + 1) === 0);
}

function wrongStrikes(source: string, { runs }: View) {
  const struck = nodesOf(source).filter(({ type }) => type === 'delete');
  const isProse = ({ type, value }) => type === 'text' && /\w/.test(value);
  if (runs.some(({ styles }) => styles.includes('delete'))) return struck.length > 0 ? [] : ['a strike was made'];
  return struck.some(({ children }) => children.some(isProse)) ? ['a strike was lost'] : [];
}

describe.each(Object.keys(READERS))('what %s reads', (target) => {
  function read(texts: string[]): View {
    const views = texts.map(READERS[target]);
    return {
      runs: views.flatMap(({ runs }) => [...runs, { text: '\n', styles: [] }]),
      links: views.flatMap(({ links }) => links),
      notified: views.flatMap(({ notified }) => notified),
    };
  }
  const sent = (source, options?) => read(textsOf(source, { ...AS_PARSED, target, ...options }));

  function holds(faultsOf, replies = reply) {
    const property = fc.property(replies, sizes, (source, maxSize) => {
      const { messages, changes } = deliver(source, { ...AS_PARSED, target, chunking: { maxSize } });
      fc.pre(!takesProseForCode(source, changes) && changes.every(({ kind }) => kind !== 'forced-cut'));
      const texts = messages.map(({ text }) => text);
      expect(faultsOf(source, read(texts)), JSON.stringify(texts)).toEqual([]);
    });
    check(property, 200);
  }

  it('has the characters, links, numbers and strikes of any reply, and no markup that it did not show', () => {
    holds((source, view) => [
      ...oracles.lostText(source, seenIn(view)),
      ...oracles.leakedMarkup(source, seenIn(view)),
      ...wrongLinks(source, view),
      ...wrongNumbers(source, view),
      ...wrongStrikes(source, view),
    ]);
  });

  it('notifies nobody', () => holds((_, { notified }) => notified, mentioning));

  it.each([
    ['a **rye** b', ['strong']],
    ['a *rye*: b', ['emphasis']],
    ['a "~~rye~~"; b', ['delete']],
    ['a `rye`: b', ['code']],
    ['un***rye***able', ['emphasis', 'strong']],
    ['这是**rye**，好', ['strong']],
    ['**oat\nrye**', ['strong']],
    ['> 1. **rye**', ['strong']],
    ['- oat\n  ```js\n  rye\n  ```', ['code']],
    ['\\*rye\\* and \\_oat\\_', target === 'slack' ? ['code'] : []],
    ['\\`rye\\` and `oat`', []],
  ])('has the styles of %j', (source, styles) => expect(stylesOf(sent(source), 'rye')).toEqual(styles));

  it('notifies those whom the options name', () => {
    const id = { telegram: '12345', slack: 'U123', discord: '123456789012345678' }[target];
    expect(sent('Done.', { mentions: { users: [id] } }).notified).toHaveLength(1);
  });

  it('notifies those whom the text names, on request', () => {
    const mention = { telegram: '@miller', slack: '<!here>', discord: '<@123456789012345678>' }[target];
    expect(sent(`Done, ${mention}.`, { keep: ['mention'] }).notified).toHaveLength(1);
  });

  it.each(['**a** b ', '[a](https://a.example/menu) ', '> a\n\nb\n\n', '🌾 & '])('takes %j many times over', (part) => {
    const source = part.repeat(700);
    expect(oracles.lostText(source, seenIn(sent(source)))).toEqual([]);
  });
});

it.each(['a < b', '<b>a', '<br>', 'a'.repeat(4097), '<b>a</b> '.repeat(101)])(
  'sees Telegram refuse case %#',
  (html) => {
    expect(() => READERS.telegram(html)).toThrow();
  },
);

it.each(['telegram', 'discord'])('hides all of a spoiler on %s, across a cut too', (target) => {
  const texts = textsOf(`It was ||${'the **miller**, `his` @brother, '.repeat(9)}too||`, {
    target,
    chunking: { maxSize: 120 },
  });
  const shown = texts.flatMap((text) => READERS[target](text).runs).filter(({ styles }) => !styles.includes('spoiler'));
  expect(seenIn({ runs: shown }).trim()).toBe('It was');
});

it('gives Telegram no file name or Git remote to make a link of', () => {
  const source = 'Edit NOTES.md, bin/deploy.sh and main.py from git@github.com:a/b.git, as example.com says.';
  expect(READERS.telegram(source).guessed).toContain('NOTES.md');
  expect(READERS.telegram(textsOf(source, { target: 'telegram' })[0]).guessed).toEqual(['example.com']);
});
