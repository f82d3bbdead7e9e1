// GFM's bare addresses, and those in angle brackets.
import { nodeOf, type Node } from '../node';

const IN_ANGLES =
  /<(?:([a-z][a-z\d+.-]{1,31}:[!-;=?-~\x80-\uffff]*)|[\w#-'*+./=?^\x60{-~-]+@[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?(?:\.[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?)*)>/iy;
const MAILBOX = /(?<![/\w+.-])[\w+.-]+$/;
const MAIL_DOMAIN = /(?:[\w-]|\.(?=[a-z\d]))+/iy;
const LONGEST_MAILBOX = 256;
/** Punctuation that would be no part of an address if it ended there. */
const TRAIL = /(?:[!"')*,.:;?_~]|&[a-z]+;|\](?![([\s]|$))*/iy;
const AFTER_TRAIL = /^[<\s\]]?$/;
const PUNCTUATION = /[\p{P}\p{S}]/u;

const linkOf = (start: number, end: number, url: string, edge = 0): Node =>
  nodeOf('link', start, end, { url, content: { start: start + edge, end: end - edge } });

export function angledLinkAt(text: string, start: number): Node | undefined {
  IN_ANGLES.lastIndex = start;
  const [source, url] = IN_ANGLES.exec(text) ?? [];
  return source === undefined
    ? source
    : linkOf(start, start + source.length, url ?? `mailto:${source.slice(1, -1)}`, 1);
}

/** The mail address around the `@` at `at`, which starts no earlier than `floor`. */
export function mailLinkAt(text: string, at: number, floor: number): Node | undefined {
  const mailbox = MAILBOX.exec(text.slice(Math.max(0, at - LONGEST_MAILBOX), at))?.[0];
  MAIL_DOMAIN.lastIndex = at + 1;
  const domain = MAIL_DOMAIN.exec(text)?.[0] ?? '';
  if (!mailbox || at - mailbox.length < floor || !domain.includes('.') || !/[a-z]/i.test(domain.slice(-1)))
    return undefined;
  return linkOf(at - mailbox.length, at + 1 + domain.length, `mailto:${mailbox}@${domain}`);
}

/** The web address at `start`, where `prefix` is its `http://`, `https://` or `www.`. */
export function webLinkAt(text: string, start: number, prefix: string): Node | undefined {
  const isWww = prefix.endsWith('.');
  const before = text.charAt(start - 1);
  const from = isWww ? start : start + prefix.length;
  if (isWww ? /[^(*_[\]~ \t\r\n]/.test(before) || start + prefix.length === text.length : /[a-z]/i.test(before))
    return undefined;
  if (/^[\s\p{P}\p{S}\p{Cc}]?$/u.test(text.charAt(from))) return undefined;

  let [end, open, inHost, checked] = [from, 0, true, from];
  for (; end < text.length; end++) {
    const character = text.charAt(end);
    if (/[a-z\d-]/i.test(character)) continue;
    if (/\s/.test(character)) break;
    if (inHost && character !== '.' && character !== '_' && PUNCTUATION.test(character)) {
      if (!isHost(text.slice(from, end))) return undefined;
      inHost = false;
    }
    if (character === '(' || (character === ')' && open > 0)) open += character === '(' ? 1 : -1;
    else if (end >= checked && /[!"&')*,.:;<?\]_~]/.test(character)) {
      TRAIL.lastIndex = end;
      TRAIL.test(text);
      if (AFTER_TRAIL.test(text.charAt((checked = TRAIL.lastIndex)))) break;
    }
  }
  if (inHost && !isHost(text.slice(from, end))) return undefined;
  return linkOf(start, end, (isWww ? 'http://' : '') + text.slice(start, end));
}

const isHost = (name: string): boolean => !name.split('.').slice(-2).join('').includes('_');
