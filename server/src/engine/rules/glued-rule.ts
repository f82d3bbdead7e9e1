import { perSegment, problem, type RepairRule } from './rule';
import { headingFix, outsideFrontMatter, separateFix, underlinesOf } from './underlines';

const candidates = perSegment((segment, setup) =>
  underlinesOf(segment, setup).flatMap((underline) => {
    const { glued, nested } = underline;
    if (glued === undefined || nested) return [];
    const message = setup.say(
      `This rule is glued to the paragraph, and turns it into a heading (${glued}). Put an empty line before the rule.`,
      `分隔线紧贴段落，会把整段变成标题（${glued}）。请在分隔线前空一行。`,
    );
    const separate = { ...separateFix(segment, underline, setup), safe: true };
    return problem(underline, message, separate, headingFix(segment, underline, setup));
  }),
);

export const gluedRule: RepairRule<'glued-rule'> = {
  id: 'glued-rule',
  summary: 'A rule directly under a paragraph, which turns the paragraph into a heading.',
  severity: 'warning',
  scope: 'any',
  check: (reading) => outsideFrontMatter(reading, candidates(reading)),
};
