// A formula as text that reads without a typesetter: `\frac{a+b}{2}` is `(a + b)/2`.
import { asMeant } from './as-meant';
import { alignedRow } from './gaps';
import { mathmlOf, type MathNode } from './mathml';
import { ACCENTS, plainScript, smallScript, withMark, type Level } from '../../text/scripts';
import { asFactor, asProduct, joined, type Term } from './terms';

const FUNCTION_APPLICATION = '\u2061';
const LARGE_OPERATOR = /^[∑∏∐∫∬∭∮⋃⋂⋁⋀⨁⨂]/;
/** Bold, italic, sans-serif and monospace letters, which many phones lack. Those of ℝ and 𝒪 carry meaning. */
const STYLED_LETTER = /[\u{1d400}-\u{1d49b}\u{1d5a0}-\u{1d7d7}\u{1d7e2}-\u{1d7ff}]/gu;
const ROOTS = new Map(Object.entries({ '': '√', 2: '√', 3: '∛', 4: '∜' }));
const ENCLOSURES = [
  [/strike/, '\u0336'],
  [/"top"/, '\u0305'],
] as const;

/** `\ce` gives each count and charge an empty base of its own. */
const GAP_IN_MOLECULE = /(?<=[A-Za-z)\]₀-₉]) (?=[₀-₉ₙₓ]|[⁰¹²³⁴-⁹]*[⁺⁻])/g;

const SPACE: Term = { text: ' ', role: 'space' };
const GAP: Term = { text: ' ', role: 'gap' };
/** In em. A wider space parts two expressions. */
const THIN_SPACE = 0.5;

class NoPlainForm extends Error {}

/** Its lines, or undefined if some of it has no plain form. */
export function readable(tex: string): string[] | undefined {
  const root = mathmlOf(asMeant(tex));
  if (!root) return undefined;
  try {
    const lines = linesOf(root).filter(Boolean);
    if (lines.length === 0) return undefined;
    return tex.includes('\\ce{') ? lines.map((line) => line.replace(GAP_IN_MOLECULE, '')) : lines;
  } catch (error) {
    if (error instanceof NoPlainForm) return undefined;
    throw error;
  }
}

function linesOf(node: MathNode): string[] {
  const [only, ...others] = node.children;
  if (only && others.length === 0 && /^(?:math|mrow|mstyle)$/.test(node.name)) return linesOf(only);
  return node.name === 'mtable' ? linesOfTable(node) : [textOf(node, false)];
}

const textOf = (node: MathNode | undefined, isSmall: boolean): string =>
  node ? joined(termsOf(node, isSmall), isSmall).trim() : '';

const operand = (text: string): Term[] => [{ text, role: 'operand' }];

