// The markup that a text's author meant, in whichever dialect it is written: Markdown, HTML or Slack's links.
import { decodeCharacters } from '../../markdown/characters';
import { byPosition } from '../../text/edits';
import type { Range } from '../../types';

export type Style = 'bold' | 'italic' | 'bold-italic' | 'underline' | 'strikethrough' | 'code';

/** What stands between `open` and `close` is its content. */
export interface Markup {
  /** `other` is an HTML element that shows only its content, and `line` one that also ends the line. */
  kind:
    | Style
    | 'fence'
    | 'link'
    | 'image'
    | 'heading'
    | 'table'
    | 'quote'
    | 'break'
    | 'item'
    | 'line'
    | 'other'
    | 'entity'
    | 'comment';
  open: Range;
  /** Empty where nothing closes it. */
  close: Range;
  address?: Range;
  isHtml?: boolean;
}

/** Far more than a message can hold. Once those are fixed, the next are found. */
const MOST = 1000;

const ELEMENTS = new Map<string, Markup['kind']>(
  Object.entries({
    bold: 'b strong',
    italic: 'i em',
    underline: 'u ins',
    strikethrough: 's strike del',
    code: 'code tt kbd',
    fence: 'pre',
    link: 'a',
    heading: 'h1 h2 h3 h4 h5 h6',
    break: 'br hr',
    item: 'li',
    line: 'p div tr blockquote ul ol',
    other: 'font span small big center sub sup table thead tbody td th',
  }).flatMap(([kind, names]) => names.split(' ').map((name) => [name, kind as Markup['kind']] as const)),
);
const HTML_TAG = /<(\/?)([a-z][a-z\d]*)(?:\s[^<>]{0,2000})?\/?>/gi;
const HREF = /\shref\s*=\s*(?:"([^"]*)|'([^']*)|([^\s>]+))/di;

const NOT_IN_WORD = String.raw`(?<![\p{L}\p{N}_*\\])`;
/** Chinese has no spaces, so there a pair may touch a word. With a letter on both sides it is a product or a name. */
const single = (sign: string) =>
  new RegExp(
    String.raw`${NOT_IN_WORD}(?<open>${sign})(?![\s${sign}])[^${sign}\r\n]{1,500}?(?<!\s)(?<close>${sign})(?![\w*])`,
    'dgu',
  );
const double = (signs: string) =>
  new RegExp(String.raw`(?<![\w*~\\])(?<open>${signs})(?![\s*_~]).{1,2000}?(?<![\s\\])(?<close>${signs})`, 'dg');

