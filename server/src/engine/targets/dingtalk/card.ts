import type { Target } from '../target';
import { client, fontWith } from './client';

/** An AI card. DingTalk names no unit for its limit; UTF-16 never counts fewer than code points do. */
export const dingtalkCard: Target = {
  ...client,
  label: 'DingTalk card',
  chineseLabel: '钉钉卡片',
  use: ['An AI card, with tables and code', 'AI 卡片，可显示表格和代码'],
  look: { ...client.look, shape: 'card' },
  draws: [...client.draws, 'table', 'code', 'rule', 'break-tag'],
  dialect: { ...client.dialect, lineBreak: '<br>', numbering: 'from-one', rule: '***', inert: /<(?=a\s+atId)/gi },
  font: fontWith(/^(?:color|size|face|colorTokenV2|sizeToken)$/i, /^color|^sizeToken$/i),
  limits: [{ max: 3_000, unit: 'utf16' }],
  mentions: { written: /<a\s+atId=[^<>]*>|<\/a>/gi, users: (id) => `<a atId="${id}">@${id}</a>` },
  payload: ({ text }) => ({ content: text }),
};
