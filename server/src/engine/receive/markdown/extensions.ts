// What a platform adds to Markdown: Telegram's `$formula$`, `==highlight==` and `||spoiler||`, and Feishu's `<text_tag>`.
import { byPosition, replacement } from '../../text/edits';
import type { Target } from '../../targets/target';
import type { Edit, Range } from '../../types';
import { nodesOf, rangeOf } from './nodes';

/** A price is no formula: in "$5 and $6", a space stands before the second sign and a digit after it. */
const FORMULA = /\\[^]|\$\$([^$\0]+)\$\$|\$(?!\s)([^$\0\n]*[^$\0\s\\])\$(?!\d)/g;
const PAIRS = [
  ['mark', /==(?![\s=])[^\0]{1,2000}?(?<![\s\\])==/g],
  ['tg-spoiler', /\|\|(?![\s|])[^\0]{1,2000}?(?<![\s\\])\|\|/g],
] as const;

/** The edits that write each of them as an HTML element, which the parser knows. */
export function asHtml(text: string, { elements = [] }: Target): Edit[] {
  if (elements.includes('tg-math') && /\$|==|\|\|/.test(text)) return signsAsTags(text);
  if (!elements.includes('text-tag') || !text.includes('<text_tag')) return [];
  const underscores = proseOf(text).matchAll(/(?<=(?<!\\)<\/?text)_(?=tag\b)/g);
  return Array.from(underscores, ({ index }) => ({ start: index, end: index + 1, text: '-' }));
}

function signsAsTags(text: string): Edit[] {
  const edits: Edit[] = [];
  const prose = proseOf(text).replace(FORMULA, (found, block?: string, inline?: string, start = 0) => {
    const range = { start: Number(start), end: Number(start) + found.length };
    const source = text.slice(range.start, range.end).replace(/^\$+\s*|\s*\$+$/g, '');
    if (block ?? inline) edits.push(replacement(range, `<tg-math>${escaped(source)}</tg-math>`));
    return 'x'.repeat(found.length);
  });
  for (const [name, pattern] of PAIRS)
    for (const { index: start, 0: found } of prose.matchAll(pattern)) {
      const end = start + found.length;
      edits.push({ start, end: start + 2, text: `<${name}>` }, { start: end - 2, end, text: `</${name}>` });
    }
  return edits.sort(byPosition);
}

const escaped = (formula: string): string => formula.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');

/** `text` with NUL between its paragraphs and cells, and letters in place of code, tags and addresses. */
function proseOf(text: string): string {
  const characters = new Array<string>(text.length).fill('\0');
  const hide = ({ start, end }: Range) => characters.fill('x', start, end);
  const show = ({ start, end }: Range) => {
    for (let offset = start; offset < end; offset++) characters[offset] = text.charAt(offset);
  };
  for (const node of nodesOf(text)) {
    const range = rangeOf(node);
    if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'tableCell')
      show({ start: rangeOf(node.children[0]).start, end: rangeOf(node.children.at(-1)).end });
    else if (/^(?:inlineCode|html|link|image)$/.test(node.type)) hide(range);
    if (node.type === 'link' && text[range.start] === '[') node.children.map(rangeOf).forEach(show);
  }
  return characters.join('');
}
