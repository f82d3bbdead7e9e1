import { describe, expect, test } from 'vitest';
import { folder } from '../inputs/folder';
import { assistant, GLUED, jsonLines } from '../inputs/texts';
import { chatmd } from './run';

const FILES = {
  'old.jsonl': jsonLines(assistant('One.'), { id: 'refund', ...assistant(GLUED) }),
  'new.csv': `answer\nOne.[MSG]Two.\nOne.[MSG]Two.[MSG]Three.\nOne.\n${'Many words here. '.repeat(10)}\n`,
  'a.md': 'One.',
};
const stats = (...args) => chatmd(folder(FILES), ['stats', '--max-size', '120', ...args]);

test('sums up a run, and says where its problems are', () => {
  const { status, stdout } = stats('old.jsonl');
  expect(status).toBe(0);
  expect(stdout).toMatch(/With a problem +1 +\(50.0%\)\n/);
  expect(stdout).toMatch(/Largest +\d+ \/ 120 characters\n/);
  expect(stdout).toContain('old.jsonl:2  refund  glued-rule');
});

test('sets two runs side by side, by shares since their lengths differ', () => {
  const { stdout } = stats('old.jsonl', 'new.csv');
  expect(stdout).toMatch(/^ +old.jsonl +new.csv +Change\n/);
  expect(stdout).toMatch(/With a marker +0 +\(0.0%\) +2 +\(50.0%\) +\+50.0 pt\n/);
  expect(stdout).toMatch(/Per reply +1.00 +2.00 +\+1.00\n/);
  expect(stdout).toMatch(/glued-rule +1 +\(50.0%\) +0 +\(0.0%\) +-50.0 pt\n/);
  expect(stats('old.jsonl', 'new.csv', '--locale', 'zh-CN').stdout).toMatch(/使用了标记.*\+50.0 个百分点/);
});

test('gives the same as JSON', () => {
  expect(JSON.parse(stats('old.jsonl', 'new.csv', '--format', 'json').stdout)).toMatchObject({
    runs: [
      { path: 'old.jsonl', replies: 2, troubles: [{ label: 'refund' }] },
      { path: 'new.csv', replies: 4, cuts: 1, figures: { markerShare: 0.5, meanMessages: 2 } },
    ],
    difference: { markerShare: 0.5, cutShare: 0.25, meanMessages: 1, ruleShares: { 'glued-rule': -0.5 } },
  });
});

test('counts a broken record, and goes on', () => {
  const { status, stdout } = chatmd(folder(), ['stats'], { input: jsonLines(assistant('One.'), '{') });
  expect({ status, stdout }).toEqual({ status: 2, stdout: expect.stringMatching(/Unreadable records +1\n/) });
});

test.each(['a.md', 'gone.jsonl'])('compares nothing with %s', (other) => {
  expect(stats('old.jsonl', other)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(other) });
});

test('says which records its verdict leaves out', () => {
  const input = jsonLines(assistant('One.'), assistant(''), { error: 'timeout' });
  const { status, stdout, stderr } = chatmd(folder(), ['stats'], { input });
  expect(status).toBe(0);
  expect(stdout).toMatch(/Empty replies +1\n +Records without a reply +1\n/);
  expect(stderr).toMatch(/1 reply is empty \(line 2\)[^]*in 1 record \(line 3\)/);
});

test("names a table's row beside its line, as check does", () => {
  const at = folder({ 'a.csv': `answer,id\n"One.\nTwo.",a\n"${GLUED}",b\n` });
  expect(chatmd(at, ['stats', 'a.csv']).stdout).toContain('a.csv:4  row 3  b  glued-rule');
  expect(chatmd(at, ['check', 'a.csv']).stdout).toContain('a.csv:4:2 (row 3) warning glued-rule');
});

test.each(['- role: assistant\n  content: ', 'system: '])('finds in YAML what check finds (%#)', (start) => {
  const at = folder({ 'a.yml': start + JSON.stringify(`${GLUED}\n\n| a |\n|---|\n| b |\n\nOne\ntwo [msg]`) });
  const json = (command) => JSON.parse(chatmd(at, [command, 'a.yml', '--format', 'json']).stdout);
  const rulesOf = (list) => new Set(list.map(({ rule, severity }) => `${rule} ${severity}`));
  expect(rulesOf(json('stats').runs[0].rules)).toEqual(rulesOf(json('check').files[0].findings));
});

test.each(['zh-cn', 'ZH_CN'])('takes the locale %s', (locale) => {
  expect(stats('old.jsonl', '--locale', locale).stdout).toContain('使用了标记');
});

