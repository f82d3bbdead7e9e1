import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { shareServer, startSession } from './session';

const openFile = shareServer();

/** Opens `text` without its carets, and gives their positions. */
async function openWithCarets(name, text, language?, initializationOptions?) {
  const session = initializationOptions && (await startSession({ initializationOptions }));
  const file = (session ? session.open.bind(session) : openFile)(name, text.replaceAll('‸', ''), language);
  return { file, positions: [...text.matchAll(/‸/g)].map(({ index }, n) => file.document.positionAt(index - n)) };
}

describe('completion', () => {
  const TYPED = { triggerKind: 2 };

  test.each([
    ['a.chat.md', 'One\n[‸', TYPED, 'One\n[MSG]'],
    ['a.chat.md', '[‸]\nTwo', TYPED, '[MSG]\nTwo'],
    ['a.chat.md', 'One\n<‸', TYPED, 'One\n<nl>'],
    ['a.chat.md', 'One [ms‸', undefined, 'One [MSG]'],
    ['a.chat.md', '[msg]‸', undefined, '[MSG]'],
    ['README.md', '‸', undefined, '[MSG]'],
    ['a.chat.md', 'codes: [‸]', TYPED, undefined],
    ['a.chat.md', '[‸a link](u)', TYPED, undefined],
    ['a.chat.md', '```json\n[‸]\n```', TYPED, undefined],
    ['a.prompt.md', 'Answer like this:\n\n[‸]', TYPED, undefined],
    ['a.chat.md', 'word‸', undefined, undefined],
  ])('in %s at %j', async (name, text, context, completed) => {
    const { file, positions } = await openWithCarets(name, text);
    const items = await file.ask('completion', { position: positions[0], context });
    expect(items ? file.apply([items[0].textEdit]).text : undefined).toBe(completed);
  });

  test('offers the configured markers, and none when chunking is off', async () => {
    const offered = async (chunking) => {
      const file = (await startSession({ initializationOptions: { chunking } })).open('a.chat.md', '');
      return file.ask('completion', { position: { line: 0, character: 0 } });
    };
    expect(await offered({ markers: ['§§'] })).toMatchObject([{ label: '§§' }]);
    expect(await offered({ enabled: false })).toBeNull();
  });
});

describe('an inserted marker', () => {
  const HEAD = '| a | b |\n| - | - |';
  const M = '\n\n[MSG]\n\n';

  async function inserted(text, { name = 'a.chat.md', languageId = 'chat-markdown', initializationOptions } = {}) {
    const { file, positions } = await openWithCarets(name, text, languageId, initializationOptions);
    const edits = await file.askOwn('insert', { what: 'marker', text: file.text, languageId, positions });
    return edits && file.apply(edits).text;
  }

  test.each([
    ['parts a paragraph', 'One.‸ Two.', `One.${M}Two.`],
    ['takes a blank line', 'One.\n‸\nTwo.', `One.${M}Two.`],
    ['adds no needless line', 'One.‸\n\nTwo.', `One.${M}Two.`],
    ['keeps CRLF', 'One.\r\n‸Two.', 'One.\r\n\r\n[MSG]\r\n\r\nTwo.'],
    ['repeats the head of a table', `${HEAD}\n| 1 ‸| 2 |\n| 3 | 4 |`, `${HEAD}\n| 1 | 2 |${M}${HEAD}\n| 3 | 4 |`],
    ['goes above a row from its start', `${HEAD}\n| 1 | 2 |\n‸| 3 | 4 |`, `${HEAD}\n| 1 | 2 |${M}${HEAD}\n| 3 | 4 |`],
    ['goes above a table from its head', 'Hi\n\n| a‸ |\n| - |\n| 1 |', `Hi${M}| a |\n| - |\n| 1 |`],
    ['goes below a table from its last row', `${HEAD}\n| 1‸ | 2 |\n\nBye`, `${HEAD}\n| 1 | 2 |${M}Bye`],
    ['closes a fence and opens it again', '~~~~ js\na‸()\n  b()\n~~~~', `~~~~ js\na()\n~~~~${M}~~~~ js\n  b()\n~~~~`],
    ['goes below a fence from its last line', '```\na‸()\n```\nBye', `\`\`\`\na()\n\`\`\`${M}Bye`],
    ['closes a fence that was open', '```\na()\n‸', `\`\`\`\na()\n\`\`\`${M}`],
    ['leaves a line to type on at the end', 'One.‸', `One.${M}`],
    ['takes in the last line break', 'One.‸\n', `One.${M}`],
    ['keeps the indent of the next line', 'One.‸\n\n    code', `One.${M}    code`],
    ['stands once for two cursors in one gap', 'One.‸\n‸\nTwo.', `One.${M}Two.`],
    ['goes below a list item', '- o‸ne\n  ```\n  a\n  ```\n- two', `- one\n  \`\`\`\n  a\n  \`\`\`${M}- two`],
    ['goes below a heading', '# Ti‸tle\nText', `# Title${M}Text`],
    ['goes below a formula', '$$\na +‸ b\n\nc\n$$\nBye', `$$\na + b\n\nc\n$$${M}Bye`],
    ['goes below a formula without an empty line', 'So\n\n$$\na ‸+ b\n$$\n\nBye', `So\n\n$$\na + b\n$$${M}Bye`],
    ['goes after an inline formula', 'So $a^2 ‸+ b^2$ holds', `So $a^2 + b^2$${M}holds`],
    ['goes after a link', 'See [the ‸docs](u) now', `See [the docs](u)${M}now`],
    ['goes after a template tag', 'Hi {{ na‸me }} there', `Hi {{ name }}${M}there`],
    ['goes below front matter', '---\na:‸ 1\n---\nHi', `---\na: 1\n---${M}Hi`],
    ['stands once for two cursors in a quote', '> o‸n‸e\n\nTwo', `> one${M}Two`],
  ])('%s', async (_, text, expected) => {
    expect(await inserted(text)).toBe(expected);
  });

  test('keeps a JSON string whole', async () => {
    expect(await inserted('["One‸Two"]', { name: 'a.json', languageId: 'json' })).toBe('["One[MSG]Two"]');
  });

  test('and the instructions keep a YAML string whole', async () => {
    const { file, positions } = await openWithCarets('a.yml', 'system: |\n  Hi.\n  ‸\nnext: 1', 'yaml');
    file.apply(await file.askOwn('insert', { what: 'instructions', text: file.text, languageId: 'yaml', positions }));
    expect(parse(file.text)).toEqual({
      system: expect.stringMatching(/^Hi.\n## Message Chunking\n[^]*\[MSG\]/),
      next: 1,
    });
  });

  test('and the instructions speak of the target once one is chosen', async () => {
    const instructions = async (initializationOptions) => {
      const { file, positions } = await openWithCarets('a.md', '‸', 'markdown', initializationOptions);
      const params = { what: 'instructions', text: '', languageId: 'markdown', positions };
      return file.apply(await file.askOwn('insert', params)).text;
    };
    expect(await instructions({ target: 'discord' })).toMatch(/\[MSG\][^]*Discord/);
    expect(await instructions({})).not.toMatch(/DingTalk/);
  });

  test('is the configured one, and none when chunking is off', async () => {
    expect(await inserted('‸', { initializationOptions: { chunking: { markers: ['§§'] } } })).toBe('§§\n\n');
    expect(await inserted('‸', { initializationOptions: { chunking: { enabled: false } } })).toBeNull();
  });
});
