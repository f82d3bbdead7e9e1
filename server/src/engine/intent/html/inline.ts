// Links, code and emphasis of HTML, as the nodes that Markdown has for them.
import type { Intent } from '../../markdown/deviation';
import type { InlineIntent, InlineReader } from '../../markdown/inline/reader';
import { wordsOf } from '../../markdown/headings';
import { descendants, literalOf, nodeOf, type Node } from '../../markdown/node';
import { SCHEMES } from '../../targets';
import { plainScript, smallScript } from '../../text/scripts';
import type { Range } from '../../types';
import {
  attributeOf,
  codeIn,
  decodeHtml,
  elementsOf,
  firstNumberOf,
  formats,
  hasOwnNumbering,
  isInline,
  tagOf,
} from './elements';

const STYLES: Partial<Record<string, Node['type']>> = {
  ...{ b: 'strong', strong: 'strong', summary: 'strong', i: 'emphasis', em: 'emphasis' },
  ...{ s: 'delete', del: 'delete', strike: 'delete' },
};
const SAFE = new RegExp(`^(?:${SCHEMES.join('|')}):`, 'i');
const HAS_SCHEME = /^[a-z][a-z\d+.\s-]*:/i;

/** What it holds, without its tags. */
function unwrapped({ start, end, content = { start, end }, children }: Node, before = ''): Node[] {
  return [literalOf({ start, end: content.start }, before), ...children, literalOf({ start: content.end, end }, '')];
}

/** An address that could run something leaves only its label. One without a scheme leads nowhere from a chat. */
export function linkTo(address: string, node: Node): Node[] | undefined {
  if (!SAFE.test(address)) return HAS_SCHEME.test(address) ? unwrapped(node) : undefined;
  return [{ ...node, type: 'link', url: address.replace(/[\t\r\n]/g, ''), label: undefined, guessed: true }];
}

function scriptOf(text: string, element: Node): Node[] {
  const level = element.label === 'sup' ? '^' : '_';
  const { content = element, children } = element;
  const script =
    children.length > 0 ? wordsOf(text, content, children) : decodeHtml(text.slice(content.start, content.end)).trim();
  // A citation needs no raising.
  if (
    /^\[.*\]$/.test(script) ||
    descendants(children).some(({ type }) => /^(?:link|image|element|formula)$/.test(type))
  )
    return unwrapped(element, children.length > 0 && /\d/.test(text.charAt(element.start - 1)) ? level : '');
  return [literalOf(element, smallScript(level, script.replace('-', '−')) ?? plainScript(level, script))];
}

/** Where it can be no block, as in a table's cell, a list or a paragraph is lines. */
function asNodes(text: string, element: Node, marker?: string): Node[] | undefined {
  const { label: name = '', start, end } = element;
  const lineBreak = (offset: number) => nodeOf('break', offset, offset, { guessed: true });
  if (/^(?:code|kbd|pre)$/.test(name))
    return [nodeOf('inlineCode', start, end, { value: codeIn(text, element), guessed: true })];
  if (name === 'sup' || name === 'sub') return scriptOf(text, element);
  if (/^t|^caption$/.test(name) || (name === 'li' && !marker) || (name === 'ol' && hasOwnNumbering(text, element)))
    return undefined;

  let number = firstNumberOf(text, element);
  const markerOf = ({ label }: Node) =>
    label !== 'li' || !/^[uo]l$/.test(name) ? undefined : number === undefined ? '- ' : `${number++}. `;
  const node = { ...element, children: element.children.flatMap((child) => converted(text, child, markerOf(child))) };
  if (name === 'a') return linkTo(attributeOf(text, element, 'href') ?? '', node);
  const style = /^h\d$/.test(name) ? 'strong' : STYLES[name];
  const nodes = style ? [{ ...node, type: style, guessed: true }] : unwrapped(node, marker);
  return isInline(element) ? nodes : [lineBreak(start), ...nodes, lineBreak(end)];
}

function converted(text: string, node: Node, marker?: string): Node[] {
  if (node.type !== 'element') return [{ ...node, children: node.children.flatMap((child) => converted(text, child)) }];
  const { start, end, content = node, children } = node;
  const tags = [nodeOf('html', start, content.start), nodeOf('html', content.end, end)].filter(
    (tag) => tag.start < tag.end,
  );
  return (
    asNodes(text, node, marker) ??
    tags.toSpliced(1, 0, ...children.slice(0, 1000).flatMap((child) => converted(text, child)))
  );
}

const script: Intent = { name: 'script', change: 'math' };

