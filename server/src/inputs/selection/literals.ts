// What stands between a string's quotes, as the program gets it.
import { overlaps, replacement, type Edit, type Range } from '../../engine/service';
import { unescapes } from '../escapes';
import { indents, matches } from './indents';
import { holeEnd, type Quoting } from './tokens';

/** A range of a document, and the edits in it that make a text. */
export interface Stretch extends Range {
  edits: Edit[];
}

/** An expression as a template tag, which the preview draws as a placeholder and no rule reads. */
export function placeholder(expression: string): string {
  const line = expression.trim().replace(/\s+/g, ' ');
  // Double braces would end the tag, and a backtick would open code.
  return `{{ ${line.replace(/([{}])(?=\1)/g, '$1 ').replaceAll('`', "'")} }}`;
}

export function bodyEdits(source: string, body: Range, quoting: Quoting): Edit[] {
  const { closer, raw, doubled, isDedented } = quoting;
  const holes = holeEdits(source, body, quoting);
  const quotes = doubled ? matches(source, body, new RegExp(closer + closer, 'g')) : [];
  const others = [
    ...(raw ? [] : unescapes(source, body)),
    ...quotes.map((range) => replacement(range, closer)),
    ...(isDedented ? indents(source, body) : []),
  ];
  return [...holes, ...others.filter((edit) => !holes.some((hole) => overlaps(hole, edit)))];
}

function holeEdits(source: string, body: Range, quoting: Quoting): Edit[] {
  const { hole } = quoting;
  if (!hole) return [];
  const edits: Edit[] = [];
  for (const range of matches(source, body, hole === '{' ? /\{\{?|\}\}/g : /\\[^]|[$#]\{/g)) {
    const { start } = range;
    if (start < (edits.at(-1)?.end ?? 0)) continue;
    const isDoubledBrace = hole === '{' && range.end - start === 2;
    const end = isDoubledBrace ? range.end : holeEnd(source, start, quoting);
    if (end === undefined || end > body.end) continue;
    const expression = source.slice(start + hole.length, end - 1);
    if (isDoubledBrace) edits.push(replacement(range, source.charAt(start)));
    // A plain `${name}` is a tag as it stands.
    else if (hole !== '${' || /[{`\\\n]/.test(expression)) edits.push({ start, end, text: placeholder(expression) });
  }
  return edits;
}
