import { field, isRecord, jsonValue, stringField, type RequestFault } from '../../engine/service';
import { asText, ok, type Answer, type Api, type Body, type Call, type Endpoint } from '../api';

const success = (data = {}) => ok({ code: 0, msg: 'success', data });
const failure = (status: number, code: number, msg: string): Answer => ({ status, body: { code, msg, data: {} } });

/** Of a card that cannot be drawn. Feishu gives the cause's own code inside the message. */
const cardError = ({ description }: RequestFault) => description && `Failed to create card content, ext=${description}`;

const webhook: Api = {
  target: 'feishu',
  example: ['/open-apis/bot/v2/hook/test', 'Feishu webhook', '飞书 Webhook'],
  reads: ['any-json'],
  endpoints: [{ path: /^\/open-apis\/bot\/v2\/hook\/(?<secret>.+)$/d, action: 'post', accept: () => success() }],
  refuse(fault) {
    const message = cardError(fault);
    return message ? failure(200, 11246, message) : failure(200, 9499, 'Bad Request');
  },
  unreadable: () => failure(400, 9499, 'Bad Request'),
  throttle: { answer: () => failure(200, 11232, 'frequency limited') },
};

const ofCard = (json: unknown): Body => ({ msg_type: 'interactive', content: json });

/** A message may name a card that was made before, and then is that card. */
const cardNamed = ({ body }: Call) => stringField(jsonValue(asText(body.content)), 'data', 'card_id');

/** A card that we never saw is taken to have this one element. */
function withElement({ body, parameters }: Call, earlier: Body | undefined): Body {
  const element = { tag: 'markdown', element_id: parameters.element, content: body.content };
  const card = jsonValue(asText(earlier?.content)) ?? { schema: '2.0', body: { elements: [element] } };
  const replacer = (_key: string, value: unknown) =>
    isRecord(value) && value.element_id === parameters.element ? { ...value, content: body.content } : value;
  return ofCard(JSON.stringify(card, replacer));
}

const cardEdit = {
  action: 'edit',
  id: ({ parameters }) => parameters.id,
  conflict: ({ body }, earlier) =>
    Number(body.sequence) <= Number(earlier?.call.sequence)
      ? {
          answer: failure(400, 300317, 'sequence number compare failed'),
          why: ['"sequence" must rise with each call for a card.', '同一卡片的每次调用，"sequence" 都必须递增。'],
        }
      : undefined,
  accept: () => success(),
} satisfies Partial<Endpoint>;

const MESSAGE = /^\/open-apis\/im\/v1\/messages\/(?:om_)?(?<id>[^/]+)$/;
const posted: Endpoint['accept'] = ({ body }, id) => success({ message_id: `om_${id}`, msg_type: body.msg_type });

const app: Api = {
  target: 'feishu',
  example: ['', 'Feishu app domain', '飞书应用 API 域名'],
  reads: ['any-json', 'form'],
  endpoints: [
    { path: /^\/open-apis\/im\/v1\/images$/, accept: (_, id) => success({ image_key: `img_v3_test_${id}` }) },
    {
      path: /^\/open-apis\/auth\/v3\/(?:tenant|app)_access_token(?:\/internal)?\/?$/,
      accept: () => ok({ code: 0, msg: 'ok', tenant_access_token: 'test', app_access_token: 'test', expire: 7200 }),
    },
    {
      path: /^\/open-apis\/im\/v1\/messages(?:\/[^/]+\/reply)?$/,
      action: 'post',
      id: cardNamed,
      // A reply has no `receive_id`, by which the receiver knows an app.
      compose: (call, earlier) => ({ receive_id: '', ...call.body, ...(cardNamed(call) && earlier) }),
      accept: posted,
    },
    {
      methods: ['PATCH', 'PUT'],
      path: MESSAGE,
      action: 'edit',
      id: ({ parameters }) => parameters.id,
      compose: ({ body }) => ({ receive_id: '', msg_type: 'interactive', ...body }),
      accept: posted,
    },
    {
      methods: ['DELETE'],
      path: MESSAGE,
      action: 'delete',
      id: ({ parameters }) => parameters.id,
      accept: () => success(),
    },
    {
      path: /^\/open-apis\/cardkit\/v1\/cards$/,
      action: 'prepare',
      compose: ({ body }) => ofCard(body.data),
      accept: (_, id) => success({ card_id: id }),
    },
    {
      ...cardEdit,
      methods: ['PUT'],
      path: /^\/open-apis\/cardkit\/v1\/cards\/(?<id>[^/]+)\/elements\/(?<element>[^/]+)\/content$/,
      compose: withElement,
    },
    {
      ...cardEdit,
      methods: ['PUT'],
      path: /^\/open-apis\/cardkit\/v1\/cards\/(?<id>[^/]+)$/,
      compose: ({ body }) => ofCard(field(body, 'card', 'data')),
    },
    {
      ...cardEdit,
      methods: ['PATCH'],
      path: /^\/open-apis\/cardkit\/v1\/cards\/(?<id>[^/]+)\/settings$/,
      compose: (_, earlier) => earlier,
    },
  ],
  refuse(fault) {
    const message = cardError(fault);
    if (message) return failure(400, 230099, message);
    return fault.kind === 'size'
      ? failure(400, 230025, 'The length of the message content reaches its limit.')
      : failure(400, 230001, 'Your request contains an invalid request parameter.');
  },
  unreadable: () => failure(400, 9499, 'Bad Request'),
};

export const FEISHU = [webhook, app];
