// The built send and serve commands, and the example that uses the built package.
import { execFile } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { deliver } from '../../server/src/engine';
import { CHATMD, chatmd } from '../cli/run';
import { folder } from '../inputs/folder';
import { listener, started } from './listener';

const node = (args, options) => promisify(execFile)(process.execPath, args, options);
const WECOM = '/cgi-bin/webhook/send?key=k';
const FEISHU = '/open-apis/bot/v2/hook/k';

describe('send', () => {
  it('renders a file, for the configured target where the address takes it', async () => {
    const { address, heard, texts } = await listener();
    const at = folder({ 'a.md.j2': '\uFEFF**{{ name }}**\r\n', '.chatmd.json': '{"target":"wecom-v2"}' });
    for (const path of [WECOM, '/services/T/B/k'])
      await node([CHATMD, 'send', 'a.md.j2', '--data', '{"name":"Li"}', '--to', address + path], { cwd: at() });
    expect(heard.map(({ target }) => target)).toEqual(['wecom-v2', 'slack']);
    expect(texts()).toEqual(['**Li**', '*Li*']);
  });

  it("leaves room for Feishu's signature, in a file and in a stream", async () => {
    const { address, texts } = await listener();
    const [text, flags] = ['a'.repeat(30_000), ['--to', address + FEISHU, '--secret', 's', '--title', 'T']];
    const cwd = folder({ 'a.md': text })();
    await node([CHATMD, 'send', 'a.md', ...flags], { cwd });
    const running = node([CHATMD, 'send', ...flags], { cwd });
    running.child.stdin.end(text);
    await running;
    expect(texts().join('')).toHaveLength(60_000);
  });

  it("posts a body's template as the request that it makes, and only to its own platform", async () => {
    const { address, heard } = await listener();
    const body = (content) => ({ msg_type: 'interactive', card: { elements: [{ tag: 'markdown', content }] } });
    const cwd = folder({ 'a.json.j2': JSON.stringify(body('{{ name }}')) })();
    const send = (path) =>
      node([CHATMD, 'send', 'a.json.j2', '--data', '{"name":"Li"}', '--to', address + path], { cwd });
    await send(FEISHU);
    await expect(send('/services/T/B/k')).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining('Feishu') });
    expect(heard.map(({ body }) => body)).toEqual([body('Li')]);
  });

  it('posts a plain-text body to whichever of DingTalk and WeCom the address names', async () => {
    const { address, heard } = await listener();
    const body = (content) => ({ msgtype: 'text', text: { content } });
    const cwd = folder({ 'a.json.j2': JSON.stringify(body('{{ name }}')) })();
    for (const path of [WECOM, '/robot/send?access_token=k'])
      await node([CHATMD, 'send', 'a.json.j2', '--data', '{"name":"Li"}', '--to', address + path], { cwd });
    expect(heard).toMatchObject(['wecom', 'dingtalk'].map((target) => ({ target, body: body('Li') })));
  });

  it('streams standard input', async () => {
    const requests = new EventEmitter();
    const { address } = await listener({ onRequest: (heard) => requests.emit('text', heard.texts[0].text) });
    const { child, closed } = started(['send'], { cwd: folder({})(), env: { CHATMD_WEBHOOK: address + WECOM } });
    child.stdin.write('One[MSG]Tw');
    expect(await once(requests, 'text')).toEqual(['One']);
    child.stdin.end('o');
    expect(await once(requests, 'text')).toEqual(['Two']);
    expect(await closed).toEqual([0, null]);
  });

  it.each([
    ['a.md', ['--sender', 'direct'], 1, 'Message 1 was refused'],
    ['broken.md.j2', ['--data', '{}'], 2, 'nothing was sent'],
    ['unfilled.md.j2', [], 2, 'nothing was sent'],
    ['a.jsonl', [], 2, 'a log cannot be sent'],
    ['a.md', ['--target', 'slack'], 2, 'not slack'],
  ])('fails on %s with %j', async (name, flags, code, words) => {
    const { address, texts } = await listener();
    const at = folder({
      'a.md': 'a'.repeat(5000),
      'broken.md.j2': '{% if %}',
      'unfilled.md.j2': 'Hi {{ name }}',
      'a.jsonl': '"a"',
    });
    const running = node([CHATMD, 'send', name, '--to', address + WECOM, ...flags], { cwd: at() });
    await expect(running).rejects.toMatchObject({ code, stderr: expect.stringContaining(words) });
    expect(texts()).toEqual([]);
  });

  it.each([
    ['--url=ADDRESS', "'--url=***'"],
    ['--secrt=SECRET', "'--secrt=***'"],
    ['-sSECRET', "'-s***'"],
    ['-t ADDRESS', 'Allowed choices'],
    ['ADDRESS', 'after --to'],
    ['--data ADDRESS', 'after --to'],
    ['-c ADDRESS', 'after --to'],
  ])('shows no secret for the mistake %s', (words, hint) => {
    const address = 'http://127.0.0.1:1/robot/send?access_token=SECRET';
    const args = ['send', ...words.replace('ADDRESS', address).split(' ')];
    const { status, stderr } = chatmd(folder({}), args, { env: { CHATMD_WEBHOOK: address } });
    expect([status, stderr.includes('SECRET'), stderr]).toEqual([2, false, expect.stringContaining(hint)]);
  });

  describe('a template', () => {
    const FILES = {
      'owed.md.j2': 'Hi {{ name }}, you owe {{ sum }}{% if isLate %} by now{% endif %}',
      'owed.sample.json': '{"name":"Sam","sum":999}',
      'front.chat.md': '---\nsample: { name: Sam, sum: 999 }\n---\nHi {{ name }}, you owe {{ sum }}',
      'bare.chat.md': 'Hi {{ name }}',
      'filter.md.j2': 'Hi {{ name | shout }}',
      'label.tmpl': '{{ .CommonLabels.job }} is down',
      'about.chat.md': 'Write `{{ name }}`',
    };
    async function sent(...args) {
      const { address, texts } = await listener();
      const running = node([CHATMD, 'send', ...args, '--to', address + WECOM], { cwd: folder(FILES)() });
      const { code = 0, stderr } = await running.catch((error) => error);
      return { code, stderr, texts: texts() };
    }

    it.each([
      ['owed.md.j2', ['--data', '{"name":"Li"}'], 'sum'],
      ['front.chat.md', ['--data', '{"name":"Li"}'], 'sum'],
      ['bare.chat.md', [], 'name'],
      ['filter.md.j2', ['--data', '{"name":"Li"}'], 'shout'],
      ['label.tmpl', ['--data', '{"commonLabels":{"a":"b"}}'], 'job'],
    ])('is not sent with a value missing: %s %j', async (name, flags, missing) => {
      const stderr = expect.stringMatching(new RegExp(`nothing was sent.*${missing}`));
      expect(await sent(name, ...flags)).toEqual({ code: 2, stderr, texts: [] });
    });

    it('says when it is sent with its sample values, and takes none beside --data', async () => {
      const [sample, real] = [await sent('owed.md.j2'), await sent('owed.md.j2', '--data', '{"name":"Li","sum":1}')];
      expect([sample.texts, real.texts]).toEqual([['Hi Sam, you owe 999'], ['Hi Li, you owe 1']]);
      expect([sample, real].map(({ stderr }) => stderr.includes('its sample values'))).toEqual([true, false]);
    });

    it('is none where its tags are in code', async () => {
      expect((await sent('about.chat.md')).texts).toEqual(['Write `{{ name }}`']);
    });
  });

  it('is what the example bot does', async () => {
    const { address, texts } = await listener();
    const running = node(['examples/bot.mjs'], { env: { CHATMD_WEBHOOK: address + WECOM } });
    running.child.stdin.end('一[MSG]二');
    await running;
    expect(texts()).toEqual(['一', '二']);
  });
});

