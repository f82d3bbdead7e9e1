import type { Payload } from '../types';
import { countTables } from './counts';
import { GFM, type MarkdownDialect, type MessageContent, type Target } from './target';

const COLOURS = /^(?:blue|carmine|green|grey|indigo|lime|orange|purple|red|turquoise|violet|wathet|yellow)$/;

const dialect: MarkdownDialect = {
  printer: 'markdown',
  lineBreak: '<br>',
  escapes: 'entity',
  nesting: 4,
  inert: /<(?=at\b)/gi,
};
const IN_LARK_MD = ['bold', 'emphasis', 'strikethrough', 'link', 'newline'] as const;

const payload = ({ title, text }: MessageContent): Payload => ({
  msg_type: 'interactive',
  card: {
    schema: '2.0',
    config: { summary: { content: title } },
    body: { elements: [{ tag: 'markdown', content: text }] },
  },
});

/** A custom bot's webhook, sending a card. The address of a picture would fail the whole card, so only uploaded ones are drawn. */
export const feishu: Target = {
  label: 'Feishu',
  chineseLabel: '飞书',
  platform: ['Feishu', '飞书'],
  use: ['A card, by webhook or from an app', '卡片，用 Webhook 或应用发送'],
  look: {
    brand: '#00b8a0',
    shape: 'card',
    light: ['#f8f9fa', '#ffffff'],
    dark: ['#1a1a1a', '#292929'],
    colours: new Map([
      ['carmine', '#c71585'],
      ['wathet', '#1c9fd6'],
    ]),
  },
  draws: [...GFM, 'break-tag'],
  dialect,
  elements: ['a', 'text-tag'],
  variants: {
    lark_md: { draws: IN_LARK_MD, dialect: { ...dialect, numbering: 'as-text' }, uploads: undefined },
    'card-1.0': { draws: [...IN_LARK_MD, 'code', 'rule', 'break-tag'] },
  },
  limits: [
    { max: 20_000, unit: 'utf8', json: payload, isBody: true },
    { max: 3, unit: 'tables', count: countTables },
  ],
  titled: true,
  payload,
  links: /^https?:\/\//i,
  needsLabel: /_/,
  uploads: /^img_(?:v\d+_[\w-]+|[\da-f]{8}-[\w-]+)$/,
  font(attributes) {
    const colour = attributes.get('color')?.toLowerCase().replace('gray', 'grey') ?? '';
    return COLOURS.test(colour) ? `<font color='${colour}'>` : undefined;
  },
  mentions: {
    written: /<at\s[^<>]*>|<\/at>/gi,
    users: (id) => `<at id=${id}></at>`,
    all: () => '<at id=all></at>',
  },
  rate: { perMinute: 100 },
};
