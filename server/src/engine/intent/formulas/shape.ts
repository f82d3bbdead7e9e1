// Whether what stands between two delimiters is a formula, and not a price, a variable or an escaped bracket.

export interface Candidate {
  /** The character before the opener. */
  before: string;
  opener: string;
  content: string;
  /** Some text after the closer. */
  after: string;
}

const COMMAND = /\\[a-zA-Z]{2}|[_^]\{/;
/** Where the brackets are Markdown's escapes, or a pattern's, other punctuation is escaped too. */
const OTHER_ESCAPE = /\\[-.*+?[\]()=/]/;
/** Quotes, paths and the like are a shell's or a program's. */
const PROGRAM = /["`]|:\/\/|[a-z]\\[A-Z][a-z]+\\|&&|[=!]==|<\/|\\[dswSW][*+{\]]/;
const WORD = /[a-z]{4}|[^\p{ASCII}\p{sc=Greek}\p{S}\p{No}°·′…]/iu;
/** Two short words, one that stands apart beside a number, or the end of a sentence. */
const PHRASE = /\b[a-z]{2,} [a-z]{2,}\b|\d,? [a-z]{2,} |(?:^| )[a-z]{2,} \d|[^.]\. |\d \d/i;
const FUNCTIONS = /\b(?:sqrt|(?:arc)?(?:sin|cos|tan)h?|log|ln|mod|gcd|lcm|max|min)\b/g;
const UNFINISHED = /^[,.;:/*=)]|[-+*/=(,:_^<>&]$/;
/** In escaped parentheses: a short word, a version or a percentage, which TeX would write with `\%`. */
const ASIDE = /^(?:[A-Za-z][a-z]{2}|v[\d.]+|[-+]?[\d.]+%)$/;
/** As in an editor's snippet: `$MY_DIR$`, `$FOO$`. The points of a figure repeat no letter. */
const PLACEHOLDER = /^(?:[A-Z]{2,}(?:_[A-Z]{2,})+|(?=[A-Z]{3}$).?(.).?\1.?)$/;
const RANGE = /^([\d.]+)[-–~]([\d.]+)$/;

export const withoutWords = (tex: string): string => tex.replace(/\\text\w*\{[^{}]*\}/g, '');

/** Points are named in the order of the alphabet, as a variable such as USER is not. */
const withoutPolygons = (tex: string): string =>
  tex.replace(/\b[A-Z]{4,8}\b/g, (name) => (Array.from(name).sort().join('') === name ? 'P' : name));

export function looksLikeMath(candidate: Candidate): boolean {
  const { opener, content } = candidate;
  const tex = content.trim();
  const isPadded = /^\s/.test(content) && /\s$/.test(content);
  if (tex === '' || (opener === '$' && (/[\r\n]/.test(content) || (!isPadded && tex !== content)))) return false;
  if (tex.includes('\\begin{')) return true;
  if (PROGRAM.test(withoutWords(tex))) return false;
  if (opener.startsWith('$') && ownsDollars(candidate)) return false;
  // Nothing but a formula has its delimiters on lines of their own.
  if (COMMAND.test(tex) || (/^[ \t]*[\r\n]/.test(content) && /[\r\n][ \t]*$/.test(content))) return true;
  if (OTHER_ESCAPE.test(tex) || isPartOfText(candidate)) return false;

  const symbols = withoutPolygons(tex.replace(FUNCTIONS, 'f'));
  const hasWords = WORD.test(symbols) || PHRASE.test(symbols);
  const isEquation = /\s[=<>≈≤≥]\s|\^/.test(tex);
  const isSymbols = !hasWords && !UNFINISHED.test(tex.replace(/[_^][-+*]$|,$/, '')) && /[\p{L}\d]/u.test(tex);
  switch (opener) {
    case '$':
      return isSymbols && !ASIDE.test(tex) && (!isPadded || /[=^_]|^[a-z]$/i.test(tex));
    case '\\[':
      return isPadded
        ? isEquation || (isSymbols && !/^[a-z]{2,}$/i.test(tex))
        : isSymbols && (isEquation || /^\w=|\+.*=|=.*\+/.test(tex));
    default:
      return isEquation || (isSymbols && !ASIDE.test(tex));
  }
}

/** A placeholder, a range of prices as in `$5-10$`, or a sum of them as in `$5\times3=$15`. */
function ownsDollars({ content, after }: Candidate): boolean {
  const [low = 0, high = 0] = RANGE.exec(content.replaceAll(',', ''))?.slice(1).map(Number) ?? [];
  return PLACEHOLDER.test(content) || low < high || (/^\d.*[-+=]$/.test(content) && /^\d/.test(after));
}

/** As in `$1$2`, `P@$$w0rd$$`, `file\(s\)` and `s/\(a\)/\1/`. But `$n$th` and `m$^2$` are formulas. */
function isPartOfText({ before, opener, content, after }: Candidate): boolean {
  if (/[\w@#&]/.test(before)) return !/^[_^]\w$/.test(content);
  return opener === '$' ? /^(?![a-z]{1,2}\b)[\w({]/.test(after) : /^\S*\\[1-9]/.test(after);
}