describe('two runs', () => {
  const run = (answers) => jsonLines(...Object.entries(answers).map(([question, answer]) => ({ question, answer })));
  const RUNS = {
    'old.jsonl': run({ 'Bus?': 'At ten.', 'Train?': GLUED, 'Tram?': 'No.' }),
    'new.jsonl': run({ 'Train?': 'At six.', 'Bus?': `${GLUED}[MSG]Bye.` }),
    'other.jsonl': run({ 'Ferry?': 'No.' }),
  };
  const compare = (...args) => chatmd(folder(RUNS), ['stats', ...args]);

  test('name what got worse and better, and what has no partner', () => {
    const { status, stdout } = compare('old.jsonl', 'new.jsonl', '--format', 'json');
    const reasons = [
      { kind: 'problem', isWorse: true, rule: 'glued-rule' },
      { kind: 'messages', isWorse: true, old: 1, new: 2 },
    ];
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      paired: 2,
      unpaired: { old: 1, new: 0 },
      worse: [{ label: 'Bus?', reasons, old: { line: 1 }, new: { line: 2 } }],
      better: [{ label: 'Train?' }],
    });
  });

  test.each([
    ['new.jsonl', 1, /Worse\n {2}new.jsonl:2 {2}Bus\? {2}new problem: glued-rule; messages: 1 → 2\n[^]*1 in old.jsonl/],
    ['old.jsonl', 0, /3 replies compared: 0 worse/],
    ['other.jsonl', 2, /share no id and no question/],
    ['--locale=en', 2, /needs two logs/],
  ])('--fail-on-worse with %s exits with %i', (other, code, said) => {
    const { status, stdout, stderr } = compare('old.jsonl', other, '--fail-on-worse');
    expect([status, stdout + stderr]).toEqual([code, expect.stringMatching(said)]);
  });

  test('make one page, which cannot overwrite either', () => {
    const preview = (...args) => chatmd(folder(RUNS), ['preview', 'old.jsonl', 'new.jsonl', ...args]);
    expect(preview().stdout).toMatch(/1 worse, 1 better[^]*At ten\.[^]*Bye\.[^]*At six\./);
    expect(preview('-o', 'new.jsonl')).toMatchObject({ status: 2, stderr: expect.stringContaining('overwrite') });
  });
});

test('counts a heard message and its edits once, as it was last seen, and a refused edit apart', () => {
  const heard = (action, id, text, more = {}) => ({
    method: 'POST',
    path: '/bot***/method',
    status: 200,
    verdict: 'accepted',
    target: 'telegram',
    id: `telegram ${id}`,
    action,
    body: { chat_id: 1, parse_mode: 'HTML', text },
    ...more,
  });
  const log = jsonLines(
    heard('edit', 'draft 1', '**A**', { path: '/bot***/sendMessageDraft' }),
    heard('post', 1, '**A**'),
    heard('post', 2, 'B'),
    heard('edit', 1, '**A** and'),
    heard('edit', 1, 'A and more'),
    heard('edit', 2, '**B**'),
    heard('edit', 1, 'A<br>', { verdict: 'refused', status: 400, cause: 'No such tag.' }),
    // A later run of the listener numbers its messages afresh.
    heard('post', 1, 'C'),
  );
  const [run] = JSON.parse(chatmd(folder({ 'a.jsonl': log }), ['stats', 'a.jsonl', '-f', 'json']).stdout).runs;
  expect(run).toMatchObject({ replies: 4, sizes: { largest: { size: 10 } } });
  expect(run.troubles.map(({ line, rules }) => `${line} ${rules}`)).toEqual(['6 foreign-syntax', '7 refused-message']);
});

test('holds each text of a logged request to its own limit', () => {
  const card = { elements: [{ tag: 'markdown', content: 'a'.repeat(25_000) }] };
  const largest = (body) =>
    JSON.parse(chatmd(folder(), ['stats', '-f', 'json'], { input: jsonLines(body) }).stdout).runs[0].sizes.largest;
  const ofApp = { receive_id: 'a', msg_type: 'interactive', content: JSON.stringify(card) };
  expect(largest({ embeds: [{ description: 'a'.repeat(3000) }] })).toMatchObject({ size: 3000, limit: 4096 });
  expect(largest(ofApp)).toMatchObject({ size: JSON.stringify(ofApp).length, limit: 30 * 1024 });
});

test("pairs and names promptfoo's replies by their variables, since a prompt's label is on many", () => {
  const run = (prompt, outputs) => {
    const results = Object.entries(outputs).map(([q, output]) => ({
      prompt: { raw: `${prompt} ${q}`, label: 'prompt.txt' },
      vars: { q },
      response: { output },
    }));
    return JSON.stringify({ results: { results } });
  };
  const at = folder({
    'a.json': run('Answer', { x: 'Yes.', y: GLUED }),
    'b.json': run('Say', { y: 'Yes.', x: GLUED }),
  });
  expect(JSON.parse(chatmd(at, ['stats', 'a.json', 'b.json', '-f', 'json']).stdout)).toMatchObject({
    worse: [{ label: 'prompt.txt · x' }],
    better: [{ label: 'prompt.txt · y' }],
  });
});
