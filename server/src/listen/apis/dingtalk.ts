import { asText, ok, type Answer, type Api } from '../api';

const error = (errcode: number, errmsg: string) => ok({ errcode, errmsg });

const webhook: Api = {
  target: 'dingtalk',
  example: ['/robot/send?access_token=test', 'DingTalk webhook', '钉钉 Webhook'],
  reads: ['json'],
  endpoints: [{ path: /^\/robot\/send(?:BySession)?$/, action: 'post', accept: () => error(0, 'ok') }],
  refuse({ kind, path }) {
    if (kind === 'size') return error(460101, 'message too long, exceed 20000 bytes');
    if (kind === 'title') return error(400402, `miss param : ${path.join('')}->title`);
    return kind === 'empty' ? error(400403, `miss param : ${path.join('->')}`) : error(400105, 'unsupported msgtype');
  },
  unreadable: (isJson) => (isJson ? error(43004, '无效的HTTP HEADER Content-Type') : error(40035, '缺少参数 json')),
  throttle: { answer: () => error(410100, 'send too fast, exceed 20 times per minute'), penaltySeconds: 600 },
};

const invalid = (what: string, message: string): Answer => ({
  status: 400,
  body: { code: `invalidParameter.${what}`, message },
});

const openApi: Api = {
  target: 'dingtalk-openapi',
  example: ['', 'DingTalk OpenAPI address', '钉钉 OpenAPI 地址'],
  reads: ['json'],
  endpoints: [
    { path: /^\/v1\.0\/oauth2\/accessToken$/, accept: () => ok({ accessToken: 'test', expireIn: 7200 }) },
    {
      path: /^\/v1\.0\/robot\/(?:groupMessages\/send|privateChatMessages\/send|oToMessages\/batchSend)$/,
      action: 'post',
      accept: (_, id) => ok({ processQueryKey: id }),
    },
    {
      methods: ['POST', 'PUT'],
      path: /^\/v1\.0\/card\/instances(?:\/deliver|\/createAndDeliver)?$/,
      accept: () => ok({ success: true }),
    },
    {
      methods: ['PUT'],
      path: /^\/v1\.0\/card\/streaming$/,
      action: 'edit',
      id: ({ body }) => body.outTrackId,
      compose: ({ body }, earlier) => ({
        ...body,
        content: (body.isFull === true ? '' : asText(earlier?.content)) + asText(body.content),
      }),
      accept: () => ok({ success: true }),
    },
  ],
  refuse: ({ kind }) =>
    kind === 'size'
      ? invalid('msgParam.tooLong', 'msgParam is too long')
      : invalid('msgParam.invalid', 'msgParam is invalid'),
  unreadable: () => invalid('param.invalid', 'The body is not JSON'),
};

export const DINGTALK = [webhook, openApi];
