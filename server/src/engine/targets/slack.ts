import { countRows, countSlackBlocks } from './counts';
import { BASICS, GFM, type MessageContent, type Target } from './target';

const unfurling = ({ hidesPreviews }: MessageContent) =>
  hidesPreviews ? ({ unfurl_links: false, unfurl_media: false } as const) : undefined;

const workspace = {
  platform: ['Slack', 'Slack'],
  look: { brand: '#8b3a8e', shape: 'flat', light: ['#ffffff', '#ffffff'], dark: ['#1a1d21', '#1a1d21'] },
  links: /^(?:https?:\/\/|mailto:)/i,
  // Channels, and dates that link nowhere.
  tokens: /<(?:#[CG][A-Z\d]+(?:\|[^<>|]*)?|!date\^\d+\^[^<>|^]+\|[^<>|]*)>/g,
  mentions: {
    written: /<(?:@\w+|!(?:here|channel|everyone|subteam\^\w+))(?:\|[^<>]*)?>/g,
    users: (id) => `<@${id}>`,
    all: () => '<!channel>',
  },
  rate: { perMinute: 60 },
} satisfies Partial<Target>;

/** In mrkdwn. The limit is that of `chat.update`, so that any message can be edited. */
export const slack: Target = {
  ...workspace,
  label: 'Slack',
  use: ['A webhook or the Web API, in mrkdwn', 'Webhook 或 Web API，使用 mrkdwn'],
  draws: [...BASICS, 'emphasis', 'strikethrough', 'inline-code', 'code', 'newline'],
  dialect: { printer: 'slack' },
  limits: [{ max: 4000, unit: 'utf8' }],
  payload: (content) => ({ text: content.text, ...unfurling(content) }),
};

export const slackMarkdown: Target = {
  ...workspace,
  label: 'Slack Markdown',
  use: ['The Web API, with tables and headings', 'Web API，可显示表格和标题'],
  draws: [...GFM, 'task'],
  dialect: {
    printer: 'markdown',
    lineBreak: '  \n',
    escapes: 'backslash',
    extraMarkup: /<(?=[@!#]|[a-z]+:)/gi,
    inert: /<(?=@[UW][A-Z\d]+[|>]|!(?:here|channel|everyone|subteam)\b)/g,
  },
  limits: [
    { max: 12_000, unit: 'utf16' },
    // Of 50, one is for the text before the first that is counted.
    { max: 49, unit: 'blocks', count: countSlackBlocks },
    { max: 100, unit: 'rows', count: countRows },
  ],
  maxColumns: 20,
  payload: (content) => ({ markdown_text: content.text, ...unfurling(content) }),
};
