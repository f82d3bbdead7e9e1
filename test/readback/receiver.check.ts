// Our reading of Telegram's three syntaxes, against Telegram's own parser.
import fc from 'fast-check';
import { getTdjson } from 'prebuilt-tdlib';
import tdl from 'tdl';
import { expect, test } from 'vitest';
import { parseTelegram } from '../../server/src/engine/receive/telegram';
import { speaker } from '../../server/src/engine/text/locale';

tdl.configure({ tdjson: getTdjson(), verbosityLevel: 0 });

const WORDS = ['a', 'web 1', '磁盘', '😀', '9', ' ', '\n', '\r', '\t'];
const ADDRESSES = ['https://example.com/a_b', 'notes.md', 'http://host:9093/x', 'ftp://a.example', 'tg://user?id=7'];
const MODES = {
  HTML: {
    tdlib: { _: 'textParseModeHTML' },
    pairs: [
      ...['b', 'I', 'u', 's', 'code', 'pre', 'blockquote', 'tg-spoiler', 'a'].map((tag) => [`<${tag}>`, `</${tag}>`]),
      ...ADDRESSES.map((address) => [`<a href="${address}">`, '</a>']),
      ['<span class=tg-spoiler>', '</span >'],
      ['<blockquote expandable>', '</>'],
      ['<tg-emoji emoji-id="5">', '</tg-emoji>'],
      ["<tg-time unix=5 format='wDT'>", '</tg-time>'],
    ],
    signs: `< > </ / = " ' & ; &lt &amp; &nbsp; &#65 &#x4e2d; &#0; &#55357; &#00000065; <br> <span> <b <a href href=x/y
      <tg-emoji> </tg-emoji> <tg-time format="z"> </tg-time> </b> </h3>`,
  },
  MarkdownV2: {
    tdlib: { _: 'textParseModeMarkdown', version: 2 },
    pairs: [
      ...['*', '_', '__', '~', '||', '`', '```'].map((sign) => [sign, sign]),
      ...ADDRESSES.map((address) => ['[', `](${address})`]),
      ['```js\n', '```'],
      ['\n>', '\n'],
      ['\n**>', '||\n'],
      ['![', '](tg://emoji?id=5)'],
      ['![', '](tg://time?unix=5&format=r)'],
    ],
    signs: '* _ ~ | || ` [ ] ( ) > # . ! ![ \\ \\. \\\\ \\) ](',
  },
  Markdown: {
    tdlib: { _: 'textParseModeMarkdown', version: 1 },
    pairs: [
      ...['*', '_', '`', '```'].map((sign) => [sign, sign]),
      ...ADDRESSES.map((address) => ['[', `](${address})`]),
    ],
    signs: '* _ ` ``` [ ] ( ) \\ \\_ \\[ .',
  },
};

const texts = ({ pairs, signs }) =>
  fc.letrec((tie) => ({
    text: fc.array(tie('part'), { maxLength: 4 }).map((parts) => parts.join('')),
    part: fc.oneof(
      { maxDepth: 3 },
      { weight: 4, arbitrary: fc.constantFrom(...WORDS) },
      { weight: 2, arbitrary: fc.constantFrom(...signs.split(/\s+/)) },
      { weight: 4, arbitrary: fc.tuple(fc.constantFrom(...pairs), tie('text')).map(([[a, z], text]) => a + text + z) },
    ),
  })).text;

test.each(Object.keys(MODES))('%s is refused in the same words, or shows the same text', (mode) => {
  let refused = 0;
  const numRuns = 10_000 * Number(process.env.FUZZ ?? 1);
  const property = fc.property(texts(MODES[mode]), (text) => {
    const theirs = tdl.execute({ _: 'parseTextEntities', text, parse_mode: MODES[mode].tdlib });
    const { faults, shown } = parseTelegram(text, mode, speaker('en'));
    const descriptions = faults.flatMap((fault) => (fault.refused ? `Can't parse entities: ${fault.description}` : []));
    if (theirs._ !== 'error')
      return void expect({ descriptions, shown }).toEqual({ descriptions: [], shown: theirs.text });
    refused++;
    // TDLib looks for half a character last, and we name it where it stands.
    expect(descriptions.find((each) => !each.includes('surrogate')) ?? descriptions[0]).toBe(theirs.message);
  });
  fc.assert(property, { numRuns, seed: process.env.FUZZ ? undefined : 1 });
  expect(refused / numRuns).toBeGreaterThan(0.1);
  expect(refused / numRuns).toBeLessThan(0.9);
});

test.each([...ADDRESSES, 'x', 'http://[::1]/', 'http://a b.example/', 'tg://resolve?domain=a', 'https://例子.中国'])(
  'a link to %s is kept or dropped alike',
  (address) => {
    const text = `<a href="${address}">a</a>`;
    const { entities } = tdl.execute({ _: 'parseTextEntities', text, parse_mode: MODES.HTML.tdlib });
    expect(parseTelegram(text, 'HTML', speaker('en')).faults).toHaveLength(1 - entities.length);
  },
);
