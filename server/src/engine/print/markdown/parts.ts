// Spans as the parts of a line of Markdown, before anything in them is escaped.
import { codeSpan } from '../../markdown/code';
import { destination, NO_BREAK_SPACE, PUNCTUATION, ZERO_WIDTH_SPACE } from '../../markdown/escape';
import { flanksOf } from '../../markdown/flanks';
import { walk } from '../../message/spans';
import { NOWHERE, type Mark, type Span } from '../../message/tree';
import type { MarkdownDialect } from '../../targets/target';
import type { Edit, Range } from '../../types';
import { disarmed, shielded } from './shield';

export interface Spelling {
  dialect: MarkdownDialect;
  context: 'paragraph' | 'heading' | 'cell' | 'raw';
  markers?: RegExp;
}

/**
 * How far to depart from what was written. `written` changes only what lowering made. `escaped` escapes wherever
 * markup could arise. `padded` also sets every delimiter apart, and cannot be misread.
 */
export type Care = 'written' | 'escaped' | 'padded';

export interface Part extends Edit {
  /** `written` and `literal` are text. A parser is to make nothing of what is `opaque`. */
  role: 'written' | 'literal' | 'markup' | 'opaque';
  /** What a parser is to find from here to the part of the same `key`. */
  node?: { type: string; key: object };
  edge?: 'open' | 'close';
  inLink?: boolean;
}

const NODE_TYPES = { strong: 'strong', emphasis: 'emphasis', strike: 'delete', link: 'link' };
const DELIMITERS = { strong: '**', emphasis: '*', strike: '~~' };
const ENTITIES: Partial<Record<string, string>> = { '<': '&lt;', '&': '&amp;' };

/** A character that is not to be markup. */
export function escaped(character: string, { dialect: { escapes }, context }: Spelling): string {
  if (character === ' ' || character === '\t') return NO_BREAK_SPACE;
  // Such a dialect gets a pipe in a cell only through `keep`.
  if (escapes === 'none') return character === '|' && context === 'cell' ? '\\|' : disarmed(character);
  if (escapes === 'backslash' && PUNCTUATION.test(character)) return ENTITIES[character] ?? `\\${character}`;
  return `&#${character.codePointAt(0) ?? 0};`;
}

/** For what takes no escape. */
export const withInertMentions = (text: string, { inert }: MarkdownDialect): string =>
  inert ? text.replace(inert, `<${ZERO_WIDTH_SPACE}`) : text;

export function partsOf(spans: readonly Span[], spelling: Spelling, care: Care): Part[] {
  const { dialect } = spelling;
  const parts: Part[] = [];
  const addSpan = (span: Span) => {
    const added = partOfSpan(span, spelling, care);
    if (span.type !== 'text' && span.type !== 'tag') added.text = withInertMentions(added.text, dialect);
    // Their backticks would run together.
    if (span.type === 'code' && parts.at(-1)?.node?.type === 'inlineCode')
      parts.push(part(NOWHERE, ZERO_WIDTH_SPACE, 'markup'));
    parts.push(added);
  };
  const addEdge = (edge: 'open' | 'close') => (mark: Mark, isRepeat: boolean) => {
    if (isRepeat && care !== 'written') return;
    const { type, start, end, content } = mark;
    const text = withInertMentions(delimitersOf(mark, care, dialect)[edge === 'open' ? 0 : 1], dialect);
    const range = edge === 'open' ? { start, end: content.start } : { start: content.end, end };
    if (type === 'font' || type === 'spoiler') parts.push(part(range, text, 'opaque'));
    else parts.push(part(range, text, 'markup', { node: { type: NODE_TYPES[type], key: mark }, edge }));
  };
  const content = dialect.escapes === 'none' ? shielded(spans, care !== 'written') : spans;
  walk(content, { open: addEdge('open'), close: addEdge('close'), span: addSpan });
  if (care !== 'written') pad(parts, care);
  return parts;
}

function part(
  { start, end }: Range,
  text: string,
  role: Part['role'],
  more?: Pick<Part, 'node' | 'edge' | 'inLink'>,
): Part {
  return { start, end, text, role, node: more?.node, edge: more?.edge, inLink: more?.inLink };
}

function delimitersOf(
  { type, opener, closer, url = '' }: Mark,
  care: Care,
  { escapes }: MarkdownDialect,
): [string, string] {
  const isKept = care === 'written' && !(escapes === 'none' && opener === '__');
  if (isKept || type === 'font' || type === 'spoiler' || opener === '[') return [opener, closer];
  return type === 'link' ? ['[', `](${destination(url)})`] : [DELIMITERS[type], DELIMITERS[type]];
}

function partOfSpan(span: Span, spelling: Spelling, care: Care): Part {
  const { type, text, written, marks } = span;
  const { dialect, context } = spelling;
  if (type === 'break') return breakPart(span, spelling);
  if (context === 'raw') return part(span, written ?? text, 'markup');
  if (type === 'code' || type === 'image') {
    const source =
      written ??
      (type === 'code'
        ? codeSpan(context === 'cell' ? text.replaceAll('|', '\\|') : text)
        : `![](${destination(span.url ?? '')})`);
    return part(span, source, 'markup', { node: { type: type === 'code' ? 'inlineCode' : type, key: span } });
  }
  if (type !== 'text') return part(span, text, 'opaque');

  const link = marks.find((mark) => mark.type === 'link');
  if (link && link.opener !== '[' && care === 'written') return part(span, text, 'markup');
  if (written !== undefined && written !== text) {
    const isRespelled =
      written.startsWith('\\') && dialect.lineBreak && (text === '<' || dialect.escapes !== 'backslash');
    return part(span, isRespelled ? escaped(text, spelling) : written, 'markup');
  }
  const isLiteral = written === undefined || care !== 'written';
  return part(span, text, isLiteral ? 'literal' : 'written', link && { inLink: true });
}

function breakPart(span: Span, { dialect: { lineBreak }, context }: Spelling): Part {
  const { written, indent = '' } = span;
  if (context === 'heading') return part(span, ' ', 'markup');
  if (written?.startsWith('<')) return part(span, written, 'opaque');
  if (context === 'cell' || lineBreak === '<br>') return part(span, '<br>', 'opaque');
  const isKept = written !== undefined && (lineBreak === undefined || written.startsWith('  '));
  return part(span, (isKept ? written : context === 'raw' ? '\n' : (lineBreak ?? '  \n')) + indent, 'markup');
}

/** Between a letter and punctuation, a delimiter opens or closes nothing. A zero-width space counts as a letter. */
function pad(parts: Part[], care: Care): void {
  const isDelimiter = (each?: Part) => each?.edge !== undefined && each.node?.type !== 'link';
  for (let first = 0, opening; (opening = parts[first]); first++) {
    if (!isDelimiter(opening)) continue;
    if (care === 'padded') {
      opening.text = ZERO_WIDTH_SPACE + opening.text + ZERO_WIDTH_SPACE;
      continue;
    }
    const before = parts[first - 1]?.text.at(-1);
    while (isDelimiter(parts[first + 1]) && parts[first + 1]?.edge === opening.edge) first++;
    const { opens, closes } = flanksOf('*', before, parts[first + 1]?.text[0]);
    const last = parts[first] ?? opening;
    if (opening.edge === 'open' && !opens) last.text += ZERO_WIDTH_SPACE;
    if (opening.edge === 'close' && !closes) opening.text = ZERO_WIDTH_SPACE + opening.text;
  }
}
