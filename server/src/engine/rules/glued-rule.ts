import { gluedRules } from '../intent/underlines';
import type { Underline } from '../intent/underlines/underlines';
import type { Say } from '../text/locale';
import type { Fix } from '../types';
import type { Rule } from './rule';

/** The two ways to say what the hyphens mean. */
export const underlineFixes = (
  { asRule, asHeading }: Underline,
  say: Say,
  safe: boolean,
): [rule: Fix, heading: Fix] => [
  { title: say('Add an empty line, to keep the rule', '插入空行，保留分隔线'), edits: asRule, safe },
  { title: say('Make it a ## heading', '改为 ## 标题'), edits: asHeading, safe: false },
];

export const gluedRule: Rule<'glued-rule'> = {
  id: 'glued-rule',
  summary: 'A rule directly under a paragraph, which turns the paragraph into a heading.',
  severity: 'warning',
  scope: 'any',
  *check(parsed) {
    const { say } = parsed.env;
    for (const { start, end, why, underline } of gluedRules(parsed)) {
      const message = say(
        `This rule is glued to the paragraph, and turns it into a heading (${why}). Put an empty line before the rule.`,
        `分隔线紧贴段落，会把整段变成标题（${why}）。请在分隔线前空一行。`,
      );
      yield { start, end, message, fixes: underlineFixes(underline, say, true) };
    }
  },
};
