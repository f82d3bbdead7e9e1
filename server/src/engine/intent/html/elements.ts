// The HTML elements that only format a text, each with both its tags.
import { decodeCharacters } from '../../markdown/characters';
import { nodeOf, type Node } from '../../markdown/node';

const INLINE = /^(?:a|b|strong|i|em|s|del|strike|u|code|kbd|su[bp])$/;
const BLOCK = /^(?:p|h[1-6]|pre|blockquote|[uo]l|table|summary)$/;
/** What has a meaning only inside a list or a table. Its closer may be left out. */
const PART = /^(?:li|caption|t(?:head|body|foot)|t[rhd])$/;
const MAX_DEPTH = 20;

export const isInline = ({ label = '' }: Node): boolean => INLINE.test(label);
export const formats = (name: string): boolean => INLINE.test(name) || BLOCK.test(name) || PART.test(name);

export function tagOf(text: string, node: Node): { name: string; closes: boolean } | undefined {
  if (node.type !== 'html') return undefined;
  const [, slash, name] = /^<(\/?)([a-z][a-z\d]*)[\s/>]/i.exec(text.slice(node.start, node.start + 14)) ?? [];
  return name === undefined ? name : { name: name.toLowerCase(), closes: slash === '/' };
}

const endsBefore = (open = '', next: string): boolean =>
  (open === next && /^(?:li|tr|p)$/.test(next)) || (/^t[hd]$/.test(open) && /^t[hdr]$/.test(next));

/** In "use <b> and </b> for bold", each tag stands apart as a word of the sentence does. */
const areNamed = (text: string, opener: Node, closer: Node): boolean =>
  /\p{L},? $/u.test(text.slice(Math.max(0, opener.start - 3), opener.start)) &&
  /^[ ,]/.test(text.charAt(opener.end)) &&
  text[closer.start - 1] === ' ';

/** `nodes`, with each pair of formatting tags and all between them as an element, whose `label` is its name. */
export function elementsOf(text: string, nodes: readonly Node[]): Node[] {
  const root: Node[] = [];
  const open: { tag: Node; name: string; children: Node[] }[] = [];
  const siblings = () => open.at(-1)?.children ?? root;
  /** Without a `closer`, only a part is an element. */
  const close = (at: number, closer?: Node) => {
    const { tag, name = '', children = [] } = open.pop() ?? {};
    if (!tag) return;
    if (closer ? !areNamed(text, tag, closer) : PART.test(name) && open.length > 0) {
      const content = { start: tag.end, end: at };
      siblings().push(nodeOf('element', tag.start, closer?.end ?? at, { label: name, content, children }));
    } else for (const node of [tag, ...children, ...(closer ? [closer] : [])]) siblings().push(node);
  };

  for (const node of nodes) {
    const { name = '', closes } = tagOf(text, node) ?? {};
    const depth = closes ? open.findLastIndex((each) => each.name === name) : -1;
    if (depth >= 0) while (open.length > depth) close(node.start, open.length === depth + 1 ? node : undefined);
    else if (closes === false && formats(name) && open.length < MAX_DEPTH) {
      while (endsBefore(open.at(-1)?.name, name)) close(node.start);
      open.push({ tag: node, name, children: [] });
    } else {
      if (node.children.length > 0) node.children = elementsOf(text, node.children);
      siblings().push(node);
    }
  }
  while (open.length > 0) close(nodes.at(-1)?.end ?? 0);
  return root;
}

const openerOf = (text: string, { start, content }: Node): string => text.slice(start, content?.start);

export function attributeOf(text: string, element: Node, name: string): string | undefined {
  const pattern = new RegExp(String.raw`\s${name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))`, 'i');
  const [, double, single, bare] = pattern.exec(openerOf(text, element)) ?? [];
  const value = double ?? single ?? bare;
  return value && decodeHtml(value).trim();
}

/** A backslash is no escape in HTML. */
export const decodeHtml = (html: string): string => decodeCharacters(html.replaceAll('\\', '\\\\'));

/** What an element of code shows. */
export const codeIn = (text: string, { content }: Node): string =>
  decodeHtml(text.slice(content?.start, content?.end).replace(/<\/?(?:code|kbd|[abi]|span|strong|em)\b[^<>]*>/gi, ''));

/** Markdown can only count up by one, in digits. */
export const hasOwnNumbering = (text: string, list: Node): boolean =>
  [list, ...list.children].some((each) =>
    /\s(?:reversed|value\s*=|type\s*=\s*["']?[ai])/i.test(each.type === 'element' ? openerOf(text, each) : ''),
  );

export const firstNumberOf = (text: string, list: Node): number | undefined =>
  list.label === 'ol' ? Number(/^\d{1,8}$/.exec(attributeOf(text, list, 'start') ?? '')?.[0] ?? 1) : undefined;
