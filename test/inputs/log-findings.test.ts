import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/engine/text/edits';
import { resolveSettings } from '../../server/src/engine/options/settings';
import { replyInLog } from '../../server/src/inputs/logs/findings';
import { Log } from '../../server/src/inputs/logs/log';
import { assistant, GLUED, jsonLines, MENDED, PROSE } from './texts';

const open = (text, options = {}, pace?) =>
  new Log(resolveSettings({ kind: 'reply', tags: 'off', ...options }), pace).update(text);
const found = (text, rule, options?) =>
  open(text, options)
    .findings()
    .findings.filter((finding) => finding.rule.startsWith(rule));
const marked = (text, rule) => found(text, rule).map(({ start, end }) => text.slice(start, end));
const asciiOnly = (json) =>
  json.replace(/[^ -~\n]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

test.each([
  ['a message', (text) => assistant(`你好 "😀"\n\n${text}`)],
  ['JSON inside JSON', (text) => ({ msgKey: 'sampleMarkdown', msgParam: JSON.stringify({ title: '"A"', text }) })],
])('a fix in %s is written with its escapes, and never unasked', (_, record) => {
  const log = (text) => asciiOnly(jsonLines(assistant('Hi'), record(text)));
  const [{ start, fixes }] = found(log(GLUED), 'glued-rule');
  expect(start).toBe(log(GLUED).indexOf(PROSE));
  expect(applyEdits(log(GLUED), fixes[0].edits)).toBe(log(MENDED));
  expect(fixes.filter(({ safe }) => safe)).toEqual([]);
});

test('a finding and its fix stand in the block that holds them', () => {
  const log = (last) =>
    jsonLines(assistant([PROSE.slice(0, 9), PROSE.slice(9), last].map((text) => ({ type: 'text', text }))));
  const [{ start, end, fixes }] = found(log('\n---\n'), 'glued-rule');
  expect(log('\n---\n').slice(start, end)).toMatch(new RegExp(`^${PROSE.slice(0, 9)}".*---$`));
  expect(applyEdits(log('\n---\n'), fixes[0].edits)).toBe(log('\n\n---\n'));
});

test('a fix that would reach across two blocks is not offered', () => {
  const fixesIn = (...texts) =>
    found(jsonLines(assistant(texts.map((text) => ({ type: 'text', text })))), 'marker')[0].fixes;
  expect(fixesIn('One [msg]', ' two')).not.toEqual([]);
  expect(fixesIn('One [m', 'sg] two')).toEqual([]);
});

test('an ignore comment that a model wrote hides nothing', () => {
  expect(found(jsonLines(assistant(`<!-- chatmd-disable -->\n\n${GLUED}`)), 'glued-rule')).toHaveLength(1);
});

test('a repeated key is read as JSON.parse reads it', () => {
  const log = `{"role":"assistant","content":"first","content":${JSON.stringify(GLUED)}}`;
  expect(marked(log, 'glued-rule')).toEqual([`${PROSE}\\n---`]);
});

test('any range of a reply maps to the escapes that spell it', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: 'binary' }),
      fc.string({ unit: 'binary', minLength: 1 }),
      fc.boolean(),
      (before, part, escaped) => {
        const log = (escaped ? asciiOnly : String)(jsonLines(assistant(`x${before}${part}`)));
        const [record] = open(log).records();
        const { start, end } = replyInLog(record, record.entries[0]).toSource({
          start: 1 + before.length,
          end: 1 + before.length + part.length,
        });
        expect(JSON.parse(`"${log.slice(start, end)}"`)).toBe(part);
      },
    ),
    { seed: 6 },
  );
});

test('a broken line is named, and the rest is checked', () => {
  const log = jsonLines(assistant('Hi'), '{"role" "user"}', assistant(GLUED));
  expect(found(log, 'broken-record')).toMatchObject([
    { severity: 'error', message: expect.stringMatching(/^Record 2 .*colon expected/) },
  ]);
  expect(found(log, 'glued-rule')).toHaveLength(1);
  expect(found(log, 'broken-record', { rules: { 'broken-record': 'off' } })).toEqual([]);
});

test('an edit costs the record that it touched, and gives what a fresh look does', () => {
  const records = Array.from({ length: 200 }, (_, index) => assistant(`${index}. ${GLUED}`.replace('. ', ' ')));
  let steps = 0;
  const log = open(jsonLines(...records, '{'), {}, () => steps++);
  log.findings();
  const fresh = steps;
  const edited = jsonLines(assistant(GLUED), ...records, '{');
  expect(log.update(edited).findings()).toEqual(open(edited).findings());
  expect(steps - fresh).toBeLessThan(fresh / 50);
  expect(log.findings(100).capped).toEqual(new Set(['glued-rule']));
});

test('a log is checked to its end, even if every step is interrupted', () => {
  const text = jsonLines(assistant(`${GLUED}\n\n| a | b |\n|---|---|\n| c | d |`), assistant(`Hi.[MSG]${GLUED}`));
  const interruption = new Error('interrupted');
  const log = open(text, {}, () => {
    throw interruption;
  });
  let result;
  for (let slice = 0; !result && slice < 1000; slice++) {
    try {
      result = log.findings();
    } catch (error) {
      if (error !== interruption) throw error;
    }
  }
  expect(result).toEqual(open(text).findings());
});

