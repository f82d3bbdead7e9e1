// A program between two long lines of hyphens or box strokes.
import type { Line } from '../../markdown/blocks/line';
import type { BlockReader } from '../../markdown/blocks/reader';
import { opensFence } from '../../markdown/blocks/starts';
import { DIVIDER } from '../../text/drawing';
import { kindOfLine } from './code-lines';

const FRAME = /^(?:-{5,}|[─━═―–—_]{5,})[ \t]*$/;
const BLOCK_QUOTES = /"""|'''|\/\*|\*\//g;
/** How many frames may stand in it before any code. Without a bound, each of many would search to the end of the text. */
const EARLY_FRAMES = 4;
/** How many lines of prose the rest of a program can be expected to outweigh. */
const EARLY_PROSE = 8;
/** With this many lines of code, a program that the text ends in needs no second frame. */
const CONVINCING_CODE = 8;

export const isFrame = (line?: Line): boolean =>
  line !== undefined && /[-─━═―–—_]/.test(line.character) && FRAME.test(line.rest) && line.rest.trim() !== DIVIDER;

/** Whether a docstring or block comment is open after `line`. */
export function isQuotedAfter(line: string, quoted: boolean): boolean {
  for (const [mark] of line.matchAll(BLOCK_QUOTES)) {
    // Anywhere but at the start of a line, a slash and a star are as likely a glob.
    quoted = mark.includes('*') ? mark === '/*' && line.startsWith(mark) : !quoted;
  }
  return quoted;
}

/** In SQL and Lua a line of hyphens is a comment, and two of them set off a title. Gives the second. */
function bannerAt(reader: BlockReader, top: Line): Line | undefined {
  const title = reader.peek(top);
  const bottom = title && kindOfLine(title.rest) === 'comment' ? reader.peek(title) : undefined;
  return isFrame(bottom) ? bottom : undefined;
}

/** Mostly code, though its comments and strings may read as prose. `frame` is the second one. */
export function framedProgram(reader: BlockReader): { first: Line; last: Line; frame?: Line } | undefined {
  const opening = reader.line;
  const count = { code: 0, comment: 0, neutral: 0, prose: 0 };
  let [total, innerFrames, quoted, endsInProse] = [0, 0, false, false];
  let first: Line | undefined;
  let last = opening;
  /** A banner may be the last thing in it, with no frame after that. */
  let upToBanner: { first: Line; last: Line } | undefined;
  const program = (frame?: Line) => {
    const isProgram = count.code > 0 && count.code >= 4 * count.prose && 5 * (count.code + count.comment) >= total;
    return first && isProgram && !endsInProse ? { first, last, frame } : undefined;
  };

  for (
    let line = reader.peek();
    innerFrames <= EARLY_FRAMES + count.code - count.prose - count.neutral / 4;
    line = reader.peek(line)
  ) {
    if (!line) {
      const found = count.code >= CONVINCING_CODE ? program() : undefined;
      if (!found) reader.undecided ??= opening.first;
      return found ?? upToBanner;
    }
    if (line.isBlank) continue;
    if (!reader.holds(line) || opensFence(line) || 4 * (count.prose - EARLY_PROSE) > count.code) break;
    first ??= line;
    if (isFrame(line)) {
      const banner = bannerAt(reader, line);
      const endsBanner = total === 1 && last.rest.startsWith('-- ');
      if (!quoted && !banner && !endsBanner && line.character === opening.character) return program(line);
      innerFrames++;
      last = line = banner ?? line;
      if (banner) upToBanner = program() ?? upToBanner;
      continue;
    }
    const own = kindOfLine(line.rest);
    const kind = own === 'prose' && (quoted || line.column > opening.column) ? 'neutral' : own;
    // A section that opens with a sentence or a numbered title is no program, whatever follows.
    if (total++ === 0 && (kind === 'prose' || /^\d+[.)] /.test(line.rest))) break;
    count[kind]++;
    [last, quoted, endsInProse] = [line, isQuotedAfter(line.rest, quoted), kind === 'prose'];
  }
  return upToBanner;
}
