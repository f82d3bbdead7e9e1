import type { Say } from './locale';

export const UNITS = ['utf16', 'codepoints', 'utf8'] as const;
export type Unit = (typeof UNITS)[number];

/** What a limit counts. */
export type Measure = Unit | 'tables' | 'entities' | 'blocks' | 'rows';

export const isUnit = (measure: Measure): measure is Unit => UNITS.some((unit) => unit === measure);

const SURROGATE_PAIR = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;
const encoder = new TextEncoder();
/** Allocating the bytes takes longer than counting them, so those of any message go here. */
const scratch = new Uint8Array(128 * 1024);

const scratchFor = ({ length }: string): Uint8Array =>
  3 * length <= scratch.length ? scratch : new Uint8Array(3 * length);

export function sizeOf(text: string, unit: Unit): number {
  switch (unit) {
    case 'utf16':
      return text.length;
    case 'codepoints':
      return text.length - (text.match(SURROGATE_PAIR)?.length ?? 0);
    case 'utf8':
      return encoder.encodeInto(text, scratchFor(text)).written;
  }
}

export function unitName(measure: Measure, say: Say, amount: number): string {
  const plural = amount === 1 ? '' : 's';
  if (measure === 'tables') return say(`table${plural}`, '个表格');
  if (measure === 'blocks') return say(`block${plural}`, '个内容块');
  if (measure === 'rows') return say(`table row${plural}`, '行表格');
  if (measure === 'entities') return say(`style${plural} and link${plural}`, '处样式和链接');
  return measure === 'utf8' ? say(`byte${plural}`, '字节') : say(`character${plural}`, '字符');
}
