// A row of a formula as a line of text, with the spaces and parentheses that its layout stood for.
import { NO_BREAK_SPACE } from '../../markdown/escape';
import { sideBySide, WIDE_SPACE } from './gaps';

export interface Term {
  text: string;
  /**
   * `loose` would run into an operand after it, as `sin` or `x_b` would. A `root` would seem to cover that operand.
   * A `gap` parts two expressions on one line.
   */
  role:
    | 'operand'
    | 'loose'
    | 'root'
    | 'fraction'
    | 'infix'
    | 'separator'
    | 'opener'
    | 'closer'
    | 'prefix'
    | 'space'
    | 'gap';
}

const BRACKETED = /[([{⟨⌊⌈][^()[\]{}⟨⟩⌊⌋⌈⌉]*[)\]}⟩⌋⌉]|\|[^|]*\|/g;
const GROUP = '\ufffc';
const FACTOR = /^√?(?:\d[\d.,]*|[d∂Δ]?[\p{Lu}\p{Ll}\p{Lo}∞]\p{M}*|\ufffc)[\p{Lm}\p{No}⁺⁻₊₋′°!%]*$/u;
/** As `f(x)` and `P(A ∩ B)` are, and the product `n(n + 1)` is not. */
const CALL = /^[fghPE]\([^()+−]*\)$/;

function outline(text: string): string {
  const shorter = text.replace(BRACKETED, GROUP);
  return shorter === text ? text : outline(shorter);
}

/** In parentheses, unless it is one number, symbol, call or group. */
export const asFactor = (text: string): string => (FACTOR.test(outline(text)) || CALL.test(text) ? text : `(${text})`);

/** In parentheses, unless it is a product. */
export const asProduct = (text: string): string => (/.[-\s+−±∓/=]/.test(outline(text)) ? `(${text})` : text);

const endsOperand = (term?: Term): boolean => /^(?:operand|loose|root|fraction|closer)$/.test(term?.role ?? '');

/** Whether `term` multiplies what is before it, or otherwise takes it for its operand. A word or a unit does not. */
const binds = (term?: Term): boolean =>
  /^(?:operand|loose|root|fraction|opener|prefix)$/.test(term?.role ?? '')
    ? !/^[\s.]/.test(term?.text ?? '')
    : term?.text === '!';

/** `isSmall`: in a script, where operators get no spaces. */
export function joined(terms: readonly Term[], isSmall: boolean): string {
  const expressions: Term[][] = [[]];
  for (const term of terms) {
    if (term.role === 'gap') expressions.push([]);
    else expressions.at(-1)?.push(term);
  }
  return expressions
    .map((expression) => expressionOf(withMixedNumbers(expression), isSmall))
    .reduce((left, right) => sideBySide(left.trimEnd(), right.trimStart()));
}

/** `2 1/2` is one term, which no cut may divide. */
function withMixedNumbers(terms: readonly Term[]): Term[] {
  const merged: Term[] = [];
  for (const term of terms) {
    const at = merged.findLastIndex(({ text }) => text !== ' ');
    const whole = merged[at]?.text ?? '';
    if (term.role === 'fraction' && /^\d+\/\d+$/.test(term.text) && /^\d+$/.test(whole))
      merged.splice(at, Infinity, { text: whole + NO_BREAK_SPACE + term.text, role: 'fraction' });
    else merged.push(term);
  }
  return merged;
}

function expressionOf(terms: readonly Term[], isSmall: boolean): string {
  const gap = isSmall ? '' : ' ';
  const texts = terms.map(({ text, role }, index) => {
    const [before, after] = [terms[index - 1], terms[index + 1]];
    switch (role) {
      case 'infix':
        return /^\p{L}/u.test(text) ? ` ${text} ` : gap + text + gap;
      case 'separator':
        return text + gap;
      case 'loose':
        return /^(?:operand|loose|root)$/.test(after?.role ?? '') ? `${text} ` : text;
      case 'root':
        return rootBetween(text, before?.role === 'space' ? terms[index - 2] : before, after);
      case 'fraction':
        return fractionBetween(text, before, after?.role === 'space' ? terms[index + 2] : after);
      default:
        return text;
    }
  });
  // No cut may fall between the groups of `10 000`.
  return texts
    .join('')
    .replace(/(?<=\d) (?=\d)/g, NO_BREAK_SPACE)
    .replace(/[^\S\u00a0]+/g, (blanks) => (blanks.includes(WIDE_SPACE) ? WIDE_SPACE : ' '));
}

function rootBetween(text: string, before?: Term, after?: Term): string {
  // In 2⁵√8, the degree would be a power of 2.
  const lead = endsOperand(before) && !/^[√∛∜]/.test(text) ? '⋅' : '';
  return (
    lead + text + (binds(after) && !text.endsWith(')') && !/^(?:[/!]|[^√∛∜]+√)/.test(after?.text ?? '') ? '⋅' : '')
  );
}

function fractionBetween(text: string, before?: Term, after?: Term): string {
  const touchesBefore = (endsOperand(before) && !/\s$/.test(before?.text ?? '')) || before?.text === '÷';
  const doublesSign = text.startsWith('−') && /^[+−±×⋅]$/.test(before?.text ?? '');
  return touchesBefore || doublesSign || binds(after) ? `(${text})` : text;
}
