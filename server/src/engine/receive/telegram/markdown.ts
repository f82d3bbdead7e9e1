// parse_mode Markdown, the old one: entities do not nest, and nothing is escaped inside them.
import type { Say } from '../../text/locale';
import { matchAt, type FormattedText, type Style } from './formatted-text';

/** A fence with its language and the line ending after it, none of which is shown. */
export const FENCE = /```(?:[^ \t\r\n\v`]+(?=[ \t\r\n\v]))?(?:\r\n|\n\r|[\r\n])?/y;
const PLAIN = /[^][^_*`[\\]*/y;
const ADDRESS = /\([^)]*\)?/y;

const ENTITIES: Partial<Record<string, [style: Style, closer: string]>> = {
  '*': ['strong', '*'],
  _: ['em', '_'],
  '`': ['code', '`'],
  '[': ['link', ']'],
  '```': ['pre', '```'],
};

export const neverClosed = (marker: string, say: Say): string =>
  say(
    `this ${marker} opens markup that is never closed. To show it, put a backslash before it.`,
    `这个 ${marker} 开启的格式没有闭合。如要显示它，请在前面加反斜杠。`,
  );

export function parseMarkdown(out: FormattedText): void {
  const { source, say } = out;

  function entity(start: number, marker: string, [style, closer]: [Style, string]): number {
    const from = start + (style === 'pre' ? matchAt(FENCE, source, start) : marker).length;
    const to = source.indexOf(closer, from);
    if (to < 0) {
      const description = `Can't find end of the entity starting at byte offset ${out.byteOffset(start)}`;
      const end = start + marker.length;
      out.reject({ start, end }, { syntax: 'unclosed', why: neverClosed(marker, say), description });
      return end;
    }
    const address = style === 'link' && to > from ? matchAt(ADDRESS, source, to + 1) : '';
    const end = to + closer.length + address.length;
    out.open(style);
    out.copy(from, to);
    out.close(style === 'link' ? { address: address.replace(/^\(|\)$/g, ''), range: { start, end } } : undefined);
    return end;
  }

  let offset = 0;
  while (offset < source.length && !out.isHopeless) {
    const marker = source.startsWith('```', offset) ? '```' : source.charAt(offset);
    const [opened, next] = [ENTITIES[marker], source.charAt(offset + 1)];
    if (opened) offset = entity(offset, marker, opened);
    else if (marker === '\\' && ENTITIES[next]) {
      out.write(next);
      offset += 2;
    } else out.copy(offset, (offset += matchAt(PLAIN, source, offset).length));
  }
  out.copy(offset, source.length);
}
