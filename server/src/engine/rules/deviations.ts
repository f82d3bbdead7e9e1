// Rules that report where a text is read otherwise than Markdown reads it.
import type { Deviation } from '../markdown/deviation';
import { descendants, isProse } from '../markdown/node';
import type { ParsedText } from '../markdown/parsed-text';
import { defineFact } from '../markdown/segment';
import { byPosition } from '../text/edits';
import type { Say } from '../text/locale';
import { problem, quickFix, type Problem } from './problem';

/** What a finding says of a deviation, the title of its fix, and any other fixes. */
type Wording = (
  say: Say,
  details: (string | number)[],
  deviation: Deviation,
) => [message: string, title: string, ...Problem['fixes']];

const reported = defineFact((segment) => {
  const inline = descendants(segment.blocks).flatMap((block) =>
    isProse(block) ? segment.inline(block).deviations : [],
  );
  return [...segment.deviations, ...inline].filter(({ intent }) => intent.rule !== undefined).sort(byPosition);
});

/** The check of a rule whose findings are the deviations of some intent rules, given by their names. */
export function reporting(wordings: Record<string, Wording>): (parsed: ParsedText) => Problem[] {
  const problems = defineFact((segment, { document, env }: ParsedText) =>
    document.fact(segment, reported, undefined).flatMap((deviation) => {
      const [message, title = '', ...others] =
        wordings[deviation.intent.name]?.(env.say, deviation.details ?? [], deviation) ?? [];
      const fixes = deviation.fix.length > 0 ? [quickFix(title, ...deviation.fix), ...others] : [];
      return message === undefined ? [] : problem(deviation, message, ...fixes);
    }),
  );
  return (parsed) => parsed.document.collect(problems, parsed);
}
