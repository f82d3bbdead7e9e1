import { isAscii, isUtf8 } from 'node:buffer';
import { InputError } from './input-error';

export interface Decoded {
  /** Without its byte order mark. */
  text: string;
  /** Writes a changed text as the file was written, byte order mark included. */
  encode: (text: string) => Buffer;
}

/** Stands for undecodable bytes in a streamed log. JSON allows no raw NUL, so just that record is broken. */
export const UNDECODABLE = '\0';

const BYTE_ORDER_MARKS = [
  { encoding: 'utf-8', mark: Buffer.from([0xef, 0xbb, 0xbf]) },
  { encoding: 'utf-16le', mark: Buffer.from([0xff, 0xfe]) },
  { encoding: 'utf-16be', mark: Buffer.from([0xfe, 0xff]) },
];
const SNIFFED_BYTES = 65_536;

/** The standard name of an encoding, if Node knows it. */
export function encodingNamed(label: string): string | undefined {
  try {
    return new TextDecoder(label.replace(/^cp936$/i, 'gbk').replace(/^utf-?16-?([lb]e)$/i, 'utf-16$1')).encoding;
  } catch {
    return undefined;
  }
}

/** A byte order mark wins over `fallback`, so that one `--encoding` serves a mixed folder. */
function detect(head: Buffer, fallback: string): { encoding: string; mark: Buffer } {
  if (head.length >= 4 && [0xfeff, 0xfffe0000].includes(head.readUInt32LE())) {
    throw new InputError('the text is UTF-32, which is not read. Save it as UTF-8.');
  }
  const marked = BYTE_ORDER_MARKS.find(({ mark }) => mark.equals(head.subarray(0, mark.length)));
  if (!marked && fallback === 'utf-8' && unmarkedUtf16(head)) throw undecodable(head, fallback);
  return marked ?? { encoding: fallback, mark: Buffer.alloc(0) };
}

/** Throws `InputError` for bytes that are not valid in the encoding: nothing is read by guess. */
export function decode(bytes: Buffer, fallback = 'utf-8'): Decoded {
  const { encoding, mark } = detect(bytes, fallback);
  const body = bytes.subarray(mark.length);
  const text = strictly(body, encoding);
  if (text === undefined) throw undecodable(body, encoding);
  return { text, encode: (changed) => Buffer.concat([mark, encodeLike(body, encoding, changed)]) };
}

/** The start of a text, good enough to tell what it is. */
export function peek(head: Buffer, fallback = 'utf-8'): string {
  return new TextDecoder(detect(head, fallback).encoding).decode(head);
}

/** As `decode`, in pieces. A few bad bytes in UTF-8 become `UNDECODABLE`. The first chunk must hold the mark whole. */
export async function* decodeStream(chunks: AsyncIterable<Buffer>, fallback = 'utf-8'): AsyncGenerator<string> {
  let decodeNext: ((chunk?: Buffer) => string) | undefined;
  for await (const chunk of chunks) {
    if (decodeNext) {
      yield decodeNext(chunk);
    } else {
      const { encoding, mark } = detect(chunk, fallback);
      decodeNext = encoding === 'utf-8' ? utf8Decoder() : streamDecoder(encoding);
      yield decodeNext(chunk.subarray(mark.length));
    }
  }
  if (decodeNext) yield decodeNext();
}

function streamDecoder(encoding: string): (chunk?: Buffer) => string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  return (chunk) => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw undecodable(chunk ?? Buffer.alloc(0), encoding);
    }
  };
}

function utf8Decoder(): (chunk?: Buffer) => string {
  let held = Buffer.alloc(0);
  let proven = false;
  return (chunk) => {
    const bytes = chunk ? Buffer.concat([held, chunk]) : held;
    // The last character may go on in the next chunk.
    const lead = bytes.subarray(-3).findLastIndex((byte) => byte >= 0xc0);
    const end = chunk && lead >= 0 ? Math.max(0, bytes.length - 3) + lead : bytes.length;
    const whole = bytes.subarray(0, end);
    held = bytes.subarray(end);
    const text = whole.toString();
    if (isUtf8(whole)) {
      proven ||= !isAscii(whole);
      return text;
    }
    // A writer that was cut off leaves a bad byte or two; another encoding leaves them everywhere.
    const bad = count(text, /\uFFFD/g);
    if (!proven && bad > 3 && bad * 4 > count(text, /[^\0-\x7f]/g)) throw undecodable(whole, 'utf-8');
    return text.replaceAll('\uFFFD', UNDECODABLE);
  };
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

function strictly(bytes: Buffer, encoding: string, stream = false): string | undefined {
  if (encoding === 'utf-8' && !stream) return isUtf8(bytes) ? bytes.toString() : undefined;
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes, { stream });
  } catch {
    return undefined;
  }
}

/** Spaces, digits and line breaks leave a zero in every second byte. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  const head = bytes.subarray(0, 1024);
  if (!head.includes(0)) return undefined;
  const zeros = (parity: number) => head.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < Math.max(2, head.length / 40, 4 * Math.min(even, odd))) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function undecodable(bytes: Buffer, tried: string): InputError {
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

function encodeLike(original: Buffer, encoding: string, text: string): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  if (encoding === 'utf-16le') return Buffer.from(text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();

  // Node only decodes the others. A fix adds nothing but ASCII, so the file itself shows how to write every character.
  const decoder = new TextDecoder(encoding);
  const spellings = new Map<string, Buffer>();
  for (let start = 0, end = 1; end <= original.length; end++) {
    const character = decoder.decode(original.subarray(end - 1, end), { stream: true });
    if (character === '') continue;
    spellings.set(character, original.subarray(start, end));
    start = end;
  }
  const spell = (whole: string) => Buffer.concat(Array.from(whole, (one) => spellings.get(one) ?? Buffer.from(one)));
  const bytes = spell(text);
  if (strictly(bytes, encoding) === text && spell(strictly(original, encoding) ?? '').equals(original)) return bytes;
  throw new InputError(`it cannot be written back as ${encoding.toUpperCase()} byte for byte. Save it as UTF-8 first.`);
}
