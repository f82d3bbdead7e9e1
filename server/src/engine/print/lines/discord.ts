// Discord's Markdown is not CommonMark: `__` underlines, `||` hides, and any newline breaks the line.
import { destination, ZERO_WIDTH_SPACE } from '../../markdown/escape';
import { joinedText, walk } from '../../message/spans';
import type { Mark, Span } from '../../message/tree';
import { withoutFences } from './characters';
import type { LineStyle } from './line-printer';

const DELIMITERS: Partial<Record<Mark['type'], string>> = { strong: '**', emphasis: '*', strike: '~~', spoiler: '||' };
/** An address would show an escape. Angle brackets say where it ends. */
const MAY_BE_MARKUP =
  /https?:\/\/[^\s<>]*[^\s<>.,:;"')\]]|[*`_]|\\(?![A-Za-z\d ])|~(?=~|$)|(?<=~|^)~|\|(?=\||$)|(?<=\|)\||<(?![\s=])/g;
const OPENS_BLOCK = /^( *)(?:(?=(?:#{1,3}|-#|>|>>>|-) )|(\d+)(?=\. ))/;

/** A link further up would take all the text to here for its label, and neither an escape nor code stops it. */
const withoutLabelEnds = (text: string): string => text.replaceAll('](', `]${ZERO_WIDTH_SPACE}(`);
const guarded = (code: string): string => (code.includes('[') ? code : withoutLabelEnds(code));

const escaped = (text: string): string =>
  withoutLabelEnds(text)
    .replace(MAY_BE_MARKUP, (match) => (match.length > 1 ? `<${match}>` : `\\${match}`))
    // For a bot that sends the text without the payload's `allowed_mentions`.
    .replace(/@(?=everyone|here)/g, `@${ZERO_WIDTH_SPACE}`);

/** A label can hold no address, and brackets only in pairs. */
const canMask = (label: string): boolean => !/[[\]]|https?:\/\//.test(label.replace(/\[([^[\]]*)\]/g, '$1'));

/** Angle brackets around an address ask for no preview. */
const hidesPreview = ({ opener, closer }: Mark): boolean => opener === '<' || closer.startsWith('](<');

function codeSpan(code: string): string {
  if (!code.includes('`')) return `\`${code}\``;
  return `\`\` ${code.replace(/`(?=`)/g, `\`${ZERO_WIDTH_SPACE}`)} \`\``;
}

/** A style ends at its own delimiter even inside code or an address, where no escape works. */
function plainer(span: Span): Span {
  const endsIn = (text: string, { type }: Mark) => DELIMITERS[type] !== undefined && text.includes(DELIMITERS[type]);
  const url = span.marks.find(({ type }) => type === 'link')?.url;
  const marks =
    url === undefined ? span.marks : span.marks.filter((mark) => mark.type === 'spoiler' || !endsIn(url, mark));
  const isText = span.type === 'code' && marks.some((mark) => endsIn(span.text, mark));
  return { ...span, type: isText ? 'text' : span.type, marks };
}

function inline(spans: readonly Span[]): string {
  const parts: string[] = [];
  let link: { mark: Mark; label: string; first: number } | undefined;
  const bare: number[] = [];
  let last: 'line' | 'close' | 'other' = 'line';
  const add = (text: string, kind: typeof last = 'other') => {
    parts.push(text.startsWith('(') && parts.at(-1)?.endsWith(']') ? ZERO_WIDTH_SPACE + text : text);
    last = kind;
  };
  walk(joinedText(spans.map(plainer)), {
    open(mark, isRepeat) {
      if (isRepeat) return;
      if (mark.type === 'link') link = { mark, label: '', first: parts.length };
      add((last === 'close' ? ZERO_WIDTH_SPACE : '') + (DELIMITERS[mark.type] ?? '['));
    },
    close(mark, isRepeat) {
      if (isRepeat) return;
      if (mark !== link?.mark) {
        add(DELIMITERS[mark.type] ?? '', 'close');
        return;
      }
      const url = mark.url ?? '';
      if (mark.opener === '' || link.label === url) {
        parts.length = link.first;
        add(link.label === url ? `<${url}>` : escaped(link.label));
        if (link.label === url && !hidesPreview(mark) && /^[^*~|\\`]*[\p{L}\p{N}/]$/u.test(url)) bare.push(link.first);
      } else if (!canMask(link.label)) {
        parts[link.first] = ZERO_WIDTH_SPACE;
        add(` (<${destination(url)}>)`);
      } else add(hidesPreview(mark) ? `](<${destination(url)}>)` : `](${destination(url)})`);
      link = undefined;
    },
    span({ type, text, indent = '' }) {
      if (link) link.label += text;
      if (type === 'break') add(link ? ' ' : `\n${indent}`, link ? 'other' : 'line');
      else if (type === 'code') add((parts.at(-1)?.endsWith('`') ? ZERO_WIDTH_SPACE : '') + codeSpan(guarded(text)));
      else if (type === 'tag') add(text);
      else add(last === 'line' ? escaped(text).replace(OPENS_BLOCK, '$1$2\\') : escaped(text));
    },
  });
  // An address gets a preview only without brackets, which it can do without between spaces.
  for (const index of bare) {
    const isApart = /\s$/.test(parts[index - 1] ?? ' ') && /^\s/.test(parts[index + 1] ?? ' ');
    if (isApart) parts[index] = parts[index]?.slice(1, -1) ?? '';
  }
  return parts.join('');
}

export const discordStyle: LineStyle = {
  inline,
  code: (code, language) => `\`\`\`${language}\n${withoutFences(guarded(code))}\n\`\`\``,
  quote: { prefix: '> ' },
  item({ number }, _level, restarts) {
    // As an item, it would get the next number of the list above.
    const first = number === undefined ? '- ' : `${number}${restarts ? '\\' : ''}. `;
    return { first, rest: ' '.repeat(first.length) };
  },
};
