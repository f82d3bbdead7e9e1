import { sizeOf } from '../text/units';
import { countTelegramBlocks } from './counts';
import { FILE_LIKE_A_SITE } from './hosts';
import { BASICS, GFM, type Target } from './target';

/** The printer writes every `<` and `&` of the text as an entity, so each one left is markup. */
const shownOf = (html: string): string => html.replace(/<[^>]*>|(?<=&)\w+;/g, '');

const chat = {
  platform: ['Telegram', 'Telegram'],
  look: { brand: '#229ed9', shape: 'round', light: ['#dcebd2', '#ffffff'], dark: ['#0e1621', '#1e2c3a'] },
  // It drops any other link in silence, and takes "notes.md" for a web address.
  links: /^https?:\/\/(?:[\p{L}\p{N}_-]+\.)+[\p{L}\p{N}-]+(?::\d{1,5})?(?:[/?#]|$)/iu,
  rate: { perMinute: 20 },
} satisfies Partial<Target>;

/** The Bot API's `sendMessage`, in HTML. The caller adds `chat_id`. */
export const telegram: Target = {
  ...chat,
  label: 'Telegram',
  use: ['sendMessage, which every client draws', 'sendMessage，所有客户端都能显示'],
  draws: [...BASICS, 'emphasis', 'strikethrough', 'inline-code', 'code', 'newline', 'spoiler'],
  dialect: { printer: 'telegram' },
  limits: [
    { max: 4096, unit: 'codepoints', count: (html) => sizeOf(shownOf(html), 'codepoints') },
    { max: 100, unit: 'entities', count: (html) => html.match(/<(?!\/|code class)/g)?.length ?? 0 },
    { max: 9000, unit: 'utf16' },
  ],
  payload: ({ text, hidesPreviews }) => ({
    text,
    parse_mode: 'HTML',
    ...(hidesPreviews && { link_preview_options: { is_disabled: true } }),
  }),
  falseLinks: FILE_LIKE_A_SITE,
  mentions: {
    written: /(?<!\w)@\w{4,}/g,
    users: (id) => (/^\d+$/.test(id) ? `<a href="tg://user?id=${id}">@${id}</a>` : id.replace(/^@?/, '@')),
  },
};

/** `sendRichMessage`. With detection off no @name notifies and no file name is a link, but nor is a bare address. */
export const telegramRich: Target = {
  ...chat,
  label: 'Telegram rich',
  chineseLabel: 'Telegram 富文本',
  use: ['sendRichMessage, with tables and headings', 'sendRichMessage，可显示表格和标题'],
  draws: [...GFM, 'task', 'spoiler', 'break-tag'],
  // Formulas, highlights and spoilers.
  dialect: { printer: 'markdown', lineBreak: '  \n', escapes: 'backslash', extraMarkup: /\$|={2,}|\|{2,}/g },
  elements: 'a b strong i em u ins s strike del code mark sub sup tg-math'.split(' '),
  limits: [
    { max: 32_768, unit: 'utf16' },
    { max: 500, unit: 'blocks', count: countTelegramBlocks },
  ],
  maxColumns: 20,
  // Of 16 levels, a list and its item may take two, and a paragraph with its styles four.
  maxDepth: 6,
  payload: ({ text }) => ({ rich_message: { markdown: text, skip_entity_detection: true } }),
  needsLabel: /^/,
  mentions: { id: /^\d+$/, users: (id) => `[@${id}](tg://user?id=${id})` },
};
