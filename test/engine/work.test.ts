import { describe, expect, it } from 'vitest';
import { deliver } from '../../server/src/engine';
import { Analysis, Renderer, resolveSettings } from '../../server/src/engine/service';
import { corpus } from '../bench/corpus.mjs';
import { streamed } from '../support/streams';
import { workOf } from '../support/work';

const STAGES = ['parsed', 'examined', 'printed', 'measured'];
const CASES = [
  ['mixed', 'dingtalk'],
  ['mixed', 'telegram'],
  ['markers', 'dingtalk'],
  ['list', 'dingtalk'],
  ['prose', 'dingtalk'],
];
/** Gives the text a glued rule. */
const MENDED = 'This sentence has a rule glued to it, as you see.\n---\n\n';
const optionsFor = (target) => ({ target, kind: 'reply', chunking: { maxSize: 1000 } });

describe('a keystroke', () => {
  function typedIn(text, target) {
    const settings = resolveSettings(optionsFor(target));
    let steps = 0;
    const [analysis, renderer] = [new Analysis(settings), new Renderer(settings, () => steps++)];
    const show = (version) => {
      analysis.update(version).findings({ mostPerRule: 100 });
      renderer.sections(version, analysis.plan(), 'sent');
    };
    show(text);
    steps = 0;
    const at = text.indexOf(' mill ', 3000) + 2;
    return { ...workOf(() => show(`${text.slice(0, at)}e${text.slice(at)}`)), drawn: steps };
  }

  it.each(CASES)('in %s for %s costs every stage the same in a longer text', (shape, target) => {
    const [short, long] = [20_000, 45_000].map((size) => typedIn(MENDED + corpus('English', size, { shape }), target));
    for (const stage of STAGES) expect(short[stage], stage).toBeGreaterThan(0);
    expect(long).toEqual({ ...short, revisited: long.revisited });
    expect(long.parsed).toBeLessThan(shape === 'list' ? 6000 : 2000);
    expect(long.drawn).toBe(1);
  });

  it('does not go back to the blocks that no rule has a word about', () => {
    const sound = 'The mill turns.\n\n1. Rye\n2. Oat\n\n> Ask\n\n- Tue\n  - Wed\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n';
    const [short, long] = [50, 100].map((times) => typedIn(MENDED + sound.repeat(times), 'wecom-v2'));
    expect(long.revisited).toBe(short.revisited);
  });
});

describe('a token', () => {
  const ratios = (text, options) => {
    const [whole, inPieces] = [workOf(() => deliver(text, options)), workOf(() => streamed(text, [4], options))];
    return Object.fromEntries(STAGES.map((stage) => [stage, inPieces[stage] / whole[stage]]));
  };

  it.each(CASES)('of %s for %s costs every stage a few times its length', (shape, target) => {
    const found = ratios(corpus('English', 15_000, { shape }), optionsFor(target));
    for (const stage of STAGES) expect(found[stage], stage).toBeLessThan(shape === 'list' ? 6 : 4);
  });

  it('costs no more as one block of code grows', () => {
    const parsedPerCharacter = (lines) => {
      const text = `\`\`\`js\n${'total += rows[index].weight; // in kilograms\n'.repeat(lines)}\`\`\``;
      return workOf(() => streamed(text, [40], { target: 'discord' })).parsed / text.length;
    };
    expect(parsedPerCharacter(4000)).toBeLessThanOrEqual(parsedPerCharacter(1000));
  });
});
