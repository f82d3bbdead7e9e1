// The one definition of the options. Types, validation and the JSON schema all come from it.
import * as v from 'valibot';
import { PARSE_MODES } from '../receive/parse-mode';
import { SENDER_IDS } from '../senders/names';
import { LOCALES } from '../text/locale';
import { DEFAULT_TARGET, TARGET_IDS } from '../targets';
import { KEEPABLE } from '../targets/target';
import { UNITS } from '../text/units';

export const KINDS = ['document', 'reply', 'prompt'] as const;
export type Kind = (typeof KINDS)[number];

export const LEVELS = ['off', 'hint', 'info', 'warning', 'error'] as const;
export type Level = (typeof LEVELS)[number];

export const DEFAULT_MARKERS = ['[MSG]', '<nl>'];

// The message about a wrong value is read off its schema, in complaints.ts.
export const oneOf = <const T extends readonly string[]>(values: T) => v.picklist(values);
export const listOf = <T extends v.GenericSchema>(item: T) => v.array(item);
export const group = <T extends v.ObjectEntries>(entries: T) => v.strictObject(entries);
export const described = <T extends v.GenericSchema>(schema: T, description: string) =>
  v.pipe(schema, v.description(description));

const flag = v.boolean();
export const words = v.pipe(v.string(), v.nonEmpty());
const wholeNumber = (least: number) => v.pipe(v.number(), v.integer(), v.minValue(least));

const chunking = group({
  enabled: v.optional(described(flag, 'Whether markers split a reply. When off, they stay as text.'), true),
  markers: v.optional(
    described(listOf(words), 'The strings that end a message. An empty list means the defaults.'),
    DEFAULT_MARKERS,
  ),
  mode: v.optional(
    described(
      oneOf(['markdown', 'literal']),
      '"markdown" ignores markers in code. "literal" predicts a bot that cuts at every marker.',
    ),
    'markdown',
  ),
  minChunkSize: v.optional(
    described(wholeNumber(0), 'Smaller pieces are merged. The default is 0, or 200 in "literal" mode.'),
  ),
  maxSize: v.optional(described(wholeNumber(1), "A cap on each message's text, beside the target's own limit.")),
  unit: v.optional(described(oneOf(UNITS), 'What "maxSize" counts.'), 'utf16'),
});

const separator = group({
  minLength: v.optional(described(wholeNumber(1), 'A line this long above "---" is prose, not a title.'), 70),
  minSentenceLength: v.optional(
    described(wholeNumber(1), 'A line this long above "---" is prose when it ends as a sentence does.'),
    40,
  ),
  extended: v.optional(
    described(flag, 'Also take a line that ends in "。", or a long paragraph of several lines, as prose.'),
    true,
  ),
});

const guess = group({
  formulas: v.optional(described(flag, 'Whether TeX between "$" and the like is a formula.'), true),
  programs: v.optional(described(flag, 'Whether lines that look like code are code without a fence.'), true),
  drawings: v.optional(
    described(flag, 'Whether drawn bullets, trees, boxes and lines are lists, tables and rules.'),
    true,
  ),
  html: v.optional(described(flag, 'Whether HTML that only formats text is obeyed.'), true),
});

const mentions = group({
  users: v.optional(described(listOf(words), "The platform's ids of the users to notify."), []),
  mobiles: v.optional(described(listOf(words), 'The phone numbers of the users to notify.'), []),
  all: v.optional(described(flag, 'Whether to notify everyone in the chat.'), false),
});

const envelope = group({
  reserve: v.optional(
    described(wholeNumber(0), "How much of the target's limit to leave for what the sender adds."),
    0,
  ),
  ascii: v.optional(
    described(flag, "Whether the sender's JSON encoder escapes non-ASCII text, as Python's does."),
    false,
  ),
});

const jinja = group({
  trimBlocks: v.optional(described(flag, "Jinja's trim_blocks: drop the first newline after a block tag."), false),
  lstripBlocks: v.optional(described(flag, "Jinja's lstrip_blocks: drop the indent before a block tag."), false),
  autoescape: v.optional(described(flag, "Jinja's autoescape: escape every printed value for HTML."), false),
});

/** Every option but `rules`, whose keys come from the list of rules. */
export const optionEntries = {
  kind: v.optional(
    described(oneOf(KINDS), 'What the text is, which decides what is reported. By default, told from the file name.'),
  ),
  target: v.optional(described(oneOf(TARGET_IDS), 'Where replies are sent.'), DEFAULT_TARGET),
  sender: v.optional(
    described(
      oneOf(SENDER_IDS),
      'Who posts the text. "chatmd" converts and splits it, and the others post it as it is. The default is "chatmd", or the alerting program that a template is written for.',
    ),
  ),
  parseMode: v.optional(
    described(
      oneOf(PARSE_MODES),
      'The parse_mode that a direct sender gives Telegram. "none" is plain text, on any target.',
    ),
    'HTML',
  ),
  keep: v.optional(
    described(
      listOf(oneOf(KEEPABLE)),
      'Syntax to send unchanged, for teams whose clients draw it. "mention" lets a reply notify people.',
    ),
    [],
  ),
  fillDown: v.optional(described(flag, "Whether a table's empty first cell repeats the one above it."), false),
  linkPreviews: v.optional(described(flag, 'Whether the chat may show previews of links.'), true),
  appendOnly: v.optional(described(flag, "Whether each of a stream's drafts only adds to the one before."), false),
  maxMessages: v.optional(described(wholeNumber(1), 'The most messages that one reply should take.')),
  chunking: v.optional(described(chunking, 'How a reply is split into messages.'), {}),
  separator: v.optional(described(separator, 'When "---" under a paragraph counts as a glued rule.'), {}),
  guess: v.optional(described(guess, 'What a reply may mean beyond Markdown.'), {}),
  frontMatter: v.optional(
    described(flag, 'Whether leading YAML front matter is held back. The default is true for files, else false.'),
  ),
  terminal: v.optional(
    described(oneOf(['auto', 'on', 'off']), "Whether to clean the text as a capture of a coding agent's terminal."),
    'auto',
  ),
  tags: v.optional(
    described(
      oneOf(['inline', 'multiline', 'off']),
      'Template tags: "inline" ones close on their own line. The default is "multiline" in template files, "off" in logs, else "inline".',
    ),
  ),
  jinja: v.optional(described(jinja, "The settings of your program's Jinja environment."), {}),
  title: v.optional(described(words, "The payload's title. By default, the start of each message.")),
  footer: v.optional(described(words, 'A line of text below every message, such as a security keyword.')),
  mentions: v.optional(described(mentions, 'Whom the first message notifies.'), {}),
  envelope: v.optional(described(envelope, 'What the sender does to a payload, which counts toward the limit.'), {}),
  keywords: v.optional(described(listOf(words), "The robot's security keywords. Each message needs one."), []),
  locale: v.optional(described(oneOf(LOCALES), "The language of findings. The default is the editor's, else English.")),
};
