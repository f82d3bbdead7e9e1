// A backslash and an "n" where a line break was meant, as in a text that was escaped twice.
import { kindOfLine } from '../intent/programs/code-lines';
import { marginAt } from '../markdown/containers';
import { matchRanges } from '../markdown/markers';
import { perSegment } from '../markdown/per-segment';
import { replacement, shifted } from '../text/edits';
import { lineEndingAt, linesOf } from '../text/lines';
import { repairOf } from './repair';

const NEWLINE = String.raw`(?:\\r)?\\n`;
const TEX_COMMAND = String.raw`(?:abla|e|eg|eq|ewline|exists|geq|i|leq|mid|oindent|onumber|ot|otin|u)(?![a-z])`;
/** No line starts with a stop, so one before it is spoken of. */
const TYPED = new RegExp(
  String.raw`(?<!\\)(?:${NEWLINE}(?!${TEX_COMMAND}))+(?! ?[，。、；？！）」]|[,.;?)](?!\S)|\\n)`,
  'g',
);

const TEXT_BEFORE = String.raw`[^\s\\"'“”‘’([]`;
const BLOCK_START = String.raw`(?:[-*>] |#{1,6} |\d+\. |\*\*\S)`;
/** Two of them after a stop or before a capital, or any before the start of a block. */
const SURELY_BREAK = new RegExp(
  String.raw`[\p{Po}\p{Pe}\p{So}\d](?:${NEWLINE}){2}|${TEXT_BEFORE}(?:(?:${NEWLINE}){2}\p{Lu}| {0,2}(?:${NEWLINE} ?){1,2}${BLOCK_START})`,
  'u',
);
const LIKELY_BREAK = new RegExp(
  String.raw`${TEXT_BEFORE}(?:${NEWLINE})+(?:#|\p{Lu}|\p{sc=Han}|$)|${TEXT_BEFORE} {1,2}(?:${NEWLINE} {0,2}){1,2}(?:\p{Lu}|\S+[:：])`,
  'u',
);
const PATH = /\b[A-Za-z]:\\|\\\\\w/;
const QUOTED = /"[^"]*"|“[^“”]*”|(?<!\w)[rbf]?'[^']*'|`[^`]*`/g;

export const typedNewlines = perSegment(/\\n/, (segment) =>
  segment.prose(/\\n/).flatMap((block) =>
    linesOf(segment.masked, block).flatMap((line) => {
      const unquoted = line.text.replace(QUOTED, (quoted) => '"'.repeat(quoted.length));
      const isSure = SURELY_BREAK.test(unquoted);
      if (!(isSure || LIKELY_BREAK.test(unquoted)) || PATH.test(unquoted) || kindOfLine(line.text) === 'code')
        return [];
      const typed = Array.from(matchRanges(unquoted, TYPED), (range) => shifted(range, line.start)).filter(
        ({ start }) => segment.isText(start),
      );
      // A row of a table is one line.
      const lineBreak =
        block.type === 'tableCell'
          ? '<br>'
          : lineEndingAt(segment.text, line.start) + marginAt(segment.text, block.start);
      const edits = typed.map((range) => replacement(range, segment.source(range).replace(/(?:\\r)?\\n/g, lineBreak)));
      return typed[0] ? repairOf(typed[0], edits, isSure) : [];
    }),
  ),
);
