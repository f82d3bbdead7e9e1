import { isAscii, isUtf8 } from 'node:buffer';
import { InputError } from '../input-error';
import { encodeLike } from './encode';
import { count, undecodable, unmarkedUtf16 } from './guess';
import { strictly } from './strictly';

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
