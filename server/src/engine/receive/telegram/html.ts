// parse_mode HTML.
import type { Range } from '../../types';
import { isEmojiId, isTimeFormat, matchAt, type Cause, type FormattedText, type Style } from './formatted-text';

const STYLES = new Map<string, Style>(
  Object.entries({
    a: 'link',
    b: 'strong',
    strong: 'strong',
    i: 'em',
    em: 'em',
    u: 'u',
    ins: 'u',
    s: 'del',
    strike: 'del',
    del: 'del',
    span: 'spoiler',
    'tg-spoiler': 'spoiler',
    'tg-emoji': 'plain',
    'tg-time': 'plain',
    code: 'code',
    pre: 'pre',
    blockquote: 'blockquote',
  } as const),
);

const PLAIN = /[^<&]+/y;
const SPACE = /[ \t\r\n\v]*/y;
const TAG_NAME = /[^ \t\r\n\v>]*/y;
const ATTRIBUTE_NAME = /[^ \t\r\n\v>=/"']*/y;
const ATTRIBUTE_VALUE = /"[^"]*"?|'[^']*'?|[A-Za-z\d.-]*/y;
/** What a person would take for a tag, where Telegram does not. */
const LOOKS_LIKE_TAG = /<\/?[A-Za-z][^<>\n]{0,300}>/y;
/** The semicolon may be missing. */
const REFERENCE = /&(?:(?:lt|gt|amp|quot)(?![A-Za-z])|#x[\dA-Fa-f]{1,6}(?![\dA-Fa-f])|#\d{1,7}(?!\d));?/y;
const NAMED: Partial<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"' };

interface Tag extends Range {
  name: string;
  attributes: Map<string, string>;
}

function decoded(reference: string): string {
  const name = reference.replace(/^&|;$/g, '');
  const code = Number(name.replace('#', '0'));
  return NAMED[name] ?? (code > 0 && code < 0x10ffff ? String.fromCodePoint(code) : reference);
}

export function parseHtml(out: FormattedText): void {
  const { source, say } = out;
  const open: Tag[] = [];
  const at = (offset: number) => `at byte offset ${out.byteOffset(offset)}`;
  const past = (pattern: RegExp, offset: number) => offset + matchAt(pattern, source, offset).length;

  function reference(start: number): number {
    const written = matchAt(REFERENCE, source, start) || '&';
    const [character, end] = [decoded(written), start + written.length];
    if (character === written) out.copy(start, end);
    else if (!/\p{Cs}/u.test(character)) out.write(character);
    else {
      const why = say(`${written} is half of a character.`, `${written} 只是半个字符。`);
      const description =
        'Text contains invalid Unicode characters after decoding HTML entities, check for unmatched surrogate code units';
      out.reject({ start, end }, { syntax: 'bare-character', why, description });
    }
    return end;
  }

  /** Flags the tag at `start`, or its "<" alone if it is none. Gives the place to go on from. */
  function badTag(start: number, description: string): number {
    const written = matchAt(LOOKS_LIKE_TAG, source, start) || '<';
    const end = start + written.length;
    out.reject({ start, end }, { ...explained(written), description });
    return end;
  }

  function explained(written: string): Omit<Cause, 'description'> {
    const name = /[\w-]+/.exec(written)?.[0];
    if (name === undefined) {
      const why = say('this "<" starts no tag. Write &lt; for it.', '这个 "<" 不是标签的开头，请写成 &lt;。');
      return { syntax: 'bare-character', why };
    }
    if (!STYLES.has(name.toLowerCase()))
      return { syntax: 'unknown-tag', why: say(`its HTML has no <${name}> tag.`, `它的 HTML 没有 <${name}> 标签。`) };
    const why = say(
      `it cannot read this <${name}> tag. Write each attribute as name="value".`,
      `它无法解析这个 <${name}> 标签。请把每个属性写成 name="value"。`,
    );
    return { syntax: 'attribute', why };
  }

  /** The tag, or TDLib's words for what is wrong with it. */
  function readStartTag(start: number): Tag | string {
    let offset = past(TAG_NAME, start + 1);
    const name = source.slice(start + 1, offset).toLowerCase();
    if (offset === source.length) return `Unclosed start tag ${at(start)}`;
    if (!STYLES.has(name)) return `Unsupported start tag "${name}" ${at(start)}`;
    const attributes = new Map<string, string>();
    while (source[(offset = past(SPACE, offset))] !== '>') {
      const key = matchAt(ATTRIBUTE_NAME, source, offset);
      if (!key) return `Empty attribute name in the tag "${name}" ${at(start)}`;
      offset = past(SPACE, offset + key.length);
      const hasValue = source[offset] === '=';
      if (hasValue) offset = past(SPACE, offset + 1);
      if (offset === source.length) return `Unclosed start tag "${name}" ${at(start)}`;
      if (!hasValue) continue;
      const value = matchAt(ATTRIBUTE_VALUE, source, offset);
      const isQuoted = /^["']/.test(value);
      if (!isQuoted && /[^ \t\r\n\v>]/.test(source.charAt(offset + value.length)))
        return `Unexpected end of name token ${at(offset)}`;
      offset += value.length;
      if (offset === source.length) return `Unclosed start tag ${at(start)}`;
      attributes.set(
        key,
        isQuoted ? value.slice(1, -1).replace(new RegExp(REFERENCE, 'g'), decoded) : value.toLowerCase(),
      );
    }
    return { name, attributes, start, end: offset + 1 };
  }

  function startTag(start: number): number {
    const tag = readStartTag(start);
    if (typeof tag === 'string') return badTag(start, tag);
    const isBareSpan = tag.name === 'span' && tag.attributes.get('class') !== 'tg-spoiler';
    if (isBareSpan) {
      const why = say('its only <span> is one of class "tg-spoiler".', '<span> 只能带 class="tg-spoiler" 使用。');
      const description = `Tag "span" must have class "tg-spoiler" ${at(start)}`;
      out.reject({ start, end: tag.end }, { syntax: 'unknown-tag', why, description });
    }
    open.push(tag);
    out.open(isBareSpan ? 'plain' : (STYLES.get(tag.name) ?? 'plain'));
    return tag.end;
  }

  function endTag(start: number): number {
    const name = matchAt(TAG_NAME, source, start + 2).toLowerCase();
    const end = past(SPACE, past(TAG_NAME, start + 2)) + 1;
    const innermost = open.at(-1);
    if (innermost && source[end - 1] !== '>') return badTag(start, `Unclosed end tag ${at(start)}`);
    if (innermost && (name === '' || name === innermost.name)) {
      close(end);
      return end;
    }
    const description = innermost
      ? `Unmatched end tag ${at(start)}, expected "</${innermost.name}>", found "</${name}>"`
      : `Unexpected end tag ${at(start)}`;
    if (!STYLES.has(name) || source[end - 1] !== '>') return badTag(start, description);
    const crossed = open.findLast((tag) => tag.name === name);
    const why =
      crossed && innermost
        ? say(`</${innermost.name}> must come before </${name}>.`, `</${innermost.name}> 必须写在 </${name}> 之前。`)
        : say(`</${name}> closes no tag.`, `</${name}> 没有对应的开始标签。`);
    out.reject({ start, end }, { syntax: 'stray-end-tag', why, description });
    if (crossed && innermost) {
      // In <b><i>x</b></i>, let </i> close the outer tag, so that one mistake is one fault.
      crossed.name = innermost.name;
      close(end);
    }
    return end;
  }

  function close(end: number): void {
    const tag = open.pop();
    if (!tag) return;
    const { name, start, attributes } = tag;
    const refuse = (key: string, description: string) => {
      const why = say(`<${name}> needs a valid ${key}.`, `<${name}> 需要有效的 ${key}。`);
      if (out.hasContent) out.refuse({ start, end: tag.end }, { syntax: 'attribute', why, description });
    };
    if (name === 'tg-emoji' && !isEmojiId(attributes.get('emoji-id') ?? ''))
      refuse('emoji-id', 'Invalid custom emoji identifier specified');
    if (name === 'tg-time' && !isTimeFormat(attributes.get('format') ?? ''))
      refuse('format', 'Invalid date format used');
    out.close(name === 'a' ? { address: attributes.get('href') ?? '', range: { start, end } } : undefined);
  }

  let offset = 0;
  while (offset < source.length && !out.isHopeless) {
    if (source[offset] === '&') offset = reference(offset);
    else if (source[offset] === '<') offset = source[offset + 1] === '/' ? endTag(offset) : startTag(offset);
    else out.copy(offset, (offset = past(PLAIN, offset)));
  }
  out.copy(offset, source.length);
  for (const { name, start, end } of open.reverse()) {
    const why = say(`<${name}> is never closed.`, `<${name}> 没有闭合。`);
    const description = `Can't find end tag corresponding to start tag "${name}"`;
    if (!out.isHopeless) out.refuse({ start, end }, { syntax: 'unclosed', why, description });
    out.close();
  }
}
