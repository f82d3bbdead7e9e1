import { lineEnd, linesOf, lineStart, type Line } from '../text/lines';
import { marginAt, marginLength } from './containers';
import { descendants, type Node } from './node';

export interface Fence {
  /** The opening run of backticks or tildes. */
  run: string;
  /** The rest of the opening line, trimmed. */
  info: string;
  opening: Line;
  /** From its first backtick or tilde. Absent when the fence never closes. */
  closing?: Line;
}

/** The fences of a code block, unless it is indented code or no code at all. */
export function fenceOf(text: string, block: Node): Fence | undefined {
  if (block.type !== 'code' || block.guessed || !/[`~]/.test(text.charAt(block.start))) return undefined;
  const end = Math.min(lineEnd(text, block.start), block.end);
  const opening = { start: block.start, end, text: text.slice(block.start, end) };
  const run = /^(?:`{3,}|~{3,})/.exec(opening.text)?.[0];
  if (run === undefined) return undefined;
  const fence = { run, info: opening.text.slice(run.length).trim(), opening };
  if (end === block.end) return fence;

  const last = text.slice(lineStart(text, block.end), block.end);
  const rest = last.slice(marginLength(last, marginAt(text, block.start)));
  const closer = /^ {0,3}(`+|~+)$/.exec(rest)?.[1];
  if (!closer?.startsWith(run)) return fence;
  return { ...fence, closing: { start: block.end - closer.length, end: block.end, text: closer } };
}

export function fencesIn(text: string, blocks: readonly Node[]): { block: Node; fence: Fence }[] {
  return descendants(blocks).flatMap((block) => {
    const fence = fenceOf(text, block);
    return fence ? { block, fence } : [];
  });
}

export const MAY_HOLD_FENCE = /```|~~~/;

/** The lines of code in a block, without fences, container markers and the block's own indentation. */
export function codeLinesOf(text: string, block: Node): Line[] {
  const fence = fenceOf(text, block);
  const indent = fence || block.guessed ? '' : '    ';
  const margin = marginAt(text, block.start) + indent;
  return linesOf(text, block.content ?? block)
    .slice(fence ? 1 : 0, fence?.closing ? -1 : undefined)
    .map((line) => {
      const skipped = marginLength(line.text, line.start === block.start ? indent : margin);
      return { start: line.start + skipped, end: line.end, text: line.text.slice(skipped) };
    });
}

/** A run of backticks that nothing in `code` can close. */
export function fenceFor(code: string): string {
  const longest = (code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  return '`'.repeat(longest + 1);
}

export function codeSpan(code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const ticks = '`'.repeat(longest + 1);
  const padding = /^`|`$/.test(code) || (code.startsWith(' ') && code.endsWith(' ') && /\S/.test(code)) ? ' ' : '';
  return ticks + padding + code + padding + ticks;
}
