// A custom robot's webhook, an app's robot, and a streamed card.
import type { Say } from '../../text/locale';
import { sizeOf } from '../../text/units';
import { field, isRecord, jsonValue, listField, stringField } from '../../text/unknown';
import type { TargetId } from '../../types';
import type { Fault } from '../fault';
import { noText, refusal, textIn, tooBig, unknownType } from '../request';
import type { Body, ChatRequest, Path, Receiver, RequestFault, SizeLimit, Row } from '../request';
import { labelled, notified, undrawnIn } from '../rows';

const MAX_BODY = 20_000;
const MAX_PARAMETERS = 15_000;
const CARD_LIMIT: SizeLimit = {
  max: 3000,
  unit: 'utf16',
  outcome: (say) => say('a card is reported to go blank above 3,000', '据报告卡片超过 3,000 会显示空白'),
};
const MOBILE_MENTION = /(?<![\w@])@((?:\+\d{1,3}-?)?1\d{10})(?![\w.]*\w)/g;
const BUTTON = /^(?:single|action|button)Title\d?$/;
const WITH_MARKDOWN = /^(?:markdown|actionCard|sampleMarkdown|sampleActionCard\d?)$/;

/** `holder` has the text and the title, and stands at `path`. */
function missingParts(holder: unknown, path: Path, target: TargetId, say: Say): RequestFault[] {
  const lacks = (key: string) => !stringField(holder, key)?.trim();
  const untitled = say(
    'it has no title, which the chat list shows. Add a "title" beside "text".',
    '缺少标题，标题显示在会话列表中。请在 "text" 旁加上 "title"。',
  );
  return [
    ...(lacks('text') ? [noText([...path, 'text'], target, say)] : []),
    ...(lacks('title') ? [refusal('title', path, target, say, untitled)] : []),
  ];
}

const listedMentions = (body: Body) =>
  ['atMobiles', 'atUserIds'].flatMap((key) =>
    listField(body, 'at', key).flatMap((id, index) =>
      typeof id === 'string' || typeof id === 'number' ? { id: String(id), path: ['at', key, index] } : [],
    ),
  );

const isWritten = (id: string, text: string) =>
  text.split(`@${id}`).some((after, index) => index > 0 && !/^\w/.test(after));

/** Those whom `at` notifies: the ones that the text names, and the others. */
function notifiedBy(body: Body, text: string, isPlain: boolean) {
  const listed = listedMentions(body).map(({ id }) => id);
  const everyone = field(body, 'at', 'isAtAll') === true ? [isWritten('所有人', text) ? '所有人' : 'all'] : [];
  const written = [...listed, ...everyone].filter((id) => isWritten(id, text));
  return {
    muted: written.length > 0 ? Object.fromEntries(written.map((id) => [`@${id}`, undefined])) : undefined,
    unwritten: [...(isPlain ? listed : []), ...everyone].filter((id) => !written.includes(id)),
  };
}

/** A mention in Markdown works only when it is both in `at` and in the text. */
function unwrittenMentions(body: Body, text: string, say: Say): RequestFault[] {
  return listedMentions(body)
    .filter(({ id }) => !isWritten(id, text))
    .map(({ id, path }) => ({
      kind: 'mention',
      refused: false,
      path,
      message: say(`This person is not notified: the text lacks "@${id}".`, `此人不会收到提醒：正文中没有 "@${id}"。`),
    }));
}

function unlistedMentions(body: Body, text: string, say: Say): Fault[] {
  if (field(body, 'at', 'isAtAll') === true) return [];
  const listed = new Set<unknown>(listedMentions(body).map(({ id }) => id));
  return [...text.matchAll(MOBILE_MENTION)]
    .filter(([, mobile]) => !listed.has(mobile))
    .map(({ 0: mention, index }) => ({
      kind: 'mention',
      refused: false,
      start: index,
      end: index + mention.length,
      message: say(
        `${mention} is not notified: add the number to "at.atMobiles".`,
        `${mention} 不会收到提醒：请把号码加入 "at.atMobiles"。`,
      ),
    }));
}

