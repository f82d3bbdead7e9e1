import type { BlockHooks, BlockIntent } from './blocks/reader';
import type { InlineHooks, InlineIntent } from './inline/reader';
import { markerPattern, type MarkerSyntax } from './markers';
import type { TagMode } from './tags';

/** The intent rules that are on, in the order in which they are tried. With none, the reader is CommonMark's with GFM. */
export interface Intents {
  /** Whether they are those of a reply, and not of a document. */
  isReply: boolean;
  blocks: readonly BlockIntent[];
  inlines: readonly InlineIntent[];
}

/** All that decides how a text is read. */
export interface Grammar extends MarkerSyntax {
  tags: TagMode;
  isReply: boolean;
  /** Finds markers, and the same with line endings. Both are global. */
  markerPattern: RegExp;
  lineEnds: RegExp;
  blocks: BlockHooks;
  inlines: InlineHooks;
}

export function grammarOf(syntax: MarkerSyntax, tags: TagMode, { isReply, blocks, inlines }: Intents): Grammar {
  const pattern = markerPattern(syntax);
  const span = new Map<string, NonNullable<InlineIntent['span']>[]>();
  for (const { at = '', span: hook } of inlines) {
    for (const character of at) if (hook) span.set(character, [...(span.get(character) ?? []), hook]);
  }
  return {
    ...syntax,
    tags,
    isReply,
    markerPattern: pattern,
    lineEnds: new RegExp(`${pattern.source}|[\\r\\n]`, 'g'),
    blocks: {
      start: blocks.flatMap(({ start }) => start ?? []),
      text: blocks.flatMap(({ text }) => text ?? []),
      after: blocks.flatMap(({ after }) => after ?? []),
      finish: blocks.flatMap(({ finish }) => finish ?? []),
    },
    inlines: {
      span,
      link: inlines.flatMap(({ link }) => link ?? []),
      pair: inlines.find(({ pair }) => pair)?.pair,
      finish: inlines.flatMap(({ finish }) => finish ?? []),
    },
  };
}

export const COMMON_MARK = grammarOf({ markers: [], literal: false }, 'off', {
  isReply: false,
  blocks: [],
  inlines: [],
});
