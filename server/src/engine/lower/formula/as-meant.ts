// Models write some things in a formula as they would in prose, where TeX reads them otherwise.

const BARE_PERCENT = /(?<!\\)%/g;
const UNIT = String.raw`(?:\\%|\^\\circ ?[CF]?|\\text\{[^{}]{1,8}\}|[\p{L}°℃]{1,3})`;
/** Not the ties that group the digits of `10~000` or `1~234~567`. */
const RANGE_TILDE = new RegExp(String.raw`(?<=\d${UNIT}? ?)(?<!~\d{3})~(?= ?-?\d)(?!0\d\d|\d{3}~\d)`, 'gu');

/** A space beside a word that is no command, with a word, a letter or a number on its other side. */
const WORD_SPACE =
  /(?<=(?<![\\a-z])[a-z]{2,}[,.:]?) +(?=[a-z\d]|\\#)|(?<=(?<![\\a-z])[a-z\d]) +(?=[a-z]{3}|(?!d)[a-z]{2})/gi;

const REWRITES: readonly (readonly [RegExp, string])[] = [
  // TeX would drop all after a `%`, the space between two words, and the tilde of a range.
  [BARE_PERCENT, '\\%'],
  [/(?<!\\)#/g, '\\#'],
  [WORD_SPACE, '\\ '],
  [RANGE_TILDE, '\\text{\\textasciitilde}'],
  // It would make 257 of `2 5 7`, and 21/2 of `2 1/2`.
  [/(?<=(?<![\^_] ?|(?:frac|sqrt|binom) ?\d? ?)\d)\s+(?=\d)/g, '\\ '],
  // And it would raise only one character of `10^23` and `x^-1`. In `\int_0^12x` and `\sin^230`, that is meant.
  [/(?<=(?<!_)\d)\^(-?\d+(?:\.\d+)?)/g, '^{$1}'],
  [/(?<=(?<![\\_a-z])[a-z]|\))\^(-?\d+)(?![\w^])/gi, '^{$1}'],
  [/\^(\d0+)(?![\d.])/g, '^{$1}'],
  // The sign in `2.5E-3` is no operator.
  [/(?<=(?<![\w^])\d{1,20}e)[-+](?=\d)/gi, '\\text{$&}'],
];

const BARE_DOLLAR = /(?<!\\)\$/g;

/** The TeX that shows what the author of `tex` meant. */
export function asMeant(tex: string): string {
  // Chemistry and units have a syntax of their own.
  const meant = /\\(?:ce|pu)\{/.test(tex)
    ? tex.replace(BARE_PERCENT, '\\%')
    : REWRITES.reduce((text, [pattern, written]) => text.replace(pattern, written), withRows(withCurrency(tex)));
  // It takes several lines only in an environment.
  return meant.includes('\\\\') && !meant.includes('\\begin') ? `\\begin{aligned}${meant}\\end{aligned}` : meant;
}

/** Dollars are a currency's, unless they pair up as in `\text{if $x$ is odd}`. */
function withCurrency(tex: string): string {
  const isUnpaired = (tex.match(BARE_DOLLAR)?.length ?? 0) % 2 === 1;
  return isUnpaired || /(?<!\\)\$\d/.test(tex) ? tex.replace(BARE_DOLLAR, '\\$$') : tex;
}

const isEquation = (line: string): boolean =>
  /^[^-+=<>\\&][^=<>≈]*[=<>≈].*[\p{L}\d)}%]$/u.test(line.replace(/^\\(?=text|d?frac|sqrt)/, '')) &&
  line.split('{').length === line.split('}').length;

/** TeX would run lines together that are each an equation. */
function withRows(tex: string): string {
  const lines = tex.split(/[\r\n]/).flatMap((line) => line.trim() || []);
  return lines.length > 1 && !/\\\\|\\begin/.test(tex) && lines.every(isEquation) ? lines.join('\\\\ ') : tex;
}
