import type { Say } from '../locale';

export const UNITS = ['utf16', 'codepoints', 'utf8'] as const;
export type Unit = (typeof UNITS)[number];

const SURROGATE_PAIR = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;
const encoder = new TextEncoder();

export function sizeOf(text: string, unit: Unit): number {
  switch (unit) {
    case 'utf16':
      return text.length;
    case 'codepoints':
      return text.length - (text.match(SURROGATE_PAIR)?.length ?? 0);
    case 'utf8':
      return encoder.encode(text).length;
  }
}

export function unitName(unit: Unit, say: Say): string {
  return unit === 'utf8' ? say('bytes', '字节') : say('characters', '个字符');
}
