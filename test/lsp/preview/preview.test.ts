import { describe, expect, it } from 'vitest';
import { Pages } from '../../../client/webview/page';
import { GLUED, PROSE, shareServer, startSession, TABLE } from '../session';
import { blocksOf, exchange, lines, previewOf, wordsOf } from './pages';

const openFile = shareServer();

describe('a reply', () => {
  const text = Array.from({ length: 200 }, (_, index) => `${index}: ${PROSE}`).join('\n\n');

  it('sends only what an edit changed, and the page is that of a fresh preview', async () => {
    const document = openFile('a.chat.md', text);
    const pages = new Pages();
    const first = await document.askOwn('preview');
    pages.decode(first);
    const second = await document
      .replace('100:', 'New paragraph\n\nHundred:')
      .askOwn('preview', { known: first.revision });
    // The message's frame, which has its size, and two blocks.
    expect(second.parts.filter((part) => typeof part === 'string')).toHaveLength(3);
    expect(pages.decode(second).sections).toEqual((await previewOf(document)).sections);
  });

  it("hands over messages with room for Feishu's signature too", async () => {
    const document = openFile('a.chat.md', `---\nchatmd:\n  target: feishu\n  title: T\n---\n${'a'.repeat(30_000)}`);
    await previewOf(document, { options: { view: 'sent' } });
    const { messages, signed } = await document.askOwn('previewMessages');
    const sizes = (all) => all.map(({ payload }) => Buffer.byteLength(JSON.stringify(payload)));
    expect([messages, signed].map((all) => Math.max(...sizes(all)) + 80 <= 20_000)).toEqual([false, true]);
    expect(signed.map(({ text }) => text).join('')).toHaveLength(30_000);
  });

  it.each([
    ['Hi {{ name }}', true],
    ['---\nsample: { name: Li }\n---\nHi {{ name }} {{ sum }}', true],
    ['---\nsample: { name: Li }\n---\nHi {{ name }}', false],
    ['Write `{{ name }}`', false],
  ])('says whether the messages of %j have unfilled tags', async (source, isUnfilled) => {
    const document = openFile('a.chat.md', source);
    await previewOf(document, { options: { view: 'sent' } });
    expect(await document.askOwn('previewMessages')).toMatchObject({ isUnfilled });
  });

  it('sends everything to an asker who missed an answer', async () => {
    const document = openFile('a.chat.md', text);
    const { revision } = await document.askOwn('preview');
    await document.askOwn('preview');
    expect(
      (await document.askOwn('preview', { known: revision })).parts.every((part) => typeof part === 'string'),
    ).toBe(true);
  });

  it('copies a message and its payload, until the document is closed', async () => {
    const document = openFile('a.chat.md', 'One[MSG]Two\nlines');
    await document.askOwn('preview');
    const copy = (copy) => document.askOwn('previewCopy', { index: 1, copy });
    expect(await copy('text')).toBe('Two  \nlines');
    expect(JSON.parse(await copy('payload'))).toMatchObject({
      msgtype: 'markdown',
      markdown: { text: 'Two  \nlines' },
    });
    await document.close();
    expect(await copy('text')).toBeNull();
  });

  it('is compared with DingTalk when its own target is another', async () => {
    const session = await startSession({ files: { '.chatmd.json': '{"target": "slack"}' } });
    const { columns } = await previewOf(session.open('a.chat.md', 'One'), { options: { view: 'compare' } });
    expect(JSON.stringify(columns)).toMatch(/Slack.*DingTalk.*Feishu/);
  });

  it('is compared on several targets, and an edit sends each only what it changed', async () => {
    const document = openFile('a.chat.md', `# Title\n\n${text}`);
    const options = { view: 'compare', compared: ['dingtalk', 'feishu', 'discord'] };
    const pages = new Pages();
    const first = await document.askOwn('preview', { options });
    const { sections, columns } = pages.decode(first);
    expect(sections).toEqual([]);
    expect(columns.map(([name]) => wordsOf(name.html))).toEqual([
      'DingTalk 1 message',
      'Feishu 1 message',
      'Discord 8 messages',
    ]);
    expect(await document.askOwn('previewCopy', { index: 1, copy: 'payload' })).toContain('"interactive"');

    const second = await document.replace('199:', 'End:').askOwn('preview', { options, known: first.revision });
    expect(second.parts.filter((part) => typeof part === 'string')).toHaveLength(3);
    expect(pages.decode(second).columns).toEqual((await previewOf(document, { options })).columns);
    expect(await document.askOwn('previewExport', { name: 'a', options })).toContain('<section class="columns">');
  });

  it('says in its own column why one target cannot take the options', async () => {
    const source = '---\nchatmd:\n  mentions: { mobiles: ["1"] }\n---\nHi';
    const document = openFile('a.chat.md', source);
    const { columns } = await previewOf(document, { options: { view: 'compare', compared: ['slack'] } });
    expect(columns.map((column) => wordsOf(column.at(-1).html))).toEqual([
      expect.stringContaining('Message 1 of 1'),
      expect.stringContaining('cannot be sent to Slack'),
    ]);
  });

  it('names the limit that a text is past', async () => {
    const document = openFile('a.chat.md', '---\nchatmd:\n  chunking: { maxSize: 2, unit: utf8 }\n---\n磨[MSG]坊');
    expect((await previewOf(document)).words).toContain('No text fits');
    await expect(document.askOwn('previewExport', { name: 'a' })).rejects.toThrow('No text fits');
  });

  it("is in the editor's language", async () => {
    const document = (await startSession({ locale: 'zh-cn' })).open('a.chat.md', '你好');
    const { toolbar, words } = await previewOf(document);
    expect(toolbar).toContain('发送效果');
    expect(words).toContain('第 1 条，共 1 条');
  });
});

