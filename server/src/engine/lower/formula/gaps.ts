// What parts two expressions that stood side by side. A space would not: `1 −2` and `100 200` read as one.

export const WIDE_SPACE = '\u2003';
const WORD = String.raw`(?:[A-Za-z]{3}|\b(?=[a-z]?[aeiou]|[a-z]y\b)[a-z]{2}\b|s\.t|\p{sc=Han})`;
const ENDS_OPEN = new RegExp(String.raw`(?:${WORD}|(?!∞)[\p{Sm}\p{Ps},;:.，；：。…])$`, 'u');
const STARTS_VALUE = new RegExp(
  String.raw`^(?:(?:sin|cos|tan|log|lim)|(?!\(?${WORD})[−±]?[\p{L}\d\p{Ps}|√∛∞∑∫$])`,
  'u',
);
/** A short word, or a note such as the number of an equation. */
const ASIDE = /^(?:[a-zA-Z]{2}|\([^()]*\))$/;
const UNIT = /^[\p{L}°/⋅ ²³⁻¹]+$/u;
const RELATION = /[=<>≤≥≈≠]/;

export function sideBySide(left: string, right: string): string {
  if (left === '' || right === '') return left + right;
  const signed = right.replace(/^([−±]) (?=\S)/, '$1');
  const isUnit = /\d$/.test(left) && UNIT.test(signed);
  const areTwo = !isUnit && !ENDS_OPEN.test(left.slice(-4)) && STARTS_VALUE.test(signed) && !ASIDE.test(signed);
  return left + (areTwo ? ', ' : WIDE_SPACE) + signed;
}

/** A row of an alignment, whose cells are parts of equations. Every second one may start another. */
export function alignedRow(cells: readonly string[]): string {
  const lastRelation = cells.findLastIndex((cell) => RELATION.test(cell));
  return cells.reduce((line, cell, column) => {
    if (line === '' || cell === '') return line + cell;
    const endsOperand = /[^\s\p{Sm}]$|∞$/u.test(line);
    const startsAnother = (column % 2 === 0 ? column <= lastRelation : RELATION.test(cell)) && RELATION.test(line);
    if (endsOperand && startsAnother && !RELATION.test(cell.charAt(0))) return sideBySide(line, cell);
    return line + (endsOperand && /^[^\p{Sm}]|^−\d/u.test(cell) ? WIDE_SPACE : ' ') + cell;
  }, '');
}
