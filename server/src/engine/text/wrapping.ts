const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]/u;

/** What stood between two parts of a line before a screen wrapped it: a space, but none within Chinese or Japanese. */
export function wrappedSpace(before: string, after: string): string {
  return before === '' || after === '' || (UNSPACED.test(before.slice(-1)) && UNSPACED.test(after.charAt(0)))
    ? ''
    : ' ';
}

/** The least that a screen keeps together at the start of `text`: an ASCII word, or one character. */
export const firstWord = (text: string): string => /^(?:[!-~]+|.)/u.exec(text)?.[0] ?? '';

const NUMERAL = /[\d零一二两三四五六七八九十百千万亿]/;

/** Whether two words or numbers would read as one, were that which stands between them taken out. */
export const wouldJoin = (before: string, after: string): boolean =>
  (/[A-Za-z\p{Nd}][.,]?$/u.test(before.slice(-2)) && /^\.?[A-Za-z\p{Nd}]/u.test(after)) ||
  (NUMERAL.test(before.slice(-1)) && NUMERAL.test(after.charAt(0)));
