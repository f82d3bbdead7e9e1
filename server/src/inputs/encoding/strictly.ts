import { isUtf8 } from 'node:buffer';

/** The text, if the bytes are valid. `stream`: they may end within a character. */
export function strictly(bytes: Buffer, encoding: string, stream = false): string | undefined {
  if (encoding === 'utf-8' && !stream) return isUtf8(bytes) ? bytes.toString() : undefined;
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes, { stream });
  } catch {
    return undefined;
  }
}
