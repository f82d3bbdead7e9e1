import { InputError } from '../input-error';
import { strictly } from './strictly';

/** `text` in the encoding of `original`. Throws `InputError` rather than change a byte that it need not. */
export function encodeLike(original: Buffer, encoding: string, text: string): Buffer {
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
