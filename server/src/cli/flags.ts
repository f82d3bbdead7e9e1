import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  KINDS,
  LOCALES,
  PARSE_MODES,
  requireValid,
  RULES,
  SENDER_IDS,
  TARGET_IDS,
  UNITS,
  type Options,
} from '../engine/service';
import { encodingNamed } from '../inputs/encoding';

/** What `addInputFlags` and `addOptionFlags` parse. The values of options are checked by `optionsOf`. */
export interface Flags extends Record<string, unknown> {
  config?: string;
  encoding?: string;
  field?: string;
  data?: string;
  scenario?: string;
  define?: string;
  stdinFilename?: string;
  fromModel?: boolean;
  ignoreUnknown?: boolean;
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('It takes a whole number.');
  return Number(value);
}

function ruleLevel(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, id, level] = /^(.+)=(.+)$/.exec(value) ?? [];
  if (!id || !level) throw new InvalidArgumentError('It takes a rule and a level, as in glued-rule=error.');
  return { ...earlier, [id]: level };
}

export function ruleIds(value: string, earlier: string[] = []): string[] {
  const ids = value.split(',').map((id) => id.trim());
  const unknown = ids.find((id) => !RULES.some((rule) => rule.id === id));
  if (unknown === undefined) return [...earlier, ...ids];
  throw new InvalidArgumentError(`"${unknown}" is not a rule. "chatmd check" names the rule of each finding.`);
}

function encoding(label: string): string {
  const name = encodingNamed(label);
  if (!name) throw new InvalidArgumentError('It takes a name such as gbk, big5, shift_jis or utf-16le.');
  return name;
}

/** Letter case means nothing in a language tag, and a shell's LANG has an underscore. */
function locale(tag: string): string {
  const known = LOCALES.find((each) => each.toLowerCase() === tag.toLowerCase().replace('_', '-'));
  if (!known) throw new InvalidArgumentError(`Allowed choices are ${LOCALES.join(', ')}.`);
  return known;
}

const option = (flags: string, description: string) => new Option(flags, description);

const OPTION_FLAGS = {
  config: () => option('-c, --config <file>', 'use this file instead of the nearest .chatmd.json'),
  kind: () => option('-k, --kind <kind>', 'the kind of text; by default, from the file name').choices(KINDS),
  target: () => option('-t, --target <target>', 'the chat platform').choices(TARGET_IDS),
  sender: () => option('--sender <sender>', 'who posts the text; all but chatmd post it as it is').choices(SENDER_IDS),
  parseMode: () =>
    option('--parse-mode <mode>', 'the parse_mode that a direct sender gives Telegram').choices(PARSE_MODES),
  keep: () =>
    option('--keep <syntax>', 'syntax to send unchanged, such as table,code').argParser((value, earlier?: string[]) => [
      ...(earlier ?? []),
      ...value.split(','),
    ]),
  marker: () => option('--marker <text>', 'a string that ends a message; repeat for several').argParser(collect),
  mode: () =>
    option('--mode <mode>', 'with "literal", a marker inside code splits too').choices(['markdown', 'literal']),
  minChunkSize: () =>
    option('--min-chunk-size <n>', 'merge messages that are shorter than this').argParser(wholeNumber),
  maxSize: () =>
    option('--max-size <n>', "the largest message size; the target's limit applies too").argParser(wholeNumber),
  unit: () => option('--unit <unit>', 'what --max-size counts').choices(UNITS),
  maxMessages: () =>
    option('--max-messages <n>', 'the most messages that one reply should take').argParser(wholeNumber),
  fillDown: () => option('--fill-down', "repeat the cell above in a table's empty first cell"),
  linkPreviews: () => option('--no-link-previews', 'ask the chat not to unfurl links'),
  terminal: () => option('--terminal <when>', 'clean the text as a terminal capture').choices(['auto', 'on', 'off']),
  title: () => option('--title <text>', "the payload's title"),
  footer: () => option('--footer <text>', 'a line below every message, such as a security keyword'),
  mention: () =>
    option('--mention <id>', 'a user for the first message to notify; repeat for several').argParser(collect),
  mentionMobile: () => option('--mention-mobile <number>', 'a user to notify, by phone number').argParser(collect),
  mentionAll: () => option('--mention-all', 'notify everyone in the chat'),
  reserve: () =>
    option('--reserve <n>', "how much of the target's limit to leave for the sender").argParser(wholeNumber),
  ascii: () => option('--ascii', "the sender's JSON escapes non-ASCII text, as Python's does"),
  keyword: () => option('--keyword <text>', "a robot's security keyword; repeat for several").argParser(collect),
  rule: () => option('--rule <id=level>', 'set a level: off, hint, info, warning or error').argParser(ruleLevel),
  locale: () =>
    option('--locale <locale>', 'the language of findings and instructions').choices(LOCALES).argParser(locale),
};
type OptionFlag = keyof typeof OPTION_FLAGS;

/** The flags that stand for options: all of them, or just those named. */
export function addOptionFlags(command: Command, names = Object.keys(OPTION_FLAGS) as OptionFlag[]): Command {
  for (const name of names)
    command.addOption(OPTION_FLAGS[name]().helpGroup('Settings (these override .chatmd.json):'));
  return command;
}

const INPUT_FLAGS = {
  encoding: () =>
    option('--encoding <name>', 'the encoding of files without a byte order mark, such as gbk').argParser(encoding),
  stdinFilename: () => option('--stdin-filename <path>', 'treat standard input as a file of this name'),
  fromModel: () => option('--from-model', 'a model wrote the text: it is one reply, and has no front matter'),
  field: () => option('--field <path>', 'where each record has its reply: a path such as result.answer, or a column'),
  data: () => option('--data <file>', "a template's sample values: a JSON file, or the JSON itself"),
  scenario: () => option('--scenario <name>', 'which of the scenarios in the sample values to use'),
  define: () => option('--define <name>', 'which "define" block of a Go template to render'),
};
type InputFlag = keyof typeof INPUT_FLAGS;

/** The flags for how to read an input: all of them, or just those named. */
export function addInputFlags(command: Command, names = Object.keys(INPUT_FLAGS) as InputFlag[]): Command {
  for (const name of names) command.addOption(INPUT_FLAGS[name]().helpGroup('Input:'));
  return command;
}

/** Throws `OptionsError`. */
export function optionsOf(flags: Flags): Options {
  const { kind, target, keep, terminal, title, footer, locale, mode, minChunkSize, maxSize, unit } = flags;
  const chunking = { markers: flags.marker, mode, minChunkSize, maxSize, unit };
  return requireValid({
    kind,
    target,
    sender: flags.sender,
    parseMode: flags.parseMode,
    keep,
    maxMessages: flags.maxMessages,
    fillDown: flags.fillDown,
    // Commander makes it true unless the flag is given, which would override the configuration.
    linkPreviews: flags.linkPreviews === false ? false : undefined,
    terminal,
    title,
    footer,
    mentions: { users: flags.mention, mobiles: flags.mentionMobile, all: flags.mentionAll },
    envelope: { reserve: flags.reserve, ascii: flags.ascii },
    locale,
    chunking,
    keywords: flags.keyword,
    rules: flags.rule,
  });
}

/** Ends a command's help. */
export const withExamples = (command: Command, ...examples: string[]): Command =>
  command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`);