describe('serve', () => {
  function answers(lines, flags = []) {
    const input = Buffer.concat(
      lines.map((line) => Buffer.from(line.constructor === Object ? `${JSON.stringify(line)}\n` : line)),
    );
    const { status, stdout } = chatmd(folder({ '.chatmd.json': '{"target":"slack"}' }), ['serve', ...flags], { input });
    expect(status).toBe(0);
    return stdout.trimEnd().split('\n').map(JSON.parse);
  }
  const textsOf = ({ messages }) => messages.map(({ text }) => text);

  it('gives what the library does, with options over flags over the configuration', () => {
    const text = '**a** `b`\u2028c';
    const [whole, own, checked, fixed] = answers(
      [
        `\uFEFF${JSON.stringify({ id: 1, text })}\r\n\r\n`,
        { text, options: { target: 'wecom', footer: 'own' } },
        { method: 'check', text: 'a\n---\nb, c.\n---' },
        JSON.stringify({ method: 'fix', text: 'It left at ten, as planned.\n---' }),
      ],
      ['--footer', 'ops'],
    );
    expect(whole).toEqual({ id: 1, ...deliver(text, { target: 'slack', footer: 'ops' }) });
    expect(own.messages).toEqual(deliver(text, { target: 'wecom', footer: 'own' }).messages);
    expect(checked.findings).not.toEqual([]);
    expect(fixed.text).toBe('It left at ten, as planned.\n\n---');
  });

  it('keeps interleaved streams apart, through bad lines', () => {
    const [a, b, ...rest] = answers([
      { id: 'a', method: 'push', text: 'One[MSG]**Tw', draft: true },
      { id: 'b', method: 'push', text: '**Uno', options: { target: 'telegram' } },
      '{"id":"a","method":\n',
      Buffer.from('{"id":"a","method":"push","text":"\xb6\xfe"}\n', 'latin1'),
      { id: 'a', method: 'end', text: 2 },
      { id: 'a', method: 'stop' },
      { id: 'a', method: 'push', txt: 'a' },
      { method: 'push', text: 'a' },
      { id: 'c', text: 'a', options: { target: 'irc' } },
      { id: 'b', method: 'draft' },
      { id: 'a', method: 'end', text: 'o**' },
    ]);
    expect([textsOf(a), a.draft.text, textsOf(b)]).toEqual([['One'], '*Tw*', []]);
    expect([textsOf(rest.pop()), rest.pop().draft.text]).toEqual([['*Two*'], '<b>Uno</b>']);
    const words = ['JSON', 'UTF-8', '"text"', '"method"', '"txt"', '"id"', 'target'];
    expect(rest.map(({ error }) => error)).toEqual(words.map((word) => expect.stringContaining(word)));
  });

  it('refuses an id that a number would round, and takes it as a string', () => {
    const line = (id) => `{"id":${id},"method":"end","text":"a"}\n`;
    expect(answers(['1234567890123456789', '"1234567890123456789"', 2 ** 53 - 1].map(line))).toMatchObject([
      { id: null, error: expect.stringContaining('as a string') },
      { id: '1234567890123456789', messages: [{}] },
      { id: 2 ** 53 - 1, messages: [{}] },
    ]);
  });

  it("answers the manual's lines", () => {
    const [, lines] = /```jsonl\n([^`]+)/.exec(readFileSync('docs/bots.md', 'utf8'));
    expect(answers([lines]).map(textsOf)).toEqual([['*Shipped*'], ['One'], ['Two']]);
  });
});
