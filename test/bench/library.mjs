// What a bot pays: against the converters that it might use instead, and for streaming.
import { createStream, deliver } from '../../dist/library.mjs';
import { LANGUAGES } from './corpus.mjs';
import { printRatios, ratio, timed } from './measure.mjs';
import * as peers from './peers.mjs';

const ROUNDS = 9;
const TOKEN_LENGTH = 4;

function stream(text, options) {
  const reply = createStream(options);
  for (let at = 0; at < text.length; at += TOKEN_LENGTH) reply.push(text.slice(at, at + TOKEN_LENGTH));
  reply.end();
}

/** The machine's speed drifts, so the jobs take turns. Each round has replies that no job has seen, and the first warms up. */
async function race(jobs, replies) {
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, 0]));
  for (let round = 0; round < ROUNDS; round++) {
    const texts = replies.filter((_, index) => index % ROUNDS === round);
    for (const [name, job] of Object.entries(jobs)) {
      const time = await timed(() => texts.forEach((text) => job(text)));
      if (round > 0) times[name] += time;
    }
  }
  return times;
}

export async function benchLibrary(texts) {
  const { telegram, slack } = await peers.converters();
  const card = { target: 'dingtalk-card' };
  const jobs = {
    telegramify: telegram,
    slackify: slack,
    dingtalk: deliver,
    telegram: (text) => deliver(text, { target: 'telegram' }),
    slack: (text) => deliver(text, { target: 'slack' }),
    streamed: stream,
    card: (text) => deliver(text, card),
    streamedCard: (text) => stream(text, card),
  };
  const ratios = [];
  for (const language of LANGUAGES) {
    const times = await race(jobs, texts.replies(language));
    const converter = Math.min(times.telegramify, times.slackify);
    ratios.push({
      'The faster converter / `deliver` to DingTalk': ratio(converter, times.dingtalk),
      'The faster converter / `deliver` to Telegram': ratio(converter, times.telegram),
      'The faster converter / `deliver` to Slack': ratio(converter, times.slack),
      'Streamed 4 characters at a time / one `deliver`': ratio(times.streamed, times.dingtalk),
      'The same to a card, which takes 3,000 characters': ratio(times.streamedCard, times.card),
    });
  }
  printRatios(`In a bot, on ${texts.name}`, LANGUAGES, ratios);
}
