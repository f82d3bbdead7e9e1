import { describe, expect, test } from 'vitest';
import { resolveSettings } from '../../server/src/engine/service';
import { Log } from '../../server/src/inputs/logs/log';
import { compareRuns } from '../../server/src/inputs/runs/comparison';
import { RunsPage } from '../../server/src/inputs/runs/page';
import { pairReplies } from '../../server/src/inputs/runs/pairing';
import { GLUED, jsonLines } from './texts';

describe('pairing', () => {
  /** Each word is a reply: "LABEL:QUESTION", or "LABEL:QUESTION:RECORD". */
  const run = (words) =>
    words.split(' ').map((word, index) => {
      const [label, question, record = index] = word.split(':');
      return { index, record: Number(record), label: label || undefined, question };
    });

  test.each([
    ['by id, in any order', 'a: b:', 'b: a:', [1, 0]],
    ['by id before the question', 'a:x b:y', 'a:y b:x', [0, 1]],
    ['by question, when a service made up the ids', 'a:x b:y', 'c:y d:x', [1, 0]],
    ['repeats in their order', ':x :x', ':x :x :x', [0, 1, undefined]],
    ['the turns of a conversation', 'a:x:0 a:y:0 a:z:0', 'a:w:0 a:z:0', [0, 2]],
    ['no turn with that of another conversation', 'a:x:0 a:yes:0 b:y:1', 'a:x:0 b:y:1 b:yes:1', [0, 2, undefined]],
    ["by question under a prompt's label", 'p:x q:x p:y q:y', 'q:y p:z p:x', [3, undefined, 0]],
    [
      'a follow-up by its conversation',
      ':a:0 :go:0 :ok:0 :b:1 :go:1 :ok:1',
      ':b:0 :go:0 :ok:0 :a:1 :go:1 :ok:1',
      [3, 4, 5, 0, 1, 2],
    ],
    ['a greeting by its conversation', ':hi:0 :a:0 :hi:1 :b:1', ':hi:0 :b:0 :hi:1 :a:1', [2, 3, 0, 1]],
    ['a follow-up by the question before', ':a :go :go :b :go', ':b :go :a :go :go', [3, 4, 0, 1, 2]],
    ['nothing by place alone', ': :', ': :', [undefined, undefined]],
  ])('%s', (_, old, next, partners) => {
    const runs = { old: run(old), new: run(next) };
    const { pairs, unpaired } = pairReplies(runs);
    expect(runs.new.map((reply) => pairs.find((pair) => pair.new === reply)?.old.index)).toEqual(partners);
    expect(unpaired.old.length + unpaired.new.length + 2 * pairs.length).toBe(runs.old.length + runs.new.length);
  });
});

test('ranks the worst first, and takes any loss for worse', () => {
  const warned = { problems: new Map([['glued-rule', 'warning']]) };
  const changes = {
    same: [warned, warned],
    longer: [{}, { messages: 2 }],
    'fixed, but longer still': [warned, { messages: 4 }],
    cut: [{}, { messages: 2, cuts: 1 }],
    warned: [{}, warned],
    failed: [{}, { problems: new Map([['missing-keyword', 'error']]) }],
    silent: [warned, { messages: 0 }],
    shorter: [{ messages: 3 }, {}],
    fixed: [warned, {}],
  };
  const run = (side) =>
    Object.entries(changes).map(([label, pair], record) => ({
      ...{ label, record, messages: 1, cuts: 0, problems: new Map() },
      ...pair[side],
    }));
  const { worse, better } = compareRuns({ old: run(0), new: run(1) });
  expect(worse.map(({ label }) => label)).toEqual([
    'silent',
    'failed',
    'warned',
    'cut',
    'fixed, but longer still',
    'longer',
  ]);
  expect(better.map(({ label }) => label)).toEqual(['fixed', 'shorter']);
});

describe('the page', () => {
  const settings = resolveSettings({ kind: 'reply' });
  const log = (name, ...answers) => {
    const text = jsonLines(...answers.map((answer, at) => ({ id: `<i>${at}`, question: '<script>', answer })));
    return { name, settings, records: new Log(settings).update(text).records() };
  };
  const runs = [log('<old>', GLUED, GLUED, 'Same.', 'Gone.'), log('new', `${GLUED}[MSG]More.`, 'Fixed.', 'Same.')];
  const html = new RunsPage(...runs).html();

  test('shows only the pairs that changed, and names the reply with no partner', () => {
    expect(html).toMatch(/1 worse, 1 better, 1 the same[^]*Line 4[^]*messages: 1 → 2[^]*More\.[^]*Fixed\./);
    expect(html).not.toMatch(/Same\.|Gone\.|<script|<i>|<old>/);
  });

  test('has one place for each link, though both runs have a problem at the same offset', () => {
    const ids = Array.from(html.matchAll(/ id="(.*?)"/g), ([, id]) => id);
    const linked = new Set(Array.from(html.matchAll(/href="#(.*?)"/g), ([, id]) => id));
    expect(ids.toSorted()).toEqual([...linked].sort());
  });

  test('is the same when it is interrupted at every step', () => {
    const pause = new Error('pause');
    const page = new RunsPage(...runs, () => {
      throw pause;
    });
    let made;
    let pauses = 0;
    while (made === undefined && pauses < 1000) {
      try {
        made = page.html();
      } catch (error) {
        if (error !== pause) throw error;
        pauses++;
      }
    }
    expect(pauses).toBeGreaterThan(7);
    expect(made === html).toBe(true);
  });
});
