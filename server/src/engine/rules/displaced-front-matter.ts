import { insertion, removal } from '../text/edits';
import { lineEndingAt, lineStart, skipSpace } from '../text/lines';
import { displacedFrontMatterOf } from '../intent/underlines/front-matter-below';
import { problem, quickFix } from './problem';
import type { ParsedText } from '../markdown/parsed-text';
import type { Range } from '../types';
import type { Rule } from './rule';

/** Settings that Slidev reads for one slide, and for a whole deck. */
const SLIDE_KEY = /^(?:layout|layoutClass|class|clicks|transition|background|hideInToc|level|src|zoom|routeAlias):/m;
const DECK_KEY = /^(?:theme|marp|highlighter|drawings|mdc|transition|colorSchema|canvasWidth|addons):/m;

/** A page's own front matter may have a `layout` too, but then it is the only block, and has more to say. */
function isSlideDeck({ text, frontMatter }: ParsedText, blocks: Range[]): boolean {
  const sourceOf = ({ start, end }: Range) => text.slice(start, end);
  if (frontMatter && DECK_KEY.test(sourceOf(frontMatter))) return true;
  const slides = blocks.map(sourceOf).filter((source) => SLIDE_KEY.test(source));
  const isOneOfSeveral = frontMatter !== undefined || blocks.length > 1;
  return slides.some((source) => isOneOfSeveral || !/^(?:title|date|permalink|name):/m.test(source));
}

export const displacedFrontMatter: Rule<'displaced-front-matter'> = {
  id: 'displaced-front-matter',
  summary: 'Front matter below other text.',
  severity: 'warning',
  scope: 'any',
  check(parsed) {
    const { text, document, env } = parsed;
    const { say } = env;
    const found = displacedFrontMatterOf(parsed);
    if (found.length === 0 || isSlideDeck(parsed, found)) return [];
    return found.map(({ start, end }, index) => {
      const message = say(
        'Front matter counts only at the very top of a file. Here it shows as a rule and a heading. Move it to the top.',
        'Front matter 只有写在文件最开头才有效，在这里会显示成分隔线和标题。请把它移到开头。',
      );
      if (parsed.frontMatter || index > 0) return problem({ start, end }, message);
      const blankLine = lineEndingAt(text, start).repeat(2);
      const move = quickFix(
        say('Move it to the top', '移到文件开头'),
        insertion(document.start, text.slice(start, end) + blankLine),
        removal({ start, end: Math.max(end, lineStart(text, skipSpace(text, end))) }),
      );
      return problem({ start, end }, message, move);
    });
  },
};
