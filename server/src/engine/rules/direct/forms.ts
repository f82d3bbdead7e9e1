// How each platform writes a piece of markup.
import type { Settings } from '../../options/settings';
import { draws, TARGETS } from '../../targets';
import type { Construct } from '../../targets/target';
import type { Style } from './markup';

export type Pair = readonly [open: string, close: string];

export interface Forms {
  /** One that is absent is written as plain text. */
  styles: Partial<Record<Style | 'fence', Pair>>;
  link: (address: string) => Pair;
  bullet: string;
  /** The deepest level of heading that it draws. */
  headings: number;
  /** What ends a line inside a paragraph, before the newline. */
  lineEnd: string;
  /** Whether `<` and `&` are written as entities. */
  hasEntities?: boolean;
  /** Whether a style fails where its sign touches a word. */
  needsSpaces?: boolean;
}

const around = (sign: string): Pair => [sign, sign];
const element = (name: string): Pair => [`<${name}>`, `</${name}>`];
const markdownLink = (address: string): Pair => ['[', `](${address})`];
const FENCE: Pair = ['```\n', '\n```'];

const PLAIN: Forms = { styles: {}, link: (address) => ['', ` (${address})`], bullet: '• ', headings: 0, lineEnd: '' };
const SIGNS = { bold: around('*'), italic: around('_'), code: around('`'), fence: FENCE };
const NESTING_SIGNS = { ...SIGNS, 'bold-italic': ['*_', '_*'], strikethrough: around('~') } as const;

const TELEGRAM: Record<Exclude<Settings['parseMode'], 'none'>, Forms> = {
  HTML: {
    ...PLAIN,
    styles: {
      bold: element('b'),
      italic: element('i'),
      'bold-italic': ['<b><i>', '</i></b>'],
      underline: element('u'),
      strikethrough: element('s'),
      code: element('code'),
      fence: element('pre'),
    },
    link: (address) => [`<a href="${address}">`, '</a>'],
    hasEntities: true,
  },
  MarkdownV2: { ...PLAIN, styles: { ...NESTING_SIGNS, underline: around('__') }, link: markdownLink },
  Markdown: { ...PLAIN, styles: { ...SIGNS, 'bold-italic': SIGNS.bold }, link: markdownLink },
};

const SLACK: Forms = {
  ...PLAIN,
  styles: NESTING_SIGNS,
  link: (address) => [`<${address}|`, '>'],
  hasEntities: true,
  needsSpaces: true,
};

export function formsOf(settings: Settings): Forms {
  const { target, parseMode } = settings;
  const { dialect } = TARGETS[target];
  if (parseMode === 'none' || dialect.printer === 'text') return PLAIN;
  if (dialect.printer === 'whatsapp') return { ...PLAIN, styles: NESTING_SIGNS, needsSpaces: true };
  if (dialect.printer === 'telegram') return TELEGRAM[parseMode];
  if (dialect.printer === 'slack') return SLACK;
  const drawn = (construct: Construct, pair: Pair) => (draws(settings, construct) ? pair : undefined);
  return {
    styles: {
      bold: around('**'),
      italic: drawn('emphasis', around('*')),
      'bold-italic': drawn('emphasis', around('***')) ?? around('**'),
      strikethrough: drawn('strikethrough', around('~~')),
      code: drawn('inline-code', around('`')),
      fence: drawn('code', FENCE),
    },
    link: markdownLink,
    bullet: '- ',
    headings: draws(settings, 'deep-heading') ? 6 : draws(settings, 'heading') ? 3 : 0,
    lineEnd: 'lineBreak' in dialect && !draws(settings, 'newline') ? (dialect.lineBreak?.replace(/\n$/, '') ?? '') : '',
  };
}
