// A group robot's webhook, with either of its two kinds of Markdown.
import { BASICS, type Target } from './target';

const COLOURS: [name: string, alike: RegExp][] = [
  ['info', /^(?:info|green)$/i],
  ['comment', /^(?:comment|gr[ae]y)$/i],
  ['warning', /^(?:warning|orange|red)$/i],
];

const robot = {
  platform: ['WeCom', '企业微信'],
  look: {
    brand: '#2f9e44',
    shape: 'bubble',
    light: ['#e9eef5', '#ffffff'],
    dark: ['#16191d', '#2a2e33'],
    colours: new Map([
      ['info', 'green'],
      ['comment', 'gray'],
      ['warning', 'orangered'],
    ]),
  },
  dialect: { printer: 'markdown', lineBreak: '  \n', escapes: 'none', inert: /<(?=@)/g },
  limits: [{ max: 4096, unit: 'utf8' }],
  links: /^https?:\/\//i,
  rate: { perMinute: 20 },
} satisfies Partial<Target>;

export const wecom: Target = {
  ...robot,
  label: 'WeCom',
  chineseLabel: '企业微信',
  use: ['A group robot, with colours and mentions', '群机器人，支持颜色和提醒'],
  draws: [...BASICS, 'heading', 'deep-heading', 'inline-code', 'newline'],
  dialect: { ...robot.dialect, numbering: 'as-text' },
  payload: ({ text }) => ({ msgtype: 'markdown', markdown: { content: text } }),
  font(attributes) {
    const [name] = COLOURS.find(([, alike]) => alike.test(attributes.get('color') ?? '')) ?? [];
    return name && `<font color="${name}">`;
  },
  mentions: { written: /<@[\w.@-]+>/g, users: (id) => `<@${id}>` },
};

export const wecomV2: Target = {
  ...robot,
  label: 'WeCom v2',
  chineseLabel: '企业微信 v2',
  use: ['A group robot, with tables and code', '群机器人，可显示表格和代码'],
  draws: [...BASICS, 'heading', 'deep-heading', 'emphasis', 'inline-code', 'code', 'table', 'rule', 'image', 'newline'],
  payload: ({ text }) => ({ msgtype: 'markdown_v2', markdown_v2: { content: text } }),
  pictures: {
    loads: /^https?:\/\//i,
    advice: ['Upload it, and use its http(s) address.', '请先上传，再使用它的 http(s) 地址。'],
  },
};
