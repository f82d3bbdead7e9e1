import { InlineReader } from '../markdown/inline/reader';
import type { Node } from '../markdown/node';
import type { Segment } from '../markdown/segment';
import { byPosition } from '../text/edits';

/** Markup that has begun and not ended, so that it is text for now. */
export interface Opener {
  kind: 'style' | 'code' | 'link' | 'formula' | 'tag';
  start: number;
  text: string;
}

/** After one, no markup of the block above can close. */
export const hasEmptyLine = (text: string): boolean => /\n[ \t]*\r?\n/.test(text);

/** What is open where `block` ends, outermost first. */
export function openersIn(segment: Segment, block: Node): Opener[] {
  if (block.type !== 'paragraph' && block.type !== 'heading') return [];
  const { masked, marker, grammar } = segment;
  const { start, end } = block.content ?? block;
  const content = masked.slice(start, end);
  // Emphasis that holds a marker is mended as if that were a letter. After a word, as in 好的~~, it opens nothing.
  const goesOn = end === marker?.start && !/[\p{L}\p{N}][*~]+$/u.test(content);
  const reader = new InlineReader(goesOn ? `${content}x` : content, { hooks: grammar.inlines });
  reader.read();
  const tag = content.search(/\{[{%]/);
  const unaddressed = content.includes('](') ? /!?\[(?=[^[\]]{0,400}\]\([^\s)]{0,2000}$)/.exec(content) : null;
  const link = unaddressed && segment.isText(start + unaddressed.index) ? unaddressed : undefined;
  const open = [
    ...reader.open,
    ...(link ? [{ kind: 'link' as const, start: link.index, end: link.index + link[0].length }] : []),
    ...(tag >= 0 && segment.isText(start + tag) ? [{ kind: 'tag' as const, start: tag, end: tag + 2 }] : []),
  ];
  const openers = open
    .sort(byPosition)
    .map((each) => ({ kind: each.kind, start: start + each.start, text: content.slice(each.start, each.end) }));
  // Nothing inside code or a formula is markup.
  const opaque = openers.findIndex(({ kind }) => kind === 'code' || kind === 'formula');
  return opaque < 0 ? openers : openers.slice(0, opaque + 1);
}
