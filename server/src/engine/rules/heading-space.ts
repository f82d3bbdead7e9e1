import { insertion } from '../text/edits';
import { linesOf } from '../text/lines';
import { looksLikeCode } from '../intent/programs/code-lines';
import { perSegment } from '../markdown/per-segment';
import { problem, quickFix } from './problem';
import type { Rule } from './rule';

const SEVERAL_HASHES = /^#{2,6}(?=[\p{L}\p{N}\p{Extended_Pictographic}])/u;
// One hash also starts a hashtag, an issue number, a colour or a directive, so its title must look like one:
// capitalised or Chinese, short, with no second hash, no inner capital in its first word and no closing full stop.
const ONE_HASH = /^#(?=(?:\p{Lu}\p{Ll}+(?!\S)|\p{sc=Han})[^#]{0,60}$(?<![.。!！]))/u;

export const headingSpace: Rule<'heading-space'> = {
  id: 'heading-space',
  summary: 'A heading without a space after its hashes.',
  severity: 'info',
  scope: 'any',
  check: perSegment(/#[^#\s]/, (segment, { say }) => {
    const paragraphs = segment.blocks.filter((block) => block.type === 'paragraph' || segment.isUnderlined(block));
    return paragraphs.flatMap((block) =>
      linesOf(segment.masked, block).flatMap((line, index, lines) => {
        if (!line.text.startsWith('#') || !segment.isText(line.start)) return [];
        const mayBeTitle = index === 0 && !lines[1]?.text.startsWith('#');
        const hashes = (SEVERAL_HASHES.exec(line.text) ??
          (mayBeTitle ? ONE_HASH.exec(line.text.trimEnd()) : null))?.[0];
        if (hashes === undefined || looksLikeCode(segment.source(block.content ?? block))) return [];
        return problem(
          line,
          say(
            `Without a space after "${hashes}" this is not a heading, and the reader sees the hashes. Add the space.`,
            `“${hashes}”后面没有空格，这一行不会成为标题，读者会看到井号。请加上空格。`,
          ),
          quickFix(say('Add the space', '加上空格'), insertion(line.start + hashes.length, ' ')),
        );
      }),
    );
  }),
};