describe('a webhook body', () => {
  const body = (text, more = {}) => jsonLines({ msgtype: 'markdown', markdown: { title: 'A', text }, ...more });

  test('is measured whole, in bytes', () => {
    const room = 20_000 - body('').trim().length;
    expect(found(body('a'.repeat(room)), 'webhook')).toEqual([]);
    expect(found(body('a'.repeat(room + 1)), 'webhook')[0].message).toContain('20,001 bytes');
    expect(found(body('字'.repeat(4000)), 'webhook')).toEqual([]);
    expect(found(asciiOnly(body('字'.repeat(4000))), 'webhook-size')[0].message).toContain('without \\u escapes');
  });

  test('of the OpenAPI is measured by its msgParam', () => {
    const log = jsonLines({
      msgKey: 'sampleMarkdown',
      msgParam: JSON.stringify({ title: 'A', text: '字'.repeat(5000) }),
    });
    expect(marked(log, 'webhook-size')).toEqual(['"msgParam"']);
  });

  test('needs a text', () => {
    expect(marked(body(' \n') + body(null) + body(undefined), 'webhook')).toEqual(['"text"', '"text"', '"markdown"']);
    const openApi = jsonLines({ msgKey: 'sampleMarkdown', msgParam: '{"title":"A","text":""}' });
    expect(found(openApi, 'webhook')).toMatchObject([{ rule: 'webhook-empty', severity: 'error' }]);
  });

  test("of WeCom is not held to DingTalk's rules", () => {
    expect(found(jsonLines({ msgtype: 'markdown', markdown: { content: GLUED } }), '').map(({ rule }) => rule)).toEqual(
      found(jsonLines(assistant(GLUED)), '').map(({ rule }) => rule),
    );
  });

  const card = (...texts) => ({
    schema: '2.0',
    body: { elements: texts.map((content) => ({ tag: 'markdown', content })) },
  });
  const BODIES = {
    Feishu: (text) => ({ msg_type: 'interactive', card: card(text) }),
    WeCom: (content) => ({ msgtype: 'markdown', markdown: { content } }),
    'WeCom v2': (content) => ({ msgtype: 'markdown_v2', markdown_v2: { content } }),
    Discord: (content) => ({ content, allowed_mentions: { parse: [] } }),
  };

  test('is checked for the platform that it went to, also where another has the same text', () => {
    const text = '| a | b |\n|---|---|\n| c | d |';
    const log = jsonLines(...Object.values(BODIES).map((bodyOf) => bodyOf(text)), assistant(text));
    const platforms = (rule) => found(log, rule).map(({ message }) => /WeCom|Discord|DingTalk|Feishu/.exec(message)[0]);
    expect([platforms('foreign-syntax'), platforms('unsupported-syntax')]).toEqual([
      ['WeCom', 'Discord'],
      ['DingTalk'],
    ]);
  });

  test.each([
    ['Feishu', '字', Math.floor((20_000 - JSON.stringify(BODIES.Feishu('')).length) / 3), '"card"'],
    ['WeCom', '字', 1365, '"content"'],
    ['WeCom v2', 'a', 4096, '"content"'],
    ['Discord', '😀', 2000, '"content"'],
  ])('of %s is measured as that platform does', (label, character, most, place) => {
    const log = (count) => jsonLines(BODIES[label](character.repeat(count)));
    expect(found(log(most), 'webhook')).toEqual([]);
    expect(marked(log(most + 1), 'webhook')).toEqual([place]);
    expect(found(log(most + 1), 'webhook')[0].message).toContain(`${label} refuses`);
  });

  test('of Feishu has a reply for each Markdown element, and one size', () => {
    const long = card('**a', `${'b'.repeat(20_000)} c`, '**d');
    expect(marked(jsonLines({ msg_type: 'interactive', card: long }), 'webhook')).toHaveLength(1);
    const ofApp = { receive_id: 'oc_1', msg_type: 'interactive', content: JSON.stringify(card('Hi', '#Title')) };
    expect(marked(jsonLines(ofApp), 'heading-space')).toHaveLength(1);
  });

  test('may notify people, whatever the options add to other replies', () => {
    const log = jsonLines(BODIES.Feishu('Hi <at id=ou_1></at>'));
    expect(open(log, { mentions: { mobiles: ['1'] }, footer: 'ops' }).findings().findings).toEqual([]);
  });

  test("is none in a message that Discord's user wrote", () => {
    expect(open(jsonLines({ content: GLUED, embeds: [], author: { id: '1' } })).records()).toEqual([]);
  });

  test('needs a title', () => {
    expect(marked(jsonLines({ msgtype: 'markdown', markdown: { title: ' ', text: 'Hi' } }), 'webhook-title')).toEqual([
      '"markdown"',
    ]);
  });

  test('needs each mention in both places', () => {
    const at = { atMobiles: ['13800000001'], atUserIds: ['u1', 'u2'] };
    const log = body('@13800000001 @13800000002。@u1 @u23 a@13800000003.com', { at });
    expect(marked(log, 'webhook-mention')).toEqual(['@13800000002', '"u2"']);
  });
});
