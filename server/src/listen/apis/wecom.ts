import { ok, type Api } from '../api';

const answer = (errcode: number, errmsg: string, more = {}) => ok({ errcode, errmsg, ...more });

const common = {
  target: 'wecom',
  reads: ['any-json'],
  refuse({ kind, path }) {
    if (kind === 'size') return answer(40058, `${path.join('.')} exceed max length`);
    return kind === 'empty' ? answer(44004, 'empty content') : answer(40008, 'invalid message type');
  },
  unreadable: () => answer(47001, 'data format error'),
} satisfies Partial<Api>;

const webhook: Api = {
  ...common,
  example: ['/cgi-bin/webhook/send?key=test', 'WeCom webhook', '企业微信 Webhook'],
  endpoints: [{ path: /^\/cgi-bin\/webhook\/send$/, action: 'post', accept: () => answer(0, 'ok') }],
  throttle: { answer: () => answer(45009, 'api freq out of limit') },
};

const app: Api = {
  ...common,
  example: ['/cgi-bin/', 'WeCom app API address', '企业微信应用 API 地址'],
  endpoints: [
    {
      methods: ['GET'],
      path: /^\/cgi-bin\/gettoken$/,
      accept: () => answer(0, 'ok', { access_token: 'test', expires_in: 7200 }),
    },
    { path: /^\/cgi-bin\/message\/send$/, action: 'post', accept: (_, msgid) => answer(0, 'ok', { msgid }) },
  ],
};

export const WECOM = [webhook, app];
