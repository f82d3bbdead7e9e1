// What DingTalk's clients do with any message, however it was sent.
import { BASICS, type Target } from '../target';

/** The tag is repeated in each message that its text runs into. */
const MAX_VALUE_LENGTH = 100;

/** DingTalk does not document `<font color>`, but its clients draw it, most safely with an unquoted value. */
export const fontWith =
  (known: RegExp, needed: RegExp): Target['font'] =>
  (attributes) => {
    const kept = [...attributes].filter(([name, value]) => known.test(name) && value.length <= MAX_VALUE_LENGTH);
    if (!kept.some(([name]) => needed.test(name))) return undefined;
    const spelled = kept.map(([name, value]) => `${name}=${/^[#\w.-]+$/.test(value) ? value : `"${value}"`}`);
    return `<font ${spelled.join(' ')}>`;
  };

export const client = {
  platform: ['DingTalk', '钉钉'],
  look: { brand: '#1668dc', shape: 'bubble', light: ['#f2f3f5', '#ffffff'], dark: ['#1b1c1f', '#2b2d31'] },
  draws: [...BASICS, 'heading', 'deep-heading', 'emphasis', 'image'],
  dialect: { printer: 'markdown', lineBreak: '  \n', escapes: 'backslash' },
  font: fontWith(/^(?:color|size|face)$/i, /^color$/i),
  pictures: {
    loads: /^(?:https?:\/\/|@)/i,
    advice: [
      'Upload it, and use its http(s) address or its @ media id.',
      '请先上传，再使用它的 http(s) 地址或 @ 开头的 media id。',
    ],
  },
  scheme: 'dingtalk',
} satisfies Partial<Target>;
