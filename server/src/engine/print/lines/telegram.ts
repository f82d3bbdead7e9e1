import { expandTabs } from '../../markdown/containers';
import { ZERO_WIDTH_SPACE } from '../../markdown/escape';
import { joinedText, partOf, textOf, walk } from '../../message/spans';
import { NO_MARKS, type Mark, type Span } from '../../message/tree';
import type { Target } from '../../targets/target';
import { asEntities } from './characters';
import { typedItem, type LineStyle } from './line-printer';

const TAGS: Record<Mark['type'], string> = {
  strong: 'b',
  emphasis: 'i',
  strike: 's',
  link: 'a',
  spoiler: 'tg-spoiler',
  font: '',
};

/** Telegram finds a bare address by itself, but might take an @name in it for a mention. */
const isTagged = ({ type, opener, url = '' }: Mark, { links }: Target): boolean =>
  type !== 'link' || opener !== '' || (url.includes('@') && links?.test(url) === true);
const isInLink = ({ marks }: Span, target: Target): boolean =>
  marks.some((mark) => mark.type === 'link' && isTagged(mark, target));

const isHidden = ({ marks }: Span): boolean => marks.some(({ type }) => type === 'spoiler');

/** Its code takes no style, and cannot be a link or a spoiler. */
function plainer(span: Span, target: Target): Span {
  if (span.type !== 'code') return span;
  return isInLink(span, target) || isHidden(span) ? { ...span, type: 'text' } : { ...span, marks: NO_MARKS };
}

/** Telegram notifies an @name outside code and links, even one that changes style midway. */
function withNamesAsCode(spans: Span[], target: Target): Span[] {
  const username = target.mentions?.written;
  if (!username || !spans.some(({ text }) => text.includes('@'))) return spans;
  const names = Array.from(textOf(spans).matchAll(username));
  let [end, next] = [0, 0];
  return spans.flatMap((span) => {
    const start = end;
    end += span.text.length;
    const parts: Span[] = [];
    let reached = 0;
    for (let name; (name = names[next]) && name.index < end; next++) {
      if (span.type !== 'text' || isInLink(span, target)) continue;
      const from = name.index - start;
      parts.push(partOf(span, reached, from));
      reached = Math.min(from + name[0].length, span.text.length);
      const part = partOf(span, from, reached);
      // Code would reveal a spoiler, so there the name is broken instead.
      parts.push(
        isHidden(span)
          ? { ...part, text: part.text.replace('@', `@${ZERO_WIDTH_SPACE}`) }
          : { ...part, type: 'code', marks: NO_MARKS },
      );
    }
    return [...parts, partOf(span, reached)].filter(({ text }) => text !== '');
  });
}

function inline(spans: readonly Span[], target: Target): string {
  let html = '';
  const isSent = (mark: Mark, isRepeat: boolean) => !isRepeat && isTagged(mark, target);
  const plain = joinedText(spans).map((span) => plainer(span, target));
  walk(withNamesAsCode(plain, target), {
    open(mark, isRepeat) {
      const address = mark.url === undefined ? '' : ` href="${asEntities(mark.url).replaceAll('"', '&quot;')}"`;
      if (isSent(mark, isRepeat)) html += `<${TAGS[mark.type]}${address}>`;
    },
    close(mark, isRepeat) {
      if (isSent(mark, isRepeat)) html += `</${TAGS[mark.type]}>`;
    },
    span({ type, text, indent = '' }) {
      if (type === 'code') html += `<code>${asEntities(text)}</code>`;
      else html += type === 'tag' ? text : asEntities(text) + indent;
    },
  });
  return html;
}

export const telegramStyle = (target: Target): LineStyle => ({
  inline: (spans) => inline(spans, target),
  code(code, language) {
    // Telegram makes one space of each tab.
    const html = asEntities(code.includes('\t') ? code.split('\n').map(expandTabs).join('\n') : code);
    return language ? `<pre><code class="language-${language}">${html}</code></pre>` : `<pre>${html}</pre>`;
  },
  quote: { open: '<blockquote>', close: '</blockquote>' },
  item: typedItem,
});
