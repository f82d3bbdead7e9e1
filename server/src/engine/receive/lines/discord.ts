// What Discord draws of its Markdown.
import { TARGETS } from '../../targets';
import { anchor, element, notifying, text } from '../elements';
import { bareAddress, token, type Form, type Syntax } from './scan';

const MARKER = String.raw`(?:[-*]|\d+\.)`;
const ESCAPED_OR_ANY = String.raw`(?:\\[^]|[^\\])`;

const style = (pattern: string, tagName: string, className?: string[]): Form => [
  new RegExp(pattern, 'y'),
  ([, inner = ''], { inline }) => element(tagName, inline(inner), { className }),
];

/** An item goes on over the lines that are indented further. An empty line ends the list; its first item says its kind. */
const list: Form = [
  new RegExp(String.raw`(?<=^|\n)( *)(${MARKER}) .+(?:\n(?:\1${MARKER})? .*)*\n?`, 'y'),
  ([source = '', indent = '', first = ''], { lines }) => {
    const items = source
      .replace(/\n$/, '')
      .split(new RegExp(`\n(?=${indent}${MARKER} )`))
      .map((item) => {
        const width = item.indexOf(' ', indent.length) + 1;
        return element('li', lines(item.slice(width).replace(new RegExp(`\n {1,${width}}`, 'g'), '\n')));
      });
    return first.endsWith('.') ? element('ol', items, { start: parseInt(first) }) : element('ul', items);
  },
];

export const discord: Syntax = {
  blocks: [
    [/```(?:[\w+.#-]+\n)?\n*([^]+?)\n?```\n?/y, ([, code = '']) => element('pre', [element('code', [text(code)])])],
    [
      /(?<=^|\n)(?:>>> ([^]*)|(?:> .*\n?)+)/y,
      ([quoted = '', rest], { lines }) => element('blockquote', lines(rest ?? quoted.replace(/^> /gm, ''))),
    ],
    [
      /(?<=^|\n)(#{1,3}|-#) +(.+)\n?/y,
      ([, signs = '', title = ''], { inline }) => element(signs === '-#' ? 'small' : `h${signs.length}`, inline(title)),
    ],
    list,
  ],
  inlines: [
    [/\\([^A-Za-z\d\s])/y, ([, character = '']) => text(character)],
    [/(``?)(?!`)([^]*?[^`])\1(?!`)/y, ([, , code = '']) => element('code', [text(code.replace(/^ (.*`.*) $/, '$1'))])],
    style(String.raw`\*(?=\S)((?:\*\*|\\[^]|[^*\\])+?)(?<!\s)\*(?!\*)`, 'em'),
    style(String.raw`\*\*(${ESCAPED_OR_ANY}+?)\*\*(?!\*)`, 'strong'),
    style(String.raw`__(${ESCAPED_OR_ANY}+?)__(?!_)`, 'u'),
    style(String.raw`\b_((?:\\[^]|[^_\\])+)_\b`, 'em'),
    style(String.raw`~~(${ESCAPED_OR_ANY}+?)~~`, 'del'),
    style(String.raw`\|\|(${ESCAPED_OR_ANY}+?)\|\|`, 'span', ['spoiler']),
    [
      /\[((?:\\.|\[[^[\]\n]*\]|[^[\]\\\n])+)\]\((?:<(https?:[^<>\n]+)>|(https?:(?:\\.|\([^\s()]*\)|[^\s()\\])+))\)/y,
      ([, label = '', enclosed, address = enclosed ?? ''], { inline, say }) =>
        anchor(address.replace(/\\(.)/g, '$1'), inline(label), say),
    ],
    [/<(https?:[^\s<>]+)>/y, ([, address = ''], { say }) => anchor(address, [text(address)], say)],
    token(/<@[!&]?\d+>/),
    token(TARGETS.discord.tokens),
    [
      /@(?:everyone|here)/y,
      ([name = ''], { say, muted }) => element('span', [text(name)], notifying(say, muted?.[name])),
    ],
    bareAddress(),
  ],
};
