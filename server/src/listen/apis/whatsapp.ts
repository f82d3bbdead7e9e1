import { ok, type Answer, type Api } from '../api';

const INVALID: Answer = {
  status: 400,
  body: { error: { message: '(#100) Invalid parameter', type: 'OAuthException', code: 100 } },
};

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
  refuse: () => INVALID,
  unreadable: () => INVALID,
};