it.each([
  ['sent', /<strong>Rye/],
  ['written', /\| Rye \|/],
  ['changes', /<del/],
])('exports the view %s as it is shown', async (view, mark) => {
  const document = openFile('a.chat.md', TABLE);
  expect(await document.askOwn('previewExport', { name: 'a', options: { view } })).toMatch(mark);
});

describe('the sender', () => {
  it('is named, and a direct one has no views of a conversion', async () => {
    const session = await startSession();
    const document = session.open('a.md', 'Hi');
    expect(wordsOf((await previewOf(document)).toolbar)).toMatch(
      /As written.*Chat Markdown converts this for DingTalk/,
    );
    const choice = { uri: document.document.uri, target: 'telegram', sender: 'grafana', parseMode: 'MarkdownV2' };
    await session.connection.sendNotification('chatMarkdown/choose', choice);
    const { toolbar } = await previewOf(document, { options: { view: 'changes' } });
    expect(wordsOf(toolbar)).toMatch(/^As sentCompare.*Grafana posts this to Telegram \(MarkdownV2\)/);
    expect(toolbar).toContain('value="sent" aria-pressed="true"');
    expect(await document.askOwn('overview')).toMatchObject({ kind: 'reply', parseMode: 'MarkdownV2' });
  });
});

describe('a template', () => {
  it('lists a problem once, however often a loop repeats it', async () => {
    const session = await startSession({ files: { 'a.sample.json': '{"all": ["甲", "乙", "丙"]}' } });
    const document = session.open('a.md.j2', '{% for one in all %}\n**名称：**{{ one }}\n\n{% endfor %}', 'jinja');
    expect((await previewOf(document)).words.match(/unclosed-emphasis/g)).toHaveLength(1);
  });

  const files = { 'a.sample.json': { body: PROSE } };
  const TEMPLATE = 'Dear {{ name }},\n\n{{ body }}\n---\nBye\n';

  it('is filled with its sample values, under what is missing and what goes wrong', async () => {
    const preview = await previewOf((await startSession({ files })).open('a.md.j2', TEMPLATE, 'jinja'));
    expect(preview.words).toMatch(/No sample value for: name[^]*glued-rule[^]*The deployment/);
    const { start, end } = blocksOf(preview).at(-1);
    expect(TEMPLATE.slice(start, end)).toBe('Bye');
  });

  it('shows placeholders when the values are switched off', async () => {
    const document = (await startSession({ files })).open('a.md.j2', TEMPLATE, 'jinja');
    const preview = await previewOf(document, { options: { samples: false } });
    expect(blocksOf(preview)[0].html).toContain('<span class="tag">{{ name }}</span>');
    expect(preview.toolbar).toContain('name="samples">');
  });
});

