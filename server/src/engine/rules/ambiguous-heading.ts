import { firstUseOf, verdictsOf } from '../intent/underlines/verdicts';
import { underlineFixes } from './glued-rule';
import type { Rule } from './rule';

export const ambiguousHeading: Rule<'ambiguous-heading'> = {
  id: 'ambiguous-heading',
  summary: 'A heading underlined with hyphens that may have been meant as a rule.',
  severity: 'info',
  scope: 'any',
  check(parsed) {
    const { say } = parsed.env;
    // A heading with hashes of its own belongs to heading-space.
    const verdicts = verdictsOf(parsed).filter(({ underline }) => !underline.wording.hashed);
    if (verdicts.length === 0) return [];
    const prefersHashes = firstUseOf('##', parsed) !== undefined && firstUseOf('===', parsed) === undefined;

    return verdicts.flatMap(({ underline, meant, why }) => {
      const { start, end, nested } = underline;
      const [asRule, asHeading] = underlineFixes(underline, say, false);
      if (nested && why !== undefined) {
        const message = say(
          `These hyphens turn the text above into a heading, though it reads as prose (${why}). For a rule, put an empty line before them.`,
          `这行连字符会把上方文字变成标题，但它读起来像正文（${why}）。如果想要分隔线，请在前面空一行。`,
        );
        return { start, end, message, fixes: [asRule, asHeading] };
      }
      if (nested || meant !== 'open' || !prefersHashes) return [];
      const message = say(
        'These hyphens make the text above a heading, where this file otherwise uses ##. Write ##, or put an empty line before them for a rule.',
        '这行连字符会把上方文字变成标题，而本文件的其他标题都用 ##。请改用 ##；如果想要分隔线，请在前面空一行。',
      );
      return { start, end, message, fixes: [asHeading, asRule] };
    });
  },
};
