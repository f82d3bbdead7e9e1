// What Telegram makes of a text. test/readback holds it to TDLib, Telegram's own parser.
import type { ElementContent } from 'hast';
import type { Say } from '../../text/locale';
import { TARGETS } from '../../targets';
import { anchor, element, notifying, text } from '../elements';
import type { Reading } from '../fault';
import { bareAddress, scan, type Syntax } from '../lines/scan';
import type { ParseMode } from '../parse-mode';
import { FormattedText } from './formatted-text';
import { parseHtml } from './html';
import { parseMarkdown } from './markdown';
import { parseMarkdownV2 } from './markdown-v2';

const PARSERS: Record<ParseMode, (out: FormattedText) => void> = {
  HTML: parseHtml,
  MarkdownV2: parseMarkdownV2,
  Markdown: parseMarkdown,
  none: (out) => out.copy(0, out.source.length),
};

/** What Telegram finds by itself in the parsed text. */
const FOUND: Syntax = {
  blocks: [],
  inlines: [
    [/(?<![\w@/])@[A-Za-z]\w{3,31}/y, ([name = ''], { say }) => element('span', [text(name)], notifying(say))],
    bareAddress(),
    [
      new RegExp(TARGETS.telegram.falseLinks ?? /(?!)/, 'iy'),
      ([name = ''], { say }) => anchor(`http://${name}`, [text(name)], say),
    ],
  ],
};

export function parseTelegram(source: string, parseMode: ParseMode, say: Say): FormattedText {
  const out = new FormattedText(source, say);
  PARSERS[parseMode](out);
  return out;
}

export function readTelegram(source: string, parseMode: ParseMode, say: Say): Reading {
  const { nodes, literal } = parseTelegram(source, parseMode, say);
  return { view: { type: 'root', children: finished(nodes, say) }, literal };
}

function finished(nodes: ElementContent[], say: Say): ElementContent[] {
  return nodes.flatMap((node, index) => {
    if (node.type === 'text') {
      const value = endsLine(nodes[index - 1]) ? node.value.replace(/^\r?\n/, '') : node.value;
      return scan(value, FOUND, say).view.children;
    }
    if (node.type !== 'element' || /^(?:a|code|pre)$/.test(node.tagName) || node.properties.title) return node;
    return { ...node, children: finished(node.children, say) };
  });
}

/** A block breaks the line by itself. A quote in MarkdownV2 holds its own line ending. */
function endsLine(node: ElementContent | undefined): boolean {
  if (node?.type !== 'element') return false;
  const last = node.children.at(-1);
  return (
    node.tagName === 'pre' || (node.tagName === 'blockquote' && !(last?.type === 'text' && last.value.endsWith('\n')))
  );
}