describe('a log', () => {
  const LOG = lines(
    { messages: exchange('First?', 'Fine.') },
    { messages: [...exchange('Second?', 'Also fine.'), ...exchange('Third?', GLUED)] },
    { messages: exchange('Fourth?', 'Done.') },
  );
  const open = async (text) => openFile('a.jsonl', text, 'jsonl');

  it('shows one exchange at a time, by index or by the cursor', async () => {
    const document = await open(LOG);
    expect((await previewOf(document)).words).toMatch(/First\?[^]*Fine\./);
    const third = await previewOf(document, { place: { offset: LOG.indexOf('Next steps') } });
    expect(third.step).toEqual({ index: 2, offset: LOG.indexOf(PROSE) });
    expect(wordsOf(third.toolbar)).toContain('3 of 4Only problems (1)');
    expect((await previewOf(document, { place: { index: 99 } })).step.index).toBe(3);
  });

  it('counts its stops, and takes several steps at once', async () => {
    const document = await open(Array(4).fill(LOG).join('\n'));
    const stop = async (params) => {
      const { toolbar, step } = await previewOf(document, params);
      return [step.index, /\d+ of \d+/.exec(wordsOf(toolbar))[0]];
    };
    const options = { problemsOnly: true };
    expect(await stop({ by: 5 })).toEqual([5, '6 of 16']);
    expect(await stop({ options })).toEqual([2, '1 of 4']);
    expect(await stop({ options, by: 2 })).toEqual([10, '3 of 4']);
    expect(await stop({ options, place: { index: 15 }, by: -1 })).toEqual([10, '3 of 4']);
    expect(await stop({ options, by: -9 })).toEqual([2, '1 of 4']);
  });

  it('shows a reply of a long log before all of it is counted', async () => {
    const replies = Array.from({ length: 10_000 }, (_, index) => ({
      messages: exchange('Why?', `${index}. ${GLUED}`),
    }));
    const { isCounting, parts } = await (await open(lines(...replies))).askOwn('preview');
    expect(isCounting).toBe(true);
    expect(wordsOf(parts.join(''))).toMatch(/Only problems(?! \()[^]*Checked [\d,]+ of 10,000[^]*Next steps/);
  });

  it("has the exported page's summary, also after an edit", async () => {
    const lost = { msgtype: 'text', text: { content: 'Why?', isReplyMsg: true, repliedMsg: { msgId: 'gone' } } };
    const document = await open(`${LOG}\n${lines(lost)}\n{"broken`);
    await previewOf(document);
    const { sections, toolbar } = await previewOf(document.replace('Done.', JSON.stringify(GLUED).slice(1, -1)));
    expect(wordsOf(sections[0].html)).toMatch(
      /^4 replies, 1 inbound message \(1 lost quote\), 1 broken record: 4 with problems.*With problems \(4\)/,
    );
    expect(toolbar).toContain('Only problems (4)');
    expect(await document.askOwn('previewExport', { name: 'a' })).toContain(sections[0].html);
  });

  it('ties blocks to the JSON string, through its escapes', async () => {
    const { start, end } = blocksOf(await previewOf(await open(LOG), { place: { index: 2 } })).at(-1);
    expect(LOG.slice(start, end)).toBe('Next steps');
  });

  it('passes over sound replies when asked to', async () => {
    const document = await open(LOG);
    const options = { problemsOnly: true };
    const preview = await previewOf(document, { options });
    expect(preview.words).toMatch(/Third\?[^]*glued-rule/);
    expect(preview.toolbar.match(/aria-disabled="true"/g)).toHaveLength(2);
    expect((await previewOf(document.replace('\\n---', ''), { options })).words).toContain(
      'No reply in this log has a problem.',
    );
  });

  it("shows a quoted reply beside the model's text, or why the quote is lost", async () => {
    const inbound = (repliedMsg) => ({
      msgtype: 'text',
      senderNick: '<i>',
      text: { content: '@bot Why?', isReplyMsg: true, repliedMsg },
    });
    const document = await open(lines(inbound({ content: { text: 'Closed.' } }), inbound({ msgId: 'gone' })));
    const [, , { html }] = (await previewOf(document)).sections;
    expect(html).toMatch(/&lt;i&gt;.*<blockquote>Closed\.<\/blockquote>Why\?/);
    expect(html).toContain('>[上文回答]\nClosed.\n\n[追问]\nWhy?<');
    expect((await previewOf(document, { options: { problemsOnly: true } })).words).toContain(
      'no earlier record has that id',
    );
  });

  it('is exported whole, under a count by rule', async () => {
    const html = await (await open(`${LOG}\n{"broken`)).askOwn('previewExport', { name: 'a.jsonl' });
    expect(wordsOf(html)).toMatch(
      /4 replies, 1 broken record: 2 with problems.*broken-record error · 1.*glued-rule warning · 1[^]*First[^]*Fourth[^]*Line 4/,
    );
  });

  it('has no preview when it is other JSON', async () => {
    expect(await openFile('a.json', '{"name": "a"}', 'json').askOwn('preview')).toBeNull();
  });

  it.each([
    ['a.json', '{"said": "Hello"}', /^a.json: no replies.*"field".* at said\.$/],
    ['a.csv', 'old,new\na,b', /^a.csv: no column.*"field" one of "old", "new"/],
  ])('says why %s has none', async (name, text, why) => {
    expect(await openFile(name, text, 'plaintext').askOwn('whyNoLog')).toMatch(why);
  });

  it('counts and shows an empty reply, and a record without one', async () => {
    const log = lines(exchange('One?', ''), exchange('Two?', 'Yes.'), { error: 'timeout' });
    const { words } = await previewOf(openFile('a.jsonl', log, 'jsonl'));
    expect(words).toMatch(/^1 reply, 1 empty reply, 1 record without a reply: 1 with problems/);
    expect(words).toMatch(/One\?[^]*The reply is empty, so nothing is sent/);
  });
});

it('previews the string at the cursor in a document that the server does not know', async () => {
  const session = await startSession();
  const text = 'reply = "One\\n[MSG]\\n**Two**"';
  const excerpt = { text, start: text.indexOf('MSG'), language: 'python' };
  const preview = await session.connection.sendRequest('chatMarkdown/preview', { uri: session.uri('bot.py'), excerpt });
  const blocks = blocksOf(new Pages().decode(preview));
  expect(blocks.map(({ html }) => wordsOf(html))).toEqual(['One', 'Two']);
  expect(text.slice(blocks[1].start, blocks[1].end)).toBe('**Two**');
});
