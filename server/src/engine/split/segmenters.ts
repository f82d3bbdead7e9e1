let segmenters: Record<'grapheme' | 'sentence', Intl.Segmenter> | undefined;

/** The offsets at which the graphemes or sentences of `text` start. Keep `text` short: Node 20 is quadratic in it. */
export function startsOf(granularity: 'grapheme' | 'sentence', text: string): number[] {
  // Made on first use, as loading their data takes longer than checking a small file.
  segmenters ??= {
    grapheme: new Intl.Segmenter('und', { granularity: 'grapheme' }),
    sentence: new Intl.Segmenter('und', { granularity: 'sentence' }),
  };
  return Array.from(segmenters[granularity].segment(text), ({ index }) => index);
}
