// The targets that stand for no one platform.
import { CONSTRUCTS, type Target } from './target';

const anyChat = {
  platform: ['Any other chat', '其他聊天工具'],
  look: { brand: '#6b7280', shape: 'bubble', light: ['#f2f3f5', '#ffffff'], dark: ['#1b1c1f', '#2b2d31'] },
  limits: [],
} satisfies Partial<Target>;

export const markdown: Target = {
  ...anyChat,
  label: 'Markdown',
  use: ['A chat that draws all of Markdown', '能显示全部 Markdown 的聊天工具'],
  draws: CONSTRUCTS.filter((construct) => construct !== 'spoiler'),
  dialect: { printer: 'markdown', escapes: 'backslash' },
};

export const text: Target = {
  ...anyChat,
  label: 'Plain text',
  chineseLabel: '纯文本',
  use: ['No markup: LINE, QQ, SMS, WeChat', '不带标记：微信、QQ、短信、LINE'],
  draws: ['quote', 'newline'],
  dialect: { printer: 'text' },
};
