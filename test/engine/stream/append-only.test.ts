import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createStream } from '../../../server/src/engine';
import { check } from '../../support/arbitraries';
import { reply, textsOf } from '../../support/replies';
import { sentences } from '../../support/streams';

/** Each message with the drafts that came before it. */
function watched(text, step, options) {
  const stream = createStream(options);
  const messages = [];
  const drafts = [];
  const take = (final) => {
    for (const message of final) messages.push({ text: message.text, drafts: drafts.splice(0) });
  };
  for (let at = 0; at < text.length; at += step) {
    take(stream.push(text.slice(at, at + step)));
    const draft = stream.draft()?.text;
    if (draft !== undefined || drafts.length > 0) drafts.push(draft ?? '');
  }
  take(stream.end());
  return messages;
}

const retractions = (messages) =>
  messages.flatMap(({ text, drafts }) =>
    drafts.filter((draft, index) => !(drafts[index + 1] ?? text).startsWith(draft)),
  );

const draftOf = (text, options?) => {
  const stream = createStream({ target: 'slack-markdown', appendOnly: true, ...options });
  stream.push(text);
  return stream.draft()?.text;
};

// With words enough that drafts go into its lines.
const prose = reply.map((text) => text.replace(/\bw /g, 'We take the sacks up there '));

describe.each(['slack-markdown', 'feishu', 'telegram'])('with `appendOnly` on %s', (target) => {
  it('each draft extends the last, and so does the message, which is that of `deliver`', () => {
    const sizes = fc.constantFrom(undefined, 300);
    const property = fc.property(prose, fc.integer({ min: 7, max: 40 }), sizes, (text, step, maxSize) => {
      const options = { target, appendOnly: true, footer: 'Mill', chunking: { maxSize } };
      const messages = watched(text, step, options);
      expect(retractions(messages), JSON.stringify(messages.map((each) => each.text))).toEqual([]);
      expect(messages.map((each) => each.text)).toEqual(textsOf(text, options));
    });
    check(property, 25);
  });
});

it('sees drafts retract without the option', () => {
  expect(retractions(watched('It is **very bold** today.', 1, { target: 'feishu' }))).not.toEqual([]);
});

it.each([
  ['We take the sacks up the hi', 'We take the sacks up the'],
  ['我们今天把麦子送到磨坊', '我们今天把麦子送到磨'],
  ['We take the sacks up **the hill and', 'We take the sacks'],
  ['We take the sacks **up** the hill and', 'We take the sacks **up** the hill'],
  ['We take the sacks up [the hill](https://a.ex', 'We take the sacks'],
  ['We take the sacks at 2*3 a day and', 'We take the sacks at'],
  ['Done.\n\nThe Old Mill', 'Done.'],
  ['We take the sacks up [ the hill ]( `<f', 'We take the sacks'],
  ['Done.\n\nsacks = load(cart)\n\n', 'Done.'],
  ['{"问题":"今天把麦子送到磨坊', undefined],
  ['Done.\n\nSee [the mill][1].\n\nMore.\n\n', 'Done.'],
  ['Run:\n\n```sh\nls\npwd\nca', 'Run:\n\n```sh\nls\npwd'],
  ['| a | b |\n| - | - |\n| c | d |\n| e | f |\n| g', '| a | b |\n| - | - |\n| c | d |'],
  ['```markdown\n# Plan\n\nWe take the sacks up the hill.\n\n', undefined],
])('the draft of %j is %j', (text, draft) => expect(draftOf(text)).toBe(draft));

it('holds a table that becomes a list until it ends', () => {
  const table = 'Done.\n\n| a | b |\n| - | - |\n| We take the sacks up there | d |\n';
  expect(draftOf(table, { target: 'dingtalk' })).toBe('Done.');
  expect(draftOf(`${table}\nSo`, { target: 'dingtalk' })).toContain('sacks');
});

it('shows most of each message of a long reply before it is final', () => {
  const text = sentences(60).join('\n\n');
  const messages = watched(text, 10, { target: 'slack-markdown', appendOnly: true, chunking: { maxSize: 500 } });
  for (const { text: sent, drafts } of messages) expect(drafts.at(-1).length).toBeGreaterThan(0.7 * sent.length);
});
