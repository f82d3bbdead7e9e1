import { ok, type Answer, type Api } from '../api';

const failure = (code: number, why: string): Answer => ({
  status: 400,
  body: { error: { message: `(#${code}) ${why}`, type: 'OAuthException', code } },
});

export const WHATSAPP: Api = {
  target: 'whatsapp',
  example: ['/v23.0/1/messages?to=1', 'WhatsApp Cloud API', 'WhatsApp Cloud API'],
  reads: ['json'],
  endpoints: [
    {
      path: /^\/v\d+\.\d+\/\d+\/messages$/,
      action: 'post',
      accept: ({ body: { to } }, id) =>
        ok({ messaging_product: 'whatsapp', contacts: [{ input: to, wa_id: to }], messages: [{ id: `wamid.${id}` }] }),
    },
  ],
  refuse: ({ kind }) =>
    failure(
      100,
      kind === 'size'
        ? "Param text['body'] must be at most 4096 characters long."
        : "The parameter text['body'] is required.",
    ),
  unreadable: () => failure(100, 'Invalid parameter'),
  throttle: { answer: () => failure(131056, '(Business Account, Consumer Account) pair rate limit hit') },
};
