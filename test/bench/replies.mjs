// The texts of a benchmark: the replies of some logs, or else generated ones, which repeat a few shapes.
import { readFileSync } from 'node:fs';
import { corpus } from './corpus.mjs';

const GENERATED = 900;

/** `logs` are JSON Lines whose records end their `messages` with the reply. */
export function textsFrom(logs) {
  const all = logs.flatMap((log) =>
    readFileSync(log, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).messages.at(-1).content),
  );
  const real = (language) => all.filter((reply) => /\p{sc=Han}/u.test(reply) === (language === 'Chinese'));
  const generated = (language) =>
    Array.from({ length: GENERATED }, (_, seed) => corpus(language, 1000 + 90 * (seed % 100), { seed }));

  /** Replies one after another, but for those that would take all the others into their reasoning or their fence. */
  function joined(language, bytes) {
    const whole = real(language).filter((reply) => !reply.includes('think>') && reply.split('```').length % 2 === 1);
    const parts = [];
    for (let size = 0; size < bytes; size += Buffer.byteLength(parts.at(-1)) + 2)
      parts.push(whole[(parts.length * 7919) % whole.length]);
    return parts.join('\n\n');
  }

  return logs.length > 0
    ? { name: `${all.length} logged replies`, replies: real, long: joined }
    : { name: 'generated text', replies: generated, long: corpus };
}
