// Which characters of a block's text must be escaped. No more are, since a platform may show an escape it does not know.
import { blockOpenerIn, PUNCTUATION } from '../../markdown/escape';
import { matchRanges } from '../../markdown/markers';
import { formulaOpenersIn } from '../../intent/formulas/delimited';
import { partitionPoint } from '../../text/edits';
import { lineEnd } from '../../text/lines';
import type { Care, Part, Spelling } from './parts';

const SPECIAL = /\*+|_+|~{2,}|`+|[\\&<[\]!|]/g;
const HAS_SPECIAL = /[*_~`\\&<[\]!|]/;
const ADDRESS = /(?:https?(:)\/\/|www(\.))[^\s<]*<?/gi;
const LINE_START = /(?:^|\n {0,3}\t?)(?=[-#>+*_=|:~`[\d])|\n[ \t]+(?=[-+*\d])/g;
const WORD = /[\p{L}\p{N}]/u;

const holdsText = (part?: Part): boolean => part?.role === 'written' || part?.role === 'literal';

/** Offsets in `text`, which is the parts joined, in order. */
export function escapesIn(text: string, parts: readonly Part[], spelling: Spelling, care: Care): number[] {
  let reached = 0;
  const ends = parts.map((part) => (reached += part.text.length));
  const indexAt = (offset: number) => partitionPoint(ends, (end) => end <= offset);
  const isText = (offset: number) => holdsText(parts[indexAt(offset)]);
  const pairs = pairTest(text, parts, care);
  const escapes = new Set<number>();

  const hasSpecial = parts.some((part) => holdsText(part) && HAS_SPECIAL.test(part.text));
  for (const { index, 0: run } of hasSpecial ? text.matchAll(SPECIAL) : []) {
    const [before = ' ', after = ' '] = [text[index - 1], text[index + run.length]];
    for (let offset = index; offset < index + run.length; offset++) {
      const at = indexAt(offset);
      const { role, inLink } = parts[at] ?? {};
      const isLiteral = role === 'literal';
      if (!isLiteral && role !== 'written') continue;
      if (needsEscape()) escapes.add(offset);

      // What was written was not markup, but can become some at the joint with the next part.
      function needsEscape(): boolean {
        switch (run[0]) {
          case '\\':
            return after === '\n' || PUNCTUATION.test(after);
          case '&': {
            const length = /^&#?\w{1,32};/.exec(text.slice(offset, offset + 35))?.[0].length;
            return length !== undefined && (isLiteral || indexAt(offset + length - 1) !== at);
          }
          case '!':
            return after === '[' && !isText(offset + 1);
          case '|':
            return spelling.context === 'cell';
          case '<':
            return (
              spelling.dialect.escapes === 'entity' ||
              ((isLiteral || spelling.dialect.escapes === 'none') && /[^\s=<]/.test(after))
            );
          case '[':
            return isLiteral && inLink === true;
          case ']':
            return isLiteral && (inLink === true || after === '(');
          case '`':
            return isLiteral && pairs('`');
          default: {
            const isApart =
              /\s\s/.test(before + after) || (run.startsWith('_') && WORD.test(before) && WORD.test(after));
            const isInert = isApart && isText(index) && isText(index + run.length - 1);
            return isLiteral && !isInert && pairs(run.charAt(0));
          }
        }
      }
    }
  }
  for (const offset of blockOpeners(text, spelling)) if (isText(offset)) escapes.add(offset);
  const { extraMarkup } = spelling.dialect;
  for (const { start, end } of extraMarkup ? matchRanges(text, extraMarkup) : [])
    for (let offset = start; offset < end; offset++) if (isText(offset)) escapes.add(offset);
  // A formula that stood in code must stay as it is, if it is sent again.
  if (spelling.dialect.escapes !== 'none')
    for (const offset of formulaOpenersIn(text)) if (parts[indexAt(offset)]?.role === 'literal') escapes.add(offset);
  if (spelling.markers) addMarkers(text, spelling.markers, escapes, isText);
  if (escapes.size > 0 || care === 'padded')
    addJoints(text, escapes, care, (at) => isText(at) && !parts[indexAt(at)]?.inLink);
  return [...escapes].sort((a, b) => a - b);
}

/** Whether a run of a character has another to pair with. */
function pairTest(text: string, parts: readonly Part[], care: Care): (character: string) => boolean {
  const known = new Map<string, boolean>();
  return (character) => {
    let pairs = known.get(character);
    if (pairs === undefined) {
      let end = text.indexOf(character);
      while (text[end] === character) end++;
      const isDelimiter = parts.some((part) => part.node && part.text.includes(character));
      known.set(character, (pairs = care === 'padded' || isDelimiter || text.includes(character, end)));
    }
    return pairs;
  };
}

function blockOpeners(text: string, { context }: Spelling): number[] {
  if (context === 'heading') return Array.from(text.matchAll(/(?<![^ \t])#+$/g), ({ index }) => index);
  if (context !== 'paragraph') return [];
  const offsets: number[] = [];
  for (const match of text.matchAll(LINE_START)) {
    const index = match.index + match[0].length;
    const opener = blockOpenerIn(text.slice(index, lineEnd(text, index)), index === 0);
    if (opener === undefined) continue;
    // With only its first character escaped, the rest of a fence could still pair up.
    const run = /^(?:`+|~+)/.exec(text.slice(index))?.[0].length ?? 1;
    for (let step = 0; step < run; step++) offsets.push(index + opener + step);
  }
  return offsets;
}

/** A marker that stood in code is text now. It must show the same, and split nothing if it is sent again. */
function addMarkers(text: string, markers: RegExp, escapes: Set<number>, isText: (offset: number) => boolean): void {
  for (const { start, end } of matchRanges(text, markers)) {
    const offsets = Array.from({ length: end - start }, (_, step) => start + step).filter(isText);
    if (offsets.some((offset) => escapes.has(offset) && (offset > start || text[offset] === '<'))) continue;
    const last = offsets.findLast((offset) => offset > start && PUNCTUATION.test(text.charAt(offset)));
    const offset = last ?? offsets.findLast((each) => text.charAt(each).isWellFormed());
    if (offset !== undefined) escapes.add(offset);
  }
}

/** A bare address would show the escapes in it or right after it. Escaping its joint makes it plain text. */
function addJoints(text: string, escapes: Set<number>, care: Care, isText: (offset: number) => boolean): void {
  for (const { index, 0: address, 1: colon } of text.matchAll(ADDRESS)) {
    let isSpoiled = care === 'padded';
    for (let offset = index; offset < index + address.length && !isSpoiled; offset++) isSpoiled = escapes.has(offset);
    const joint = index + address.indexOf(colon ?? '.');
    if (isSpoiled && isText(joint)) escapes.add(joint);
  }
}
