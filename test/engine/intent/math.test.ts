import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { check as checkText, deliver } from '../../../server/src/engine';
import { Analysis } from '../../../server/src/engine/analysis';
import { resolveSettings } from '../../../server/src/engine/options/settings';
import { readable } from '../../../server/src/engine/lower/formula/readable';
import { applyEdits } from '../../../server/src/engine/text/edits';
import { check, edit } from '../../support/arbitraries';
import { valueOfPlainMath } from '../../support/plain-math';
import { textsOf } from '../../support/replies';

const { raw } = String;

it.each([
  [raw`A = \pi r^2`, 'A = πr²'],
  [raw`\frac{a+b}{2n}`, '(a + b)/(2n)'],
  [raw`\sqrt{x_1} \le e^{i\pi}`, '√x₁ ≤ e^(iπ)'],
  [raw`\frac{1}{n(n+1)}`, '1/(n(n + 1))'],
  [raw`\frac{P(A \cap B)}{P(B)}`, 'P(A ∩ B)/P(B)'],
  [raw`\frac{\text{总价}}{\text{数量}}`, '总价/数量'],
  [raw`2\frac{1}{2}`, '2\u00a01/2'],
  [raw`2\frac{1}{2}x`, '(2\u00a01/2)x'],
  [raw`x = 2 1/2`, 'x = 2\u00a01/2'],
  [raw`x=1 \quad 2y=2`, 'x = 1, 2y = 2'],
  [raw`1 \quad -2`, '1, −2'],
  [raw`x=1 \quad \text{or} \quad x=2`, 'x = 1\u2003or\u2003x = 2'],
  [raw`\begin{aligned} x&=1 & -y&=2 \\ a&=3 && 2b=4 \end{aligned}`, 'x = 1, −y = 2\na = 3, 2b = 4'],
  ['x = 1\n2y = 2', 'x = 1\n2y = 2'],
  ['x = 1 +\n2y = 2', 'x = 1 + 2y = 2'],
  [raw`10~20\%`, '10~20%'],
  [raw`5 \quad \text{m/s}`, '5\u2003m/s'],
  [raw`\sum_{i=1}^10 i`, '∑ᵢ₌₁¹⁰ i'],
  ['10~000', '10\u00a0000'],
  ['2.5E-3', '2.5E-3'],
  ['10^23 + x^-1', '10²³ + x⁻¹'],
  [raw`\int_0^12x`, '∫₀¹ 2x'],
  [raw`\ce{H2SO4 -> 2H+ + SO4^2-}`, 'H₂SO₄ → 2 H⁺ + SO₄²⁻'],
  [raw`\ce{A ->[heat] B}`, 'A →(heat) B'],
  [raw`\frac{1}{2}!`, '(1/2)!'],
  [raw`e^{i\pi} + x_{max}`, 'e^(iπ) + x_max'],
  [raw`2\sqrt[5]{8}`, '2⋅⁵√8'],
  [raw`2{}^{3}C`, '2 ³C'],
  [raw`0.1\overline{6}`, '0.16̅'],
  [raw`\sum_{i=1}^{n} i^2`, '∑ᵢ₌₁ⁿ i²'],
  [raw`\lim_{x \to 0} f`, 'lim(x → 0) f'],
  [raw`9.8\text{ m/s}^2`, '9.8 m/s²'],
  [raw`50% + 1`, '50% + 1'],
  [raw`\begin{pmatrix} 1 & -2 \\ 3 & 4 \end{pmatrix}`, '(1, −2; 3, 4)'],
  [raw`\begin{cases} 1 & x > 0 \\ 0 & \text{else} \end{cases}`, '{1, x > 0; 0, else}'],
  [raw`\begin{align} a &= 1 \\ &= 2 \end{align}`, 'a = 1\n= 2'],
])('%s reads %j', (tex, text) => expect(readable(tex)?.join('\n')).toBe(text));

it.each([
  raw`\nosuch{1}`,
  raw`\frac{1}{2`,
  raw`\underbrace{1+2}_{3}`,
  raw`\begin{matrix} 1 & & 2 \\ 3 & 4 & 5 \end{matrix}`,
  raw`\def\a{11}\a\a`,
])('%s has no plain form', (tex) => expect(readable(tex)).toBeUndefined());

