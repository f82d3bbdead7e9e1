const PUNCTUATION = /[\p{P}\p{S}]/u;

type Neighbour = 'space' | 'punctuation' | 'word';

const kindOf = (unit = ' '): Neighbour => (/\s/.test(unit) ? 'space' : PUNCTUATION.test(unit) ? 'punctuation' : 'word');

const isDelimiter = (unit?: string): boolean => unit === '*' || unit === '_' || unit === '~';

/** Whether a run of `character` between two UTF-16 units can open and close emphasis, as remark judges it. */
export function flanksOf(character: string, before?: string, after?: string): { opens: boolean; closes: boolean } {
  const [left, right] = [kindOf(before), kindOf(after)];
  const joins = character !== '~';
  const opens = right === 'word' || (right === 'punctuation' && left !== 'word') || (joins && isDelimiter(after));
  const closes = left === 'word' || (left === 'punctuation' && right !== 'word') || (joins && isDelimiter(before));
  if (character !== '_') return { opens, closes };
  return { opens: opens && (left !== 'word' || !closes), closes: closes && (right !== 'word' || !opens) };
}