function termsOf(node: MathNode, isSmall: boolean): Term[] {
  const [first, second, third] = node.children;
  switch (node.name) {
    case 'mrow':
      // A box is all that parts its number from one before it.
      return [...(node.attributes.includes('border:') ? [SPACE] : []), ...rowOf(node.children, isSmall)];
    case 'math':
    case 'mstyle':
    case 'mpadded':
    case 'mtd':
      return rowOf(node.children, isSmall);
    case 'mi':
    case 'mn':
    case 'mtext':
      if (first) return rowOf(node.children, isSmall);
      return operand(node.text.replace(STYLED_LETTER, (letter) => letter.normalize('NFKC')).replace(/\s/g, ' '));
    case 'mo':
      return first ? [{ text: joined(rowOf(node.children, isSmall), isSmall), role: 'infix' }] : operatorOf(node);
    case 'mspace': {
      const width = Number(/width="([\d.]+)/.exec(node.attributes)?.[1] ?? 0);
      return width > THIN_SPACE ? [GAP] : width > 0 ? [SPACE] : [];
    }
    // The number of an equation, which a style sheet would supply.
    case 'span':
    case 'mphantom':
      return [];
    case 'mfrac':
      return fractionOf(node, isSmall);
    case 'msqrt':
      return rootOf('', joined(rowOf(node.children, isSmall), isSmall).trim());
    case 'mroot':
      return rootOf(textOf(second, true), textOf(first, isSmall));
    case 'msub':
    case 'munder':
      return scripted(node, second, undefined, isSmall);
    case 'msup':
    case 'mover':
      return scripted(node, undefined, second, isSmall);
    case 'msubsup':
    case 'munderover':
      return scripted(node, second, third, isSmall);
    case 'menclose': {
      const terms = rowOf(node.children, isSmall);
      const mark = ENCLOSURES.find(([notation]) => notation.test(node.attributes))?.[1];
      return mark ? operand(withMark(joined(terms, isSmall), mark)) : terms;
    }
    case 'mtable':
      return operand(linesOfTable(node).join('; '));
    default:
      throw new NoPlainForm();
  }
}

function rowOf(nodes: readonly MathNode[], isSmall: boolean): Term[] {
  const terms: Term[] = [];
  for (const [index, node] of nodes.entries()) {
    const last = terms.at(-1);
    if (node.text === FUNCTION_APPLICATION && last) terms.splice(-1, 1, { text: last.text, role: 'loose' });
    else if (node.name === 'mspace' && nodes[index - 1]?.text === FUNCTION_APPLICATION) continue;
    // The brace of `cases` has no partner.
    else if (node.text === '' && node.attributes.includes('form="postfix"') && terms[0]?.text === '{')
      terms.push({ text: '}', role: 'closer' });
    else terms.push(...termsOf(node, isSmall));
  }
  return terms;
}

function operatorOf({ text, attributes }: MathNode): Term[] {
  if (text === '') return [];
  if (LARGE_OPERATOR.test(text)) return [{ text, role: 'loose' }];
  if (/^[,;]$/.test(text)) return [{ text, role: 'separator' }];
  if (/^[([{⟨⌊⌈]$/.test(text)) return [{ text, role: 'opener' }];
  if (/^[)\]}⟩⌋⌉]$/.test(text) || attributes.includes('form="postfix"')) return [{ text, role: 'closer' }];
  if (attributes.includes('form="prefix"') || /^[∇∂∀∃¬]$/.test(text)) return [{ text, role: 'prefix' }];
  return /^[./′″‴]$/.test(text) || attributes.includes('fence=') ? operand(text) : [{ text, role: 'infix' }];
}

function fractionOf({ children: [above, below], attributes }: MathNode, isSmall: boolean): Term[] {
  const [top, bottom] = [textOf(above, isSmall), textOf(below, isSmall)];
  if (attributes.includes('linethickness="0')) return operand(`${asProduct(top)} choose ${asProduct(bottom)}`);
  const isWord = below?.name === 'mtext' ? /^\p{L}+$/u.test(bottom) : /^\p{sc=Han}+$/u.test(bottom);
  return [{ text: `${asProduct(top)}/${isWord ? bottom : asFactor(bottom)}`, role: 'fraction' }];
}

function rootOf(degree: string, radicand: string): Term[] {
  const sign = ROOTS.get(degree) ?? `${smallScript('^', degree) ?? `(${degree})`}√`;
  // In √x² and √n!, the last sign could be that of the root.
  const inner = /[\p{Lm}⁰¹²³⁴-⁹!%]$/u.test(radicand) ? `(${radicand})` : asFactor(radicand);
  return [{ text: sign + inner, role: 'root' }];
}

function scripted(node: MathNode, below: MathNode | undefined, above: MathNode | undefined, isSmall: boolean): Term[] {
  const terms = node.children[0] ? termsOf(node.children[0], isSmall) : [];
  const base = joined(terms, isSmall).trimEnd();
  const [sub, sup] = [textOf(below, true), textOf(above, true)];
  const role = terms.length === 1 ? terms[0]?.role : undefined;
  if (role && LARGE_OPERATOR.test(base)) return [{ text: `${base}${limitsOf(sub, sup)} `, role: 'prefix' }];

  if (/under|over/.test(node.name)) {
    const accent = below ? undefined : ACCENTS.get(sup);
    if (accent) return operand(accent === '\u0305' ? withMark(base, accent) : base + accent);
    const notes = [textOf(below, false), textOf(above, false)].filter(Boolean).join(', ');
    if (notes === '') return terms;
    if (role === 'infix') return [{ text: `${base}(${notes})`, role }];
    // Beside anything but a name such as `lim`, a note would read as a factor.
    if (!/^[a-z ]{3,}$/.test(base)) throw new NoPlainForm();
    return [{ text: base + ((above ? undefined : smallScript('_', sub)) ?? `(${notes})`), role: 'loose' }];
  }

  const scripts = scriptOf('_', sub) + scriptOf('^', sup);
  return [
    {
      text: asBase(terms, base, sup !== '') + scripts,
      role: role === 'infix' ? role : /[_^][^()]*$/.test(scripts) ? 'loose' : 'operand',
    },
  ];
}

/** `text`, which is that of `terms`, so that a script after it is read as that of the whole. */
function asBase(terms: readonly Term[], text: string, isPower: boolean): string {
  // With nothing of its own to stand on, a script would go to the number before it.
  if (text === '') return ' ';
  if (terms.length > 1) return isPower && !/^[^|]*\|$/.test(text) ? asFactor(text) : text;
  const hasPower = /\^|[\p{Lm}⁰¹²³⁴-⁹]$/u.test(text);
  return /^(?:fraction|root)$/.test(terms[0]?.role ?? '') || (isPower && hasPower) ? `(${text})` : text;
}

const scriptOf = (level: Level, script: string): string => smallScript(level, script) ?? plainScript(level, script);

function limitsOf(from: string, to: string): string {
  const [sub, sup] = [smallScript('_', from), smallScript('^', to)];
  if (sub !== undefined && sup !== undefined) return sub + sup;
  return from && to ? `(${from}…${to})` : `(${from || `…${to}`})`;
}

/** The cells of an alignment are parts of equations. Those of a matrix or of cases are a list. */
function linesOfTable({ children, attributes }: MathNode): string[] {
  const rows = children.map((row) => row.children.map((cell) => textOf(cell, false)));
  const isAlignment = attributes.includes('displaystyle="true"') || rows.flat().some((cell) => /^[=<>≤≥≈]/.test(cell));
  return rows.map((cells) => {
    if (isAlignment) return alignedRow(cells);
    const filled = cells.filter(Boolean);
    // Without its gap, a cell would seem to be in another column.
    if (cells.findLastIndex(Boolean) >= filled.length) throw new NoPlainForm();
    return filled.map((cell) => cell.replace(/,$/, '')).join(', ');
  });
}
