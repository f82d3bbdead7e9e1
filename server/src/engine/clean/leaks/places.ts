// Where a token stands: in code, at the edge of a line, between sentences or inside one.
import { fenceOf } from '../../markdown/code';
import { pathTo } from '../../markdown/node';
import type { Segment } from '../../markdown/segment';
import { lineEnd, lineStart } from '../../text/lines';
import type { Range } from '../../types';

export interface Place {
  startsLine: boolean;
  endsLine: boolean;
  /** Whether a sentence has begun before it on its line, and has not ended. */
  inSentence: boolean;
  /** Whether it stands as a word does, as in "the <think> tag". */
  isWord: boolean;
  followsColon: boolean;
}

/** How far to either side of a token its line is looked at. */
const REACH = 200;
/** The number of an item ends no sentence. */
const SENTENCE_END = /(?:[^\s.](?<!^[ \t>]*\d+)\.|[^\s.][!?]|[。！？\p{Extended_Pictographic}])\ufe0f?["”)）*]* ?$/u;

/** It looks back no further than `floor`. A marker ends a line. */
export function placeOf(text: string, { start, end }: Range, floor: number, markers: RegExp): Place {
  const head = text.slice(Math.max(floor, start - REACH), start).replace(markers, '\n');
  const tail = text.slice(end, end + REACH).replace(markers, '\n');
  const [before, after] = [head.slice(lineStart(head, head.length)), tail.slice(0, lineEnd(tail, 0))];
  const startsLine = before.trim() === '';
  const inSentence = !startsLine && !SENTENCE_END.test(before);
  return {
    startsLine,
    endsLine: after.trim() === '',
    inSentence,
    followsColon: /[:：] ?$/.test(before),
    isWord:
      inSentence && /[ "'“‘「(（]$/.test(before) && /^(?: [\p{Ll}\p{sc=Han}<(]|[\p{Po}\p{Pe}\p{Pf}])/u.test(after),
  };
}

/** `fence`: in a code block. `quoted`: escaped, or between backticks on its line. */
export type Code = 'fence' | 'open fence' | 'quoted';

export function codeAround({ masked, blocks }: Segment, { start, end }: Range): Code | undefined {
  const block = pathTo(blocks, start).at(-1);
  const fence = block && fenceOf(masked, block);
  // A closing fence that the token shares its line with, or precedes, closes nothing in Markdown.
  if (fence) return fence.closing ? 'fence' : 'open fence';
  if (masked[start - 1] === '\\') return 'quoted';
  const isClosed = /^[^\r\n`]*(?:(?<! )`|`(?!\w))/.test(masked.slice(end, end + REACH));
  return isClosed && followsBacktick(masked, start) ? 'quoted' : undefined;
}

/** Whether a backtick that is still to come on the last line would put the token in code. */
export const mayBecomeQuoted = (text: string, { start, end }: Range): boolean =>
  text.length - end < REACH && lineEnd(text, end) === text.length && followsBacktick(text, start);

/** Whether one is open on its line. A backtick within a word is an apostrophe. */
function followsBacktick(text: string, start: number): boolean {
  const head = text.slice(Math.max(0, start - REACH), start);
  const ticks = head.slice(lineStart(head, head.length)).match(/`+/g)?.length ?? 0;
  return ticks % 2 === 1 && !/[a-z]`[a-z]{1,2} [^`]*$/i.test(head);
}