export const formattingTags: InlineIntent = {
  name: 'formatting-tags',
  change: 'html',
  finish(reader, nodes) {
    const { text, options } = reader;
    if (
      options.block === 'html' ||
      !text.includes('</') ||
      !reader.nodes.some((node) => formats(tagOf(text, node)?.name ?? ''))
    )
      return nodes;
    const record = (node: Node): Node[] => {
      if (node.type !== 'element') return [{ ...node, children: node.children.flatMap(record) }];
      const read = converted(options.source ?? text, node);
      if (read.some(({ guessed }) => guessed))
        reader.deviate(/^su[bp]$/.test(node.label ?? '') ? script : formattingTags, node);
      return read;
    };
    return elementsOf(text, nodes).flatMap(record);
  },
};

/** Whether words stand before it on its line, in a sentence that goes on after it. */
function isInSentence({ text }: InlineReader, { start, end }: Range, goesOn: RegExp): boolean {
  return (
    /[\p{L}\p{N},，(（"“][ \t]?$/u.test(text.slice(Math.max(0, start - 3), start)) &&
    goesOn.test(text.slice(end, end + 3))
  );
}

const NAMED = [
  // A comment with no figure in it, between spaces and before a small letter. Or one that holds only a name, a placeholder or its sentence's own words.
  [/(?<= )<!--(?!\s*chatmd-)(?:(?!-->)[^\r\n\d]){0,400}-->/y, /^ [\p{Ll}\p{Lo}]/u],
  [
    /<!--(?!\s*chatmd-) ?(?:[a-z][\w-]{0,40}(?: [a-z][\w-]{0,40})?|\p{Lo}{1,4}|[.…]+) ?-->/iuy,
    /^(?![*_])(?:[ \t][\p{L}\p{N}]|[ \t]?[\p{Lo}\p{Po}\p{Pe}\p{Pf}])/u,
  ],
  [/(?<= )<!--(?: [a-z]{1,20}){1,8} -->/y, /^[.,;]/],
  // A break or a colour's end before a stop or, set off by spaces and with no other near, before a small letter.
  [/<br\s*\/?>/iy, /^[.,;，。；、)）"”](?!\w)/],
  [/(?<= )(?<!<br[^]{0,200})<br\s*\/?>(?![^]{0,200}<br)/iy, /^ \p{Ll}/u],
  [/(?<!<font[^]{0,999})(?<= )<\/font>/iy, /^ \p{Ll}/u],
] as const;

/** A delivery would obey a tag that a sentence speaks of, and leave a hole in the sentence. */
export const namedTag: InlineIntent = {
  name: 'named-tag',
  change: 'html',
  at: '<',
  span(reader, start) {
    // A cell has no other way to break a line.
    if (reader.options.block === 'tableCell' && /^<br/i.test(reader.text.slice(start, start + 3))) return undefined;
    for (const [tag, goesOn] of NAMED) {
      tag.lastIndex = start;
      const source = tag.exec(reader.text)?.[0] ?? '';
      const range = { start, end: start + source.length };
      if (source === '' || !isInSentence(reader, range, goesOn)) continue;
      reader.deviate(namedTag, range);
      return [literalOf(range, (reader.options.source ?? reader.text).slice(start, range.end))];
    }
    return undefined;
  },
};

/** A chat folds nothing, so the end of `<details>` means nothing, also where it shares a line with the last of its text. */
export const detailsEnd: InlineIntent = {
  name: 'details-end',
  change: 'html',
  at: '<',
  span(reader, start) {
    const tag = /^\S<\/details>(?![^\r\n])/i.exec(reader.text.slice(start - 1, start + 11))?.[0];
    if (!tag || reader.text.lastIndexOf('<details', start) >= 0) return undefined;
    const range = { start, end: start - 1 + tag.length };
    reader.deviate(detailsEnd, range);
    return [literalOf(range, '')];
  },
};

/** A comment that starts a block or follows a sentence hides the rest of the block, also where the reply was cut off. */
export const openComment: InlineIntent = {
  name: 'open-comment',
  change: 'html',
  at: '<',
  span({ text, options }, start) {
    if (!text.startsWith('<!--', start)) return undefined;
    const isApart =
      start === 0 ? options.block === 'html' : /(?:[.!?] |[。！？] ?)$/.test(text.slice(Math.max(0, start - 2), start));
    // A reply that was cut off ends in no stop, as "<!-- opens a comment." does.
    const isNamed = start > 0 && /[.!?。！？]/.test(text.slice(-1));
    return isApart && !isNamed && text.lastIndexOf('-->') < start ? [nodeOf('html', start, text.length)] : undefined;
  },
};
