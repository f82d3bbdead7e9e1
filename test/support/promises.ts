// The promises of a delivery, judged by plain remark.
import { deliver } from '../../server/src/engine';
import { nodesOf, shownText } from './remark';

const DOCUMENTED = [
  'root',
  'heading',
  'paragraph',
  'blockquote',
  'list',
  'listItem',
  'strong',
  'emphasis',
  'link',
  'image',
  'text',
  'break',
];

export const textsOf = (text, options?) => deliver(text, options).messages.map((message) => message.text);

/** What in `text` is outside DingTalk's documented syntax. */
export function undocumented(text) {
  return nodesOf(text).flatMap((node) => {
    if (node.type === 'html' && /^<\/?font\b[^>]*>$/i.test(node.value)) return [];
    if (node.type === 'text' && node.value.includes('\n')) return 'soft break';
    if (node.type === 'heading' && text[node.position.start.offset] !== '#') return 'underlined heading';
    if (typeof node.checked === 'boolean') return 'task';
    return DOCUMENTED.includes(node.type) ? [] : node.type;
  });
}

const lettersOf = (text) => text.match(/\p{L}/gu) ?? [];

/** The letters that a reader of `source` sees more often than a reader of `texts`. */
export function lostLetters(source, texts) {
  const shown = new Map();
  for (const letter of lettersOf(texts.map(shownText).join(''))) shown.set(letter, (shown.get(letter) ?? 0) + 1);
  return lettersOf(shownText(source)).filter(
    (letter) => shown.set(letter, (shown.get(letter) ?? 0) - 1).get(letter) < 0,
  );
}