describe('arithmetic', () => {
  const { sum } = fc.letrec<Record<string, { tex: string; value: number }>>((tie) => {
    const depth = { maxDepth: 4, depthIdentifier: 'formula' };
    const number = fc.constantFrom(2, 3, 12, 1.5).map((value) => ({ tex: String(value), value }));
    const two = (a, b, tex, value) =>
      fc.tuple(tie(a), tie(b)).map(([x, y]) => ({ tex: tex(x.tex, y.tex), value: value(x.value, y.value) }));
    const one = (a, tex, value) => two(a, 'number', tex, value);
    return {
      number,
      // What may stand directly after another factor.
      shape: fc.oneof(
        depth,
        fc.constant({ tex: raw`\pi `, value: Math.PI }),
        one(
          'sum',
          (a) => raw`\left(${a}\right)`,
          (a) => a,
        ),
        one('sum', (a) => raw`\sqrt{${a}}`, Math.sqrt),
        one(
          'sum',
          (a) => raw`\sqrt[5]{${a}}`,
          (a) => a ** (1 / 5),
        ),
        two(
          'sum',
          'sum',
          (a, b) => raw`\frac{\pi \cdot (${a})}{${b}}`,
          (a, b) => (Math.PI * a) / b,
        ),
      ),
      factor: fc.oneof(
        depth,
        number,
        tie('shape'),
        two(
          'sum',
          'sum',
          (a, b) => raw`\frac{${a}}{${b}}`,
          (a, b) => a / b,
        ),
        two(
          'factor',
          'sum',
          (a, b) => `{${a}}^{${b}}`,
          (a, b) => a ** b,
        ),
      ),
      product: fc.oneof(
        depth,
        tie('factor'),
        two(
          'factor',
          'shape',
          (a, b) => a + b,
          (a, b) => a * b,
        ),
        two(
          'factor',
          'shape',
          (a, b) => raw`${a}\,${b}`,
          (a, b) => a * b,
        ),
        two(
          'shape',
          'number',
          (a, b) => a + b,
          (a, b) => a * b,
        ),
        two(
          'product',
          'factor',
          (a, b) => raw`${a} \times ${b}`,
          (a, b) => a * b,
        ),
        two(
          'factor',
          'factor',
          (a, b) => raw`${a} \div ${b}`,
          (a, b) => a / b,
        ),
      ),
      sum: fc.oneof(
        depth,
        tie('product'),
        one(
          'product',
          (a) => `-${a}`,
          (a) => -a,
        ),
        two(
          'sum',
          'product',
          (a, b) => `${a}+${b}`,
          (a, b) => a + b,
        ),
        two(
          'sum',
          'product',
          (a, b) => `${a}-${b}`,
          (a, b) => a - b,
        ),
      ),
    };
  });

  it('keeps its value, read by the usual order of operations', () => {
    const property = fc.property(sum, ({ tex, value }) => {
      fc.pre(Math.abs(value) > 1e-6 && Math.abs(value) < 1e9);
      const [text] = readable(tex);
      expect(valueOfPlainMath(text) / value, text).toBeCloseTo(1, 4);
    });
    check(property, 500);
  });

  it.each([
    ['1/2 + 1', 1.5],
    ['1/2(4)', 1 / 8],
    ['2⁵√4', 64],
    ['2³⁴', 2 ** 34],
  ])('is judged by a reader to whom %s is %d', (text, value) => expect(valueOfPlainMath(text)).toBe(value));
});

