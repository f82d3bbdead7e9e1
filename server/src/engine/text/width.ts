import type stringWidth from 'string-width';

/** Chinese characters and their punctuation, each two columns wide. */
const WIDE = /^[、-〃〈-】一-鿿！-～]*$/;

/** How many columns a text takes in a fixed-width font. Most text needs no graphemes, which are slow to load and to find. */
export function widthOf(text: string): number {
  const others = text.replace(/[ -~…]+/g, '');
  if (WIDE.test(others)) return text.length + others.length;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- The bundle evaluates it at its first use.
  return (require('string-width') as { default: typeof stringWidth }).default(text);
}
