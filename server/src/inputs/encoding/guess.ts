// Names the likely encoding of bytes that cannot be read. Nothing is ever read by this guess.
import { InputError } from '../input-error';
import { strictly } from './strictly';

const SNIFFED_BYTES = 65_536;

export const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Spaces, digits and line breaks leave a zero in every second byte. */
export function unmarkedUtf16(bytes: Buffer): string | undefined {
  const head = bytes.subarray(0, 1024);
  if (!head.includes(0)) return undefined;
  const zeros = (parity: number) => head.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < Math.max(2, head.length / 40, 4 * Math.min(even, odd))) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

export function undecodable(bytes: Buffer, tried: string): InputError {
  const likely = likelyEncoding(bytes);
  const advice =
    likely && likely !== tried
      ? `It looks like ${likely.toUpperCase()}: save it as UTF-8, or run chatmd with --encoding ${likely}.`
      : 'Save it as UTF-8, or run chatmd with --encoding and the name of its encoding.';
  return new InputError(`the text is not valid ${tried.toUpperCase()}. ${advice}`);
}

/** Most byte pairs are valid in several East Asian encodings, so each is judged by its commonest characters. */
const TELLTALES: [encoding: string, common: RegExp][] = [
  ['gbk', /[，。：的一是不了在有这个们为中上我你]/g],
  ['big5', /[，。：的一是不了在有這個們為中上我你]/g],
  ['shift_jis', /[ぁ-ん]/g],
  ['euc-kr', /[이다는을의에가하고니]/g],
];

function likelyEncoding(bytes: Buffer): string | undefined {
  const utf16 = unmarkedUtf16(bytes);
  if (utf16 ?? bytes.includes(0)) return utf16;
  const start = Math.max(
    0,
    bytes.findIndex((byte) => byte >= 0x80),
  );
  const sample = bytes.subarray(start, start + SNIFFED_BYTES);
  if (strictly(sample, 'utf-8', true) !== undefined) return 'utf-8';
  // Western text has single accented letters among plain ones.
  const raw = sample.toString('latin1');
  if (count(raw, /[\x80-\xff]{2}/g) * 4 < count(raw, /[\x80-\xff]/g)) return 'windows-1252';
  const readings = TELLTALES.flatMap(([encoding, common]) => {
    const text = strictly(sample, encoding, true);
    return text === undefined ? [] : [{ encoding, score: count(text, common) }];
  });
  return readings.sort((a, b) => b.score - a.score)[0]?.encoding;
}