/** Their content is no markup. */
const CODE: [Markup['kind'], RegExp][] = [
  ['fence', /(?<open>```(?:[\w+-]*[ \t]*\r?\n)?)(?:(?!```)[^])+?(?<close>(?:\r?\n[ \t]*)?```)/dg],
  ['code', /(?<![`\\])(?<open>`)[^`\r\n]+(?<close>`)/dg],
];
const ADDRESS = String.raw`(?<address>(?:[^\s()]|\([^\s()]*\)){1,2000})`;
const LABEL = String.raw`(?:[^[\]\r\n]|\[[^[\]\r\n]*\]){0,500}`;
const LINKS: [Markup['kind'], RegExp][] = [
  ['image', new RegExp(String.raw`(?<open>!\[)${LABEL}(?<close>\]\(${ADDRESS}\))`, 'dg')],
  ['link', new RegExp(String.raw`(?<![\w\\])(?<open>\[)${LABEL}(?<close>\]\(${ADDRESS}\))`, 'dg')],
  ['link', /(?<open><(?<address>(?:https?:\/\/|x+(?![a-z]))[^\s<>|]*)\|)[^<>\r\n]+(?<close>>)/dg],
];
const TEXT: [Markup['kind'], RegExp][] = [
  ['heading', /^[ \t]*(?<open>#{1,6}[ \t]+)(?:.*\S)(?<close>)/dgm],
  ['bold-italic', double('\\*\\*\\*')],
  ['bold', double('\\*\\*')],
  // `__init__` is a name, and `__年__月` has blanks to fill in.
  ['bold', /(?<![\p{L}\p{N}_\\])(?<open>__)(?!\s|\w+__)[^_\r\n]{1,500}(?<![\s\\])(?<close>__)(?![\p{L}\p{N}_])/dgu],
  ['strikethrough', double('~~')],
  ['italic', single('\\*')],
  ['italic', single('_')],
];
const TABLE = /^[ \t]*(?<open>\|.*\|[ \t]*\r?\n[ \t]*\|(?=.*-)[-:| \t]*\|)[ \t]*(?:(?:\r?\n[ \t]*)+\|.*)+(?<close>)/dgm;
/** "> 90%" is a comparison. */
const QUOTE = /^(?<open>>(?: (?!\d)|$))(?<close>)/dgm;
const ENTITY = /(?<open>&#?\w{2,31};)(?<close>)/dg;
/** Any other sign of ASCII may be written as an entity just so that it is no markup. */
const SPELLED = /^(?:[<>&"']|[^\0-\x7f\uFFFD]+)$/;
const COMMENT = /(?<open>^<!--(?:(?!-->)[^]){0,4000}-->\r?\n|<!--[^]{0,4000}?-->)(?<close>)/dgm;
const BARE_ADDRESS = /https?:\/\/[^\s<>|*]+/g;

const rangeOf = ([start, end]: [number, number] = [0, 0]): Range => ({ start, end });

/** In order. What a pattern has taken is hidden from those after it. */
export function markupIn(original: string): { all: Markup[]; prose: string } {
  const all: Markup[] = [];
  const characters = original.split('');
  const hide = ({ start, end }: Range, filler = 'x') => characters.fill(filler, start, end);

  function take(found: Markup[]): void {
    for (const markup of found) {
      const { kind, open, close } = markup;
      if (kind === 'code' || kind === 'fence') hide({ start: open.end, end: close.start });
      // Punctuation, so that the markup beside it still starts and ends a word.
      for (const delimiter of [open, close]) hide(delimiter, '"');
      all.push(markup);
    }
  }
  const find = ([kind, pattern]: [Markup['kind'], RegExp]): Markup[] =>
    Array.from(characters.join('').matchAll(pattern), ({ indices }) => {
      const { open, close, address } = indices?.groups ?? {};
      return { kind, open: rangeOf(open), close: rangeOf(close), address: address && rangeOf(address) };
    });

  for (const entry of CODE) take(find(entry));
  take(find(['comment', COMMENT]));
  take(elementsIn(characters.join('')));
  for (const entry of LINKS) take(find(entry));
  for (const { index, 0: address } of characters.join('').matchAll(BARE_ADDRESS))
    hide({ start: index, end: index + address.length });
  for (const entry of TEXT) take(find(entry));
  take(
    find(['entity', ENTITY]).filter(({ open }) => SPELLED.test(decodeCharacters(original.slice(open.start, open.end)))),
  );
  all.push(...find(['table', TABLE]), ...find(['quote', QUOTE]));
  return { all: all.sort((a, b) => byPosition(a.open, b.open)).slice(0, MOST), prose: characters.join('') };
}

function elementsIn(text: string): Markup[] {
  const elements: Markup[] = [];
  const open = new Map<string, Markup[]>();
  for (const { 0: tag, 1: slash, 2: written = '', index } of text.matchAll(HTML_TAG)) {
    const name = written.toLowerCase();
    const kind = ELEMENTS.get(name);
    if (!kind) continue;
    const range = { start: index, end: index + tag.length };
    const opener = slash ? open.get(name)?.pop() : undefined;
    if (opener) opener.close = range;
    if (opener || (slash && kind !== 'break')) continue;
    const [start, end] = HREF.exec(tag)?.indices?.slice(1).find(Boolean) ?? [];
    const address = start === undefined || end === undefined ? undefined : { start: index + start, end: index + end };
    const element = { kind, open: range, close: { start: range.end, end: range.end }, address, isHtml: true };
    elements.push(element);
    if (kind !== 'break') open.set(name, [...(open.get(name) ?? []).slice(-20), element]);
  }
  // A word in angle brackets is no element unless something closes it.
  return elements.filter(({ kind, close }) => close.end > close.start || /^(?:break|item|line)$/.test(kind));
}
