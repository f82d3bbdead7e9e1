// A backslash before punctuation is an escape, so `C:\me\.ssh` would show as another path and `\d+\.\d` as another pattern.
import { PUNCTUATION } from '../../markdown/escape';
import type { InlineIntent } from '../../markdown/inline/reader';
import { literalOf } from '../../markdown/node';
import { replacement } from '../../text/edits';

const REACH = 260;
const LETTER = String.raw`[^\s"'\x60|,;，。；：、！？（）“”]`;
/** From a drive, a variable, a key of the registry or a relative start. A space counts before a capital, as in `Program Files`, or before one word. */
const ROOTED = new RegExp(
  String.raw`(?<![A-Za-z\d\\.])(?:[A-Za-z]:|%\w+%|\$env:\w+|HK[A-Z_]+:?|(?<![^\s"'(“\p{Lo}：，])(?:\.\.?|~))(?:\\${LETTER}*(?: [A-Z\d(]${LETTER}*| [a-z]+\\${LETTER}*){0,4}(?: [a-z]+)?)?$`,
  'u',
);
/** No escape is of a letter, so who writes this does not write escapes. A TeX command is longer, or has braces. */
const BARE_BACKSLASH = /\\[dsw](?![A-Za-z])|\w\\\w{2,}\\\./;
/** These signs need no escape, so one that stands alone with a backslash is a pattern's or a shell's. */
const NEEDLESS = /^\\[.?;()]$/;
/** Doubled backslashes and escaped pairs are the work of one who knows Markdown. */
const ESCAPED = /.\\\\|\\\([^\\]*\\\)|\\\[[^\\]*\\\]|\\\*[^\\]*\\\*/;

/** Whether the backslash at `at` is one of a path or a pattern. */
function isLiteralBackslash(text: string, at: number): boolean {
  const head = text.slice(Math.max(0, at - REACH), at);
  const tail = /^\S*/.exec(text.slice(at, at + REACH))?.[0] ?? '';
  const path = ROOTED.exec(head)?.[0];
  const before = path ?? head.slice(head.search(/[!-~]*$/));
  if (ESCAPED.test(before + tail)) return false;
  // A dot alone may be an operator's or a pattern's.
  if (path === '.') return /^\\.[\w.]/.test(tail);
  if (path !== undefined || /^\\\\[\w.?-]+\\/.test(before + tail)) return !/^\\["']/.test(tail);
  return (
    (BARE_BACKSLASH.test(before + tail) && /^\\[-.+?^/{};()]/.test(tail)) || (/\S $/.test(head) && NEEDLESS.test(tail))
  );
}

export const literalBackslashes: InlineIntent = {
  name: 'literal-backslashes',
  rule: 'accidental-emphasis',
  change: 'repair',
  at: '\\',
  span(reader, start) {
    const { text } = reader;
    const next = text.charAt(start + 1);
    // A table needs its pipes escaped.
    if (!PUNCTUATION.test(next) || next === '|' || !isLiteralBackslash(text, start)) return undefined;
    const range = { start, end: start + (next === '\\' ? 2 : 1) };
    const backslashes = text.slice(range.start, range.end);
    const edit = replacement(range, backslashes + backslashes);
    // One fix takes all of a word's, since with one of them doubled the others would read as escapes.
    const last = reader.deviations.at(-1);
    const isSameWord =
      last?.intent === literalBackslashes && start - last.end < REACH && !/\s/.test(text.slice(last.end, start));
    if (isSameWord) {
      last.end = range.end;
      last.fix.push(edit);
    }
    const isSure = isSameWord ? last.sure : reader.deviate(literalBackslashes, range, [edit]);
    return isSure ? [literalOf(range, backslashes)] : undefined;
  },
};
