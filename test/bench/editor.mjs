// Opening, typing and memory, for each server, language and size.
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { LANGUAGES } from './corpus.mjs';
import { figure, median, medianOf, printRatios, printTable, ratio, timed } from './measure.mjs';
import * as peers from './peers.mjs';
import { openSession } from './session.mjs';

const SIZES = { '10 KB': 1e4, '100 KB': 1e5, '1 MB': 1e6, '10 MB': 1e7 };
const DOCUMENT = 'file:///bench/a.md';
const REPLY = 'file:///bench/a.chat.md';
/** How long to go on typing, in ms, once there are a few keystrokes to take a median of. */
const PATIENCE = 4000;

/** The machine's speed drifts, so the servers take turns, and each figure is the median of the rounds. */
async function measureAll(servers, text, rounds) {
  const runs = [];
  for (let round = 0; round < rounds; round++) {
    for (const [name, [command, uri]] of servers) runs.push({ name, ...(await measure(command, uri, text)) });
  }
  const medians = servers.map(([name]) => {
    const of = (key) => median(runs.filter((run) => run.name === name).map((run) => run[key]));
    return [name, { open: of('open'), keystroke: of('keystroke'), memory: of('memory') }];
  });
  return Object.fromEntries(medians);
}

async function measure(command, uri, text) {
  const session = await openSession(command, uri, text);
  const first = await session.type();
  const runs = Math.max(3, Math.min(200, Math.floor(PATIENCE / first)));
  const keystroke = await medianOf(runs, session.type);
  const result = { open: session.openTime, keystroke, memory: session.memory() };
  await session.close();
  return result;
}

export async function benchEditor(texts) {
  const servers = {
    empty: [peers.empty(), DOCUMENT],
    document: [peers.ours(), DOCUMENT],
    reply: [peers.ours(), REPLY],
    rumdl: [peers.rumdl(), DOCUMENT],
  };
  const remark = unified().use(remarkParse).use(remarkGfm).freeze();
  const ratios = [];

  for (const language of LANGUAGES) {
    const results = {};
    for (const [size, bytes] of Object.entries(SIZES)) {
      const isHuge = bytes > 1e6;
      // rumdl takes minutes at the largest size.
      const compared = Object.entries(servers).filter(([name]) => name !== 'rumdl' || !isHuge);
      results[size] = await measureAll(compared, texts.long(language, bytes), isHuge ? 1 : 3);
    }
    const cell = (result) =>
      result ? `${figure(result.keystroke)} / ${figure(result.open)} / ${figure(result.memory)}` : 'not run';
    const rows = Object.keys(servers).map((name) => [
      name,
      ...Object.keys(SIZES).map((size) => cell(results[size][name])),
    ]);
    printTable(`${language}: keystroke ms / open ms / memory MB`, ['', ...Object.keys(SIZES)], rows);

    const [medium, large, huge] = [results['100 KB'], results['1 MB'], results['10 MB']];
    const whole = texts.long(language, 1e6);
    const parse = await medianOf(3, () => timed(() => remark.parse(whole)));
    ratios.push({
      'Keystroke at 1 MB, document / empty server': ratio(large.document.keystroke, large.empty.keystroke),
      'Keystroke at 1 MB, reply / empty server': ratio(large.reply.keystroke, large.empty.keystroke),
      'Keystroke at 100 KB, rumdl / document': ratio(medium.rumdl.keystroke, medium.document.keystroke),
      'Opening 1 MB / one remark + GFM parse': ratio(large.document.open, parse),
      'Memory at 1 MB, document / empty server': ratio(large.document.memory, large.empty.memory),
      'Time to open, 10 MB / 1 MB': ratio(huge.document.open, large.document.open),
      'Memory, 10 MB / 1 MB': ratio(huge.document.memory, large.document.memory),
    });
  }
  printRatios(`In the editor, on ${texts.name}`, LANGUAGES, ratios);
}
