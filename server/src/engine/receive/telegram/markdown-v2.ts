// parse_mode MarkdownV2: entities nest, and every sign that could be markup must be escaped.
import type { Range } from '../../types';
import { isEmojiId, isTimeFormat, matchAt, type FormattedText, type Style } from './formatted-text';
import { FENCE, neverClosed } from './markdown';

interface Kind {
  /** TDLib's. */
  name: string;
  style: Style;
  opener: RegExp;
  closer?: RegExp;
}

const QUOTE: Kind = { name: 'BlockQuote', style: 'blockquote', opener: />/y };
const SPOILER: Kind = { name: 'Spoiler', style: 'spoiler', opener: /\|\|/y, closer: /\|\|/y };
const LINK: Kind = { name: 'TextUrl', style: 'link', opener: /\[/y, closer: /\]/y };
const EMOJI: Kind = { name: 'CustomEmoji', style: 'plain', opener: /!\[/y, closer: /\]/y };
const KINDS: Kind[] = [
  { name: 'Bold', style: 'strong', opener: /\*/y, closer: /\*/y },
  { name: 'Underline', style: 'u', opener: /__/y, closer: /__/y },
  { name: 'Italic', style: 'em', opener: /_/y, closer: /_(?!_)/y },
  { name: 'Strikethrough', style: 'del', opener: /~/y, closer: /~/y },
  { name: 'Pre', style: 'pre', opener: FENCE, closer: /```/y },
  { name: 'Code', style: 'code', opener: /`/y, closer: /`/y },
  SPOILER,
  LINK,
  EMOJI,
];

// Any ASCII character but NUL and DEL may be escaped.
const ESCAPE = /\\[^\0\x7f-\uffff]/y;
const PLAIN = /\\?[^_*[\]()~`>#+\-=|{}.!\n\\]*/y;
const PLAIN_IN_CODE = /\\?[^`\\]*/y;
const ADDRESS = /\((?:\\[^\0\x7f-\uffff]|[^)])*/y;

type Entity = Kind & Range;

function isEmojiOrTime(address: string): boolean {
  const [, host, query] = /^tg:(?:\/\/)?(emoji|time)\/?\?([^#]*)/i.exec(address) ?? [];
  const value = (key: string) => new RegExp(`(?:^|&)${key}=([^&]*)`).exec(query ?? '')?.[1] ?? '';
  if (host?.toLowerCase() === 'emoji') return isEmojiId(value('id'));
  return /^[1-9]\d*$/.test(value('unix')) && isTimeFormat(value('format'));
}

export function parseMarkdownV2(out: FormattedText): void {
  const { source, say } = out;
  const open: Entity[] = [];
  const at = (offset: number) => `at byte offset ${out.byteOffset(offset)}`;
  let isQuoted = false;
  /** Whether the line shows nothing yet, so that ">" starts a quote. */
  let isLineStart = true;

  function push(kind: Kind, start: number, end: number): number {
    open.push({ ...kind, start, end });
    out.open(kind.style);
    return end;
  }

  function abandon({ name, start, end }: Entity): void {
    out.close();
    if (out.isHopeless) return;
    const written = source.slice(start, end);
    const marker = name === 'Pre' ? '```' : written;
    const description = `Can't find end of ${/^```\S/.test(written) ? 'PreCode' : name} entity ${at(start)}`;
    const cause = { syntax: 'unclosed', why: neverClosed(marker, say), description } as const;
    out.refuse({ start, end: start + marker.length }, cause);
  }

  /** Ends the quote, or else all, at `offset`. A quote that ends in "||" is one that the reader can expand. */
  function unwind(offset: number, isEnd: boolean): void {
    const last = open.at(-1);
    const isExpander = last?.name === SPOILER.name && (isEnd ? /^$/ : /^\r?$/).test(source.slice(last.end, offset));
    if (isQuoted && isExpander) {
      open.pop();
      out.close();
    }
    for (let entity = open.pop(); entity; entity = open.pop()) {
      if (entity.name !== QUOTE.name) abandon(entity);
      else {
        if (!isEnd) out.copy(offset, offset + 1);
        out.close();
        if (!isEnd) break;
      }
    }
    isQuoted = false;
  }

  function lineEnding(offset: number): number {
    if (isQuoted && source[offset + 1] !== '>') unwind(offset, false);
    else out.copy(offset, offset + 1);
    isLineStart = true;
    return offset + 1;
  }

  /** Closes a link, an emoji or a time whose label ends before `from`. */
  function closeWithAddress({ name, start }: Entity, from: number): number {
    const written = matchAt(ADDRESS, source, from);
    const isClosed = written === '' || source[from + written.length] === ')';
    const end = written && isClosed ? from + written.length + 1 : from;
    const address = written.slice(1).replace(new RegExp(ESCAPE, 'g'), (escape) => escape.charAt(1));
    if (!isClosed) {
      const why = say('this address lacks its ")".', '这个地址缺少 ")"。');
      const description = `Can't find end of a URL ${at(from + 1)}`;
      out.refuse({ start: from, end: from + 1 }, { syntax: 'unclosed', why, description });
      out.close();
      return from + 1;
    }
    if (name === EMOJI.name && !isEmojiOrTime(address)) {
      const why = say('it has no pictures; "![" starts a custom emoji.', '它不支持图片；"![" 表示自定义表情。');
      const description = written
        ? 'Invalid tg://emoji or tg://time URL specified'
        : 'The entity must contain a tg://emoji or tg://time URL';
      out.refuse({ start, end }, { syntax: 'picture', why, description });
    }
    out.close(name === LINK.name ? { address, range: { start, end } } : undefined);
    return end;
  }

  function markup(offset: number): number {
    const innermost = open.at(-1);
    const closer = innermost?.closer && matchAt(innermost.closer, source, offset);
    if (innermost && closer) {
      open.pop();
      if (closer === ']') return closeWithAddress(innermost, offset + 1);
      out.close();
      return offset + closer.length;
    }
    const sign = source.charAt(offset);
    if (sign === '\n') return lineEnding(offset);
    if (sign === '>' && isLineStart) {
      if (!isQuoted) push(QUOTE, offset, offset + 1);
      isQuoted = true;
      return offset + 1;
    }
    for (const kind of KINDS) {
      const opener = matchAt(kind.opener, source, offset);
      if (opener) return push(kind, offset, offset + opener.length);
    }
    const why = say(
      `"${sign}" is reserved in MarkdownV2. Write \\${sign}`,
      `"${sign}" 是 MarkdownV2 的保留字符，请写成 \\${sign}`,
    );
    const description = `Character '${sign}' is reserved and must be escaped with the preceding '\\'`;
    out.reject({ start: offset, end: offset + 1 }, { syntax: 'bare-character', why, description });
    isLineStart = false;
    return offset + 1;
  }

  function step(offset: number): number {
    const escaped = matchAt(ESCAPE, source, offset).charAt(1);
    if (escaped) {
      out.write(escaped);
      if (escaped !== '\r') isLineStart = escaped === '\n';
      return offset + 2;
    }
    const style = open.at(-1)?.style;
    const plain = matchAt(style === 'code' || style === 'pre' ? PLAIN_IN_CODE : PLAIN, source, offset);
    if (!plain) return markup(offset);
    out.copy(offset, offset + plain.length);
    isLineStart &&= !/[^\r]/.test(plain);
    return offset + plain.length;
  }

  let offset = 0;
  while (offset < source.length && !out.isHopeless) offset = step(offset);
  out.copy(offset, source.length);
  unwind(source.length, true);
}
