// What stands above, below or beside a symbol, written on one line.

function alphabet(plain: string, small: string): Map<string, string> {
  return new Map(Array.from(plain, (character, index) => [character, small.charAt(index)]));
}

const ALPHABETS = {
  '^': alphabet(
    '0123456789+−=()abcdefghijklmnoprstuvwxyzT⊤∘′″‴*∗†',
    '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ°′″‴**†',
  ),
  _: alphabet('0123456789+−=()aehijklmnoprstuvx', '₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ'),
};

export type Level = keyof typeof ALPHABETS;

/** In small characters, if Unicode has them all. A word is too hard to read in them. */
export function smallScript(level: Level, script: string): string | undefined {
  const small = Array.from(script, (character) => ALPHABETS[level].get(character));
  return small.includes(undefined) || /[a-z]{3}/.test(script) ? undefined : small.join('');
}

export const plainScript = (level: Level, script: string): string =>
  /^[\d.]+$|^.$/u.test(script) || (level === '_' && /^[\p{L}\d]+$/u.test(script))
    ? level + script
    : `${level}(${script})`;

/** The combining form of each accent. */
export const ACCENTS = new Map(
  Object.entries({
    ˆ: '\u0302',
    '^': '\u0302',
    '~': '\u0303',
    '˜': '\u0303',
    '‾': '\u0305',
    ˉ: '\u0305',
    '˙': '\u0307',
    '¨': '\u0308',
    ˇ: '\u030c',
    '→': '\u20d7',
  }),
);

export const withMark = (text: string, mark: string): string => text.replace(/\S\p{M}*/gu, `$&${mark}`);
