import * as v from 'valibot';
import { RULES, type RuleId } from '../rules';
import { described, group, LEVELS, listOf, oneOf, optionEntries, words } from './definition';

const levelOf = (rule: { summary: string }) => v.optional(described(oneOf(LEVELS), rule.summary));
type RuleEntries = Record<RuleId, ReturnType<typeof levelOf>>;
const ruleEntries = Object.fromEntries(RULES.map((rule) => [rule.id, levelOf(rule)])) as RuleEntries;

const entries = {
  ...optionEntries,
  rules: v.optional(described(group(ruleEntries), 'The level of each rule, or "off".')),
};

/** What the library takes, and what a file's front matter may hold. */
export const optionsSchema = group(entries);
export type Options = v.InferInput<typeof optionsSchema>;

const botConfig = v.optional(
  described(words, "The path of an OpenClaw or Moltbot JSON5 file, whose limit on a message's length is used."),
);
const field = v.optional(
  described(words, 'Where a log\'s records hold the reply: a path such as "output.text", or a column\'s name.'),
);
const fileEntries = { ...entries, botConfig, field };
const override = group({ files: described(listOf(words), 'Globs, relative to this file.'), ...fileEntries });

/** What `.chatmd.json` and the editor's settings take. */
export const configSchema = group({
  $schema: v.optional(words),
  ...fileEntries,
  overrides: v.optional(described(listOf(override), 'Options for some files only. Later entries win.')),
});
