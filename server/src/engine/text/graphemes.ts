let segmenter: Intl.Segmenter | undefined;

/** No character here joins with its neighbours. */
const SIMPLE = /^[ -\u02ff\u2010-\u2027\u3000-\u3029\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff\uff01-\uff60]*$/;

/** The offsets at which the graphemes of `text` start. Keep `text` short: Node 20 is quadratic in it. */
export function graphemeStarts(text: string): number[] {
  if (SIMPLE.test(text)) return text.split('').map((_, index) => index);
  // Made on first use, as loading its data takes longer than checking a small file.
  segmenter ??= new Intl.Segmenter('und', { granularity: 'grapheme' });
  return Array.from(segmenter.segment(text), ({ index }) => index);
}