describe('a formula in a reply', () => {
  it.each([
    [raw`So \(x_1\) and $a*b*c$.`, 'So x₁ and a ∗ b ∗ c.'],
    ['面积是$r^2$，不是$2r$。', '面积是r²，不是2r。'],
    ['$$\na\n=\nb\n+ c\n\n- d\n$$', 'a = b + c − d'],
    ['> \\[\n> a\n> - b\n> \\]', '> a − b'],
    [raw`\(x = $5\) and $\text{cost: $6}$`, 'x = $5 and cost: $6'],
    ['So:\n\\begin{align}\na &= 1 \\\\\n- b &= 2\n\\end{align}\nDone.', 'So:  \na = 1  \n−b = 2  \nDone.'],
    ['- x\n  ```math\n  a=1\n  b=2\n  ```\n- y', '- x\n\n  a = 1  \n  b = 2\n- y'],
    ['a\n\n    $$x^2$$', 'a\n\nx²'],
    ['- \\[ a = 1 \\\\ b = 2 \\]', '- a = 1  \n  b = 2'],
    ['\\[ x = f(y) \\]\n\\[ z = g(y) \\]', 'x = f(y)  \nz = g(y)'],
    [raw`2$\frac{1}{2}$ m$^2$`, '2\u00a01/2 m²'],
    ['Write `$x^2$` for $5.', raw`Write \$x^2$ for $5.`],
    [raw`It is $\boxed{\$0.05}$.`, 'It is $0.05.'],
    [raw`The $|x|$ of $\nosuch{*a*}$`, raw`The |x| of \nosuch{\*a\*}`],
  ])('%j is sent as %j, and so it stays', (source, sent) => {
    for (const text of [source, source.replaceAll('\n', '\r\n'), sent]) expect(textsOf(text)).toEqual([sent]);
  });

  it.each([
    'From $5 to $10, or $5-$10, or $5 and 10$.',
    '原价$5，现价$4；售价5$，原价6$。',
    'Set $PATH:$HOME, $a=$b, $1$2 and =SUM($A$1:$B$2).',
    raw`\[FIRING:2\] \[1\] \[a-z\] file\(s\) \(see note\) \(50%\) s/\(a\)/\1/`,
    'P@$$w0rd$$ costs $5-10$ in $FOO$',
    '\\begin{align} and \\end{align}',
    '```latex\n\\begin{equation}\nx^2\n\\end{equation}\n```',
    '```math\n\\nosuch{x}\n```',
    '```math\n  12\n+ 34\n```',
    'In `$x^2$` and {{ $a }} + {{ $b }}',
  ])('is not in %j', (text) => expect(deliver(text).changes.filter(({ kind }) => kind === 'math')).toEqual([]));

  it('is no heading when a rule is below its fence', () => {
    expect(textsOf('```math\nx^2\n```\n---\nb', { target: 'wecom-v2' })).toEqual(['x²\n\n---\n\nb']);
  });

  it('is not cut within a mixed number', () => {
    for (let maxSize = 20; maxSize < 32; maxSize++) {
      const texts = textsOf(raw`Stir in no more than $2\frac{1}{2}$ cups of the flour`, { chunking: { maxSize } });
      expect(texts.join('¦')).toContain('2\u00a01/2');
    }
  });

  it('is a change of its own width, which a quick fix writes', () => {
    const text = 'It is $r^2$ here.';
    expect(deliver(text).changes).toEqual([{ kind: 'math', start: 6, end: 11, text: 'r²' }]);
    const [{ fixes }] = checkText(text, { kind: 'reply' });
    expect(applyEdits(text, fixes[0].edits)).toBe('It is r² here.');
  });

  it.each([
    ['The first few words, and ', '$a*b*c + d + e = f$'],
    ['The first few words, and ', raw`\(a + b + c + d = f\)`],
    ['The first few words here\n\n', '$$\na + b\n+ c + d\n+ e $$'],
  ])('is kept whole and as written for Markdown, after %j', (lead, formula) => {
    expect(textsOf(lead + formula, { target: 'markdown', chunking: { maxSize: 38 } })).toEqual([lead.trim(), formula]);
  });

  it('is read alike in an edited text and a fresh one', () => {
    const settings = resolveSettings({ kind: 'reply' });
    const text = 'a $x^2$\n\n$$\nb\n\n+ c\n$$\n\n- \\[\n  d_1\n  \\]\n\n<think>\n\ne\n\n</think>\n\n2*3*4';
    const property = fc.property(
      fc.array(edit(['$$', '$', '\\]', '</think>', '\n\\begin{align}', '\\end{align}\n']), { maxLength: 4 }),
      (edits) => {
        const analysis = new Analysis(settings).update(text);
        for (const apply of edits) {
          analysis.plan();
          analysis.update(apply(analysis.text));
          expect(analysis.plan().changes()).toEqual(new Analysis(settings).update(analysis.text).plan().changes());
        }
      },
    );
    check(property, 40);
  });
});
