import type { Target } from './target';

/** An AI card. DingTalk names no unit for its limit; UTF-16 never counts fewer than code points do. */
export const dingtalkCard: Target = {
  label: 'DingTalk card',
  syntax: { extras: ['table', 'code', 'rule'], lineBreak: '<br>' },
  limit: { max: 3_000, unit: 'utf16', measured: (_title, text) => text },
  payload: (_title, text) => ({ content: text }),
};