const buttonsOf = (card: unknown): Row[] => [
  ...Object.keys(isRecord(card) ? card : {}).flatMap((key) => (BUTTON.test(key) ? labelled('button', card, key) : [])),
  ...listField(card, 'btns').flatMap((button) => labelled('button', button, 'title')),
];

function ofWebhook(body: Body): ChatRequest {
  const target = 'dingtalk';
  const type = stringField(body, 'msgtype') ?? '';
  const isMarkdown = WITH_MARKDOWN.test(type);
  const key = type === 'text' ? 'content' : 'text';
  const takesMentions = isMarkdown || type === 'text';
  const { muted, unwritten } = notifiedBy(takesMentions ? body : {}, stringField(body, type, key) ?? '', !isMarkdown);
  const texts = textIn(body, [], [type, key], { target, parseMode: isMarkdown ? undefined : 'none', muted }).map(
    (each) => ({
      ...each,
      faults: (say: Say) => unlistedMentions(body, each.text, say),
    }),
  );
  const ofType = (say: Say): RequestFault[] => {
    if (type === 'feedCard') return [];
    if (type === 'text') return texts.length > 0 ? [] : [noText([type, key], target, say)];
    if (!isMarkdown && type !== 'link') return [unknownType('msgtype', target, say)];
    const unnotified = isMarkdown ? unwrittenMentions(body, texts[0]?.text ?? '', say) : [];
    return [...unnotified, ...missingParts(body[type], [type], target, say)];
  };
  return {
    target,
    title: stringField(body, type, 'title'),
    texts,
    rows: [
      ...(type === 'link' ? labelled('title', body, type, 'title') : []),
      ...texts,
      ...notified(unwritten),
      ...undrawnIn(body[type], 'picUrl', 'links'),
      ...buttonsOf(body[type]),
    ],
    faults: (say, size) => [...ofType(say), ...tooBig(body, [type], size, MAX_BODY, target, say)],
    measure: (size) => ({ size, limit: MAX_BODY, unit: 'utf8' }),
  };
}

function ofOpenApi(body: Body): ChatRequest {
  const [target, path] = ['dingtalk-openapi' as const, ['msgParam']];
  const json = stringField(body, 'msgParam') ?? '';
  const parameters = jsonValue(json);
  const isMarkdown = WITH_MARKDOWN.test(stringField(body, 'msgKey') ?? '');
  const texts = isMarkdown
    ? textIn(parameters, [], ['text'], { target })
    : textIn(parameters, [], ['content'], { target, parseMode: 'none' });
  function faults(say: Say): RequestFault[] {
    const why = say('"msgParam" must be a string that holds JSON.', '"msgParam" 必须是内容为 JSON 的字符串。');
    if (!isRecord(parameters)) return [refusal('shape', path, target, say, why)];
    return [
      ...(isMarkdown ? missingParts(parameters, path, target, say) : []),
      ...tooBig(parameters, path, sizeOf(json, 'utf8'), MAX_PARAMETERS, target, say),
    ];
  }
  return {
    target,
    title: stringField(parameters, 'title'),
    texts: texts.map((text) => ({ ...text, path, inner: text.path })),
    rows: [...texts, ...buttonsOf(parameters)],
    faults,
    measure: () => ({ size: sizeOf(json, 'utf8'), limit: MAX_PARAMETERS, unit: 'utf8' }),
  };
}

const ofCard = (body: Body): ChatRequest => ({
  target: 'dingtalk-card',
  texts: textIn(body, [], ['content'], { target: 'dingtalk-card' }, CARD_LIMIT),
});

export const dingtalk: Receiver = {
  recognises(body) {
    const type = stringField(body, 'msgtype') ?? '';
    if (WITH_MARKDOWN.test(type)) return isRecord(body[type]);
    if (WITH_MARKDOWN.test(stringField(body, 'msgKey') ?? '')) return typeof body.msgParam === 'string';
    return 'outTrackId' in body && typeof body.content === 'string';
  },
  read(body) {
    if ('msgKey' in body) return ofOpenApi(body);
    return !('msgtype' in body) && typeof body.content === 'string' ? ofCard(body) : ofWebhook(body);
  },
};
