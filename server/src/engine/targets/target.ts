import type { Say } from '../text/locale';
import type { Measure } from '../text/units';
import type { Payload } from '../types';

/** What nearly every target draws. */
export const BASICS = ['bold', 'link', 'quote'] as const;

/** What a target that reads GitHub's Markdown draws. A `deep-heading` is of level 4 to 6, or in a list or a quote. */
export const GFM = [
  ...BASICS,
  'heading',
  'deep-heading',
  'emphasis',
  'strikethrough',
  'inline-code',
  'code',
  'table',
  'rule',
] as const;

/** What a target may draw, beyond paragraphs and lists. What it does not is lowered. A `link` has a label. */
export const CONSTRUCTS = [
  ...GFM,
  'image',
  'task',
  /** `||hidden||`. */
  'spoiler',
  /** One newline breaks the line. */
  'newline',
  /** `<br>`. */
  'break-tag',
] as const;
export type Construct = (typeof CONSTRUCTS)[number];

/** What the `keep` option can ask to be sent unchanged. */
export const KEEPABLE = ['table', 'code', 'rule', 'mention'] as const;

/** How a platform that reads Markdown wants it spelled. */
export interface MarkdownDialect {
  printer: 'markdown';
  /** What ends a line inside a paragraph. Absent when text goes byte for byte. */
  lineBreak?: '  \n' | '<br>' | '\n' | '\n\n';
  /** `backslash` leaves `<` and `&` to entities. */
  escapes: 'backslash' | 'entity' | 'none';
  /** `from-one`: a list starts at 1 whatever is written, and does not nest. `as-text`: it shows what is written. */
  numbering?: 'from-one' | 'as-text';
  /** The least indentation of a nested list. */
  nesting?: number;
  /** Text that is plain in CommonMark and markup here. Each character of a match is escaped. Global. */
  extraMarkup?: RegExp;
  /** The `<` of a mention, which might notify even from inside code. Global. */
  inert?: RegExp;
  /** The only spelling of a rule that it draws. */
  rule?: string;
}

type Dialect = MarkdownDialect | { printer: 'telegram' | 'slack' | 'discord' | 'whatsapp' | 'text' };

/** All that a payload is made of. */
export interface MessageContent {
  title: string;
  text: string;
  /** Those whom this message is to notify. */
  mentions?: { users: readonly string[]; mobiles: readonly string[]; all: boolean };
  /** Whether the mentions that the text was written with are to notify. */
  keepsMentions?: boolean;
  /** Whether the chat is to show no previews of its links. */
  hidesPreviews?: boolean;
}

/** The sizes of the parts of a text must add up to that of the whole. */
export interface Limit {
  max: number;
  unit: Measure;
  /** How much a text takes up, where that is not its length. */
  count?: (text: string) => number;
  /** The JSON that is measured, where that is more than the text. */
  json?: (content: MessageContent) => unknown;
  /** Whether that is the request's body, which the sender encodes. */
  isBody?: boolean;
}

/** What makes a preview suggest the platform. It is a likeness, and was not measured on any client. */
export interface Look {
  /** Of its avatar and its mark. */
  brand: string;
  /** `card`: as wide as the chat. `flat`: text on the page, with no bubble. */
  shape: 'bubble' | 'round' | 'card' | 'flat';
  /** Behind the messages, and behind their text: in a light theme, and in a dark one. */
  light: readonly [page: string, bubble: string];
  dark: readonly [page: string, bubble: string];
  /** The colours of `<font>` that have names of the platform's own. */
  colours?: ReadonlyMap<string, string>;
}

/** A place in a Feishu card that draws less than the usual one: a `lark_md` text, or Markdown in a card of version 1.0. */
export type Variant = 'lark_md' | 'card-1.0';

type Bilingual = readonly [english: string, chinese: string];

export interface Target {
  /** The name that people see. */
  label: string;
  chineseLabel?: string;
  /** The heading that it stands under in a list of targets. */
  platform: Bilingual;
  /** When to choose it, in a few words. */
  use: Bilingual;
  look: Look;
  draws: readonly Construct[];
  dialect: Dialect;
  /** The HTML elements that it draws inside Markdown, beyond colours, breaks, spoilers and mentions. */
  elements?: readonly string[];
  /** What differs in other places of a request than the one that `payload` fills. */
  variants?: Record<Variant, Partial<Target>>;
  /** The first gives a message its `size`. */
  limits: readonly Limit[];
  /** A wider table is sent as a list. */
  maxColumns?: number;
  /** How many lists and quotes may stand inside one another. */
  maxDepth?: number;
  /** Whether the payload has a title. */
  titled?: boolean;
  payload?: (content: MessageContent) => Payload;
  /** The addresses that it links to, if not all. Any other is shown as text. */
  links?: RegExp;
  /** The bare addresses that it would miss or misread, which are sent with a label. */
  needsLabel?: RegExp;
  /** Text that it would wrongly make a link of, which is sent as code. Global. */
  falseLinks?: RegExp;
  /** Its own markup that notifies nobody, such as an emoji or a date, which is sent as written. Global. */
  tokens?: RegExp;
  /** The keys of pictures that were uploaded to it, which it draws even if it draws no other picture. */
  uploads?: RegExp;
  mentions?: {
    /** The ids that it can notify, if not all. */
    id?: RegExp;
    /** One in a reply, which `keep` lets pass. Global. */
    written?: RegExp;
    /** The markup for each kind that it can notify. */
    users?: (id: string) => string;
    mobiles?: (number: string) => string;
    all?: (say: Say) => string;
  };
  /** The opening tag to send for a `<font>` with these attributes, if it draws one. Names are as written. */
  font?: (attributes: ReadonlyMap<string, string>) => string | undefined;
  /** The addresses of the pictures that it can load, and how to get one. */
  pictures?: { loads: RegExp; advice: Bilingual };
  /** Messages a minute, and what happens to a sender of more. */
  rate?: { perMinute: number; penalty?: Bilingual };
  /** The scheme of the links that open its own client. */
  scheme?: string;
}
