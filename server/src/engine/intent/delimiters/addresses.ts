// Where an address ends, and whether brackets and parentheses make a link.
import { destination } from '../../markdown/escape';
import { webLinkAt } from '../../markdown/inline/addresses';
import type { InlineIntent } from '../../markdown/inline/reader';
import { nodeOf } from '../../markdown/node';
import { insertion, replacement } from '../../text/edits';

const LONGEST_ADDRESS = 2048;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
/** Between two Latin letters, a dash or an apostrophe is part of a page's name. */
const STOP =
  /[\u3000-\u3004\u3008-\u303f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65“”‘…\p{Emoji_Presentation}]|[’—](?!\w)/u;
/** After one of these, words are part of an address, as in `/wiki/杭州` and `?q=天气`. */
const GOES_ON = /[^/]\/[^/]+\/$|[=#_+&?-]$/;
/** Words up to the extension of a file's name, or up to more of a path. */
const NAME = /^[^,;:!?()/]*?(?:\.[a-z][a-z\d]{1,3}(?![a-z\d])|\/(?=\w))/i;
/** As in `/手册（2024版）.pdf`, where they are read as words. */
const BRACKETS_IN_NAME =
  /[（【《][^（）【】《》，。；/]{1,30}[）】》](?=[^，。；：、！？/]{0,30}\.[a-z][a-z\d]{2,3}\b)/gi;
const TRAILING = /[.,;:!?*_~'"([`]+$/;

/** How much of a bare link, as GFM reads it, is the address. GFM ends one only at a space, which Chinese does not write. */
function addressLength(written: string): number {
  const link = written.replace(BRACKETS_IN_NAME, (brackets) => '字'.repeat(brackets.length));
  const stop = link.search(STOP);
  const phrase = stop < 0 ? link : link.slice(0, stop);
  const length = lengthBeforeWords(phrase);
  if (length === link.length) return length;
  const address = phrase.slice(0, length).replace(TRAILING, '');
  return address.endsWith(')') && !address.includes('(') ? address.length - 1 : address.length;
}

function lengthBeforeWords(phrase: string): number {
  for (let from = 0; ;) {
    const found = phrase.slice(from).search(WIDE);
    if (found < 0) return phrase.length;
    const [head, words] = [phrase.slice(0, from + found), phrase.slice(from + found)];
    const hasPath = /[^/]\/(?!\/)/.test(head);
    if (!hasPath && /(?:\/\/|\.)$/.test(head) && /\.\p{L}/u.test(words)) return phrase.length;
    const name = hasPath && !/https?:|www\./i.test(words) ? NAME.exec(words)?.[0] : undefined;
    if (name === undefined) return GOES_ON.test(head) ? phrase.length : head.length;
    from = head.length + name.length;
  }
}

export const addressEnd: InlineIntent = {
  name: 'address-end',
  rule: 'runaway-link',
  change: 'repair',
  at: 'hHwW',
  span(reader, start, prefix) {
    const { text, options } = reader;
    const near = text.slice(0, start + LONGEST_ADDRESS);
    const link = reader.isInLabel ? undefined : webLinkAt(near, start, prefix);
    if (!link) return undefined;
    const length = addressLength(text.slice(start, link.end));
    // A video's id or a token may end in underscores, unless they close emphasis.
    const underscores = reader.isOpen('_') ? '' : (/^_{1,2}(?![\w*~])/.exec(near.slice(start + length))?.[0] ?? '');
    const content = { start, end: start + length + underscores.length };
    const address = (options.source ?? text).slice(start, content.end);
    if (content.end === link.end || !/\w\.\w|\/\/\w/.test(text.slice(start, content.end))) return undefined;

    const url = prefix.endsWith('.') ? `http://${address}` : address;
    const label = options.source ? address : address.replace(/[[\]*]|_(?![a-z\d])/gi, '\\$&');
    // A template tag must stay as it is.
    const written = `${text[start - 1] === '!' ? ' ' : ''}[${label}](${options.source ? url : destination(url)})`;
    if (!reader.deviate(addressEnd, content, [replacement(content, written)], [content.end - link.end]))
      return undefined;
    return [nodeOf('link', start, content.end, { url, content: { ...content }, guessed: true })];
  },
};

export const spacedAddress: InlineIntent = {
  name: 'spaced-address',
  rule: 'runaway-link',
  change: 'repair',
  link(reader, { end }, resource) {
    if (resource) return resource;
    const url = /^\]\((https?:\/\/[^\s()<>"]+ [^()<>"\r\n]*)\)/.exec(
      reader.text.slice(end, end + LONGEST_ADDRESS),
    )?.[1];
    const range = { start: end + 2, end: end + 2 + (url?.length ?? 0) };
    // The spaces of a template's tags are none.
    if (url === undefined || reader.options.source) return undefined;
    const isFollowed = reader.deviate(spacedAddress, range, [replacement(range, destination(url))]);
    return isFollowed ? { end: range.end + 1, url: destination(url), guessed: true } : undefined;
  },
};

/** `handlers[name](req)` would lose both pairs. A word alone may be a model's placeholder for an address. */
export const literalBrackets: InlineIntent = {
  name: 'literal-brackets',
  rule: 'accidental-emphasis',
  change: 'repair',
  link(reader, label, resource) {
    const { text } = reader;
    if (!resource || !/^[\p{L}\d_]+$/u.test(resource.url) || reader.options.source) return resource;
    const isCall = /[A-Za-z\]]/.test(text.charAt(label.start - 2));
    const isNumbered = /^\d{4}$/.test(text.slice(label.start, label.end));
    const range = { start: label.start - 1, end: resource.end };
    if (!(isCall || isNumbered) || !reader.deviate(literalBrackets, range, [insertion(label.end, '\\')]))
      return resource;
    reader.showAsText({ start: label.end, end: label.end + 1 });
    return undefined;
  },
};
