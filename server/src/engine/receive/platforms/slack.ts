// An incoming webhook, and the Web API's messages.
import type { Say } from '../../text/locale';
import { field, listField, stringField } from '../../text/unknown';
import { inEach, noText, textIn, tooMany } from '../request';
import type { Body, Path, Receiver, RequestFault, RequestText, SizeLimit, Row } from '../request';
import { isText, labelled, RULE, undrawn, undrawnIn } from '../rows';

const target = 'slack';
const MARKDOWN = { target: 'slack-markdown' } as const;
const MAX_BLOCKS = 50;
const MAX_IN_BLOCK = 10;
const MAX_ATTACHMENTS = 100;
const characters = (max: number, outcome?: SizeLimit['outcome']): SizeLimit => ({ max, unit: 'codepoints', outcome });
const MARKDOWN_LIMIT = characters(12_000);
const TEXT_LIMITS = [
  characters(40_000, (say) => say('Slack drops all after 40,000', 'Slack 会丢弃 40,000 之后的内容')),
  characters(4000, (say) =>
    say(
      'Slack is reported to split it above 4,000, even inside code',
      '据报告超过 4,000 时 Slack 会自行拆分，代码块也不例外',
    ),
  ),
];
const OWN_KEYS = ['mrkdwn', 'icon_emoji', 'thread_ts', 'unfurl_links', 'unfurl_media', 'link_names'];
/** Of a message that was received, or of one in a model's conversation. */
const FOREIGN_KEYS = ['role', 'user', 'bot_id', 'type'];

function ofTextObject(object: unknown, path: Path, max: number): RequestText[] {
  const parseMode = field(object, 'type') === 'plain_text' ? 'none' : undefined;
  return textIn(object, path, ['text'], { target, parseMode }, characters(max));
}

function ofElement(element: unknown, path: Path): Row[] {
  const type = stringField(element, 'type');
  if (type === 'button') return labelled('button', element, 'text', 'text');
  return !type || type === 'mrkdwn' || type === 'plain_text' ? ofTextObject(element, path, 3000) : [undrawn(type)];
}

function ofBlock(block: unknown, path: Path): Row[] {
  const type = stringField(block, 'type');
  if (type === 'divider') return [RULE];
  if (type === 'markdown') return textIn(block, path, ['text'], MARKDOWN, MARKDOWN_LIMIT);
  if (type === 'context' || type === 'actions') return inEach(block, path, 'elements', ofElement);
  if (type && type !== 'section' && type !== 'header') return [undrawn(type)];
  return [
    ...ofTextObject(field(block, 'text'), [...path, 'text'], type === 'header' ? 150 : 3000),
    ...inEach(block, path, 'fields', (item, at) => ofTextObject(item, at, 2000)),
    ...ofElement(field(block, 'accessory'), [...path, 'accessory']),
  ];
}

function crowded(block: unknown, path: Path, say: Say): RequestFault[] {
  const key = field(block, 'type') === 'context' ? 'elements' : 'fields';
  const things = say(`${key} in one block`, key === 'fields' ? '个区块字段' : '个区块元素');
  return tooMany(listField(block, key).length, MAX_IN_BLOCK, things, [...path, key], target, say);
}

const ofAttachment = (attachment: unknown, path: Path): Row[] => [
  ...textIn(attachment, path, ['pretext'], { target }),
  ...labelled('text', attachment, 'author_name'),
  ...textIn(attachment, path, ['title'], { target, parseMode: 'none' }),
  ...textIn(attachment, path, ['text'], { target }),
  ...inEach(attachment, path, 'fields', (item, at) => [
    ...textIn(item, at, ['title'], { target, parseMode: 'none' }),
    ...textIn(item, at, ['value'], { target }),
  ]),
  ...inEach(attachment, path, 'blocks', ofBlock),
  ...undrawnIn(attachment, 'thumb_url', 'image_url'),
  ...textIn(attachment, path, ['footer'], { target }),
  ...listField(attachment, 'actions').flatMap((action) => labelled('button', action, 'text')),
];

const hasBlocks = (holder: unknown) =>
  listField(holder, 'blocks').some((block) => /^(?:section|context|divider)$/.test(stringField(block, 'type') ?? ''));

const isAttachment = (item: unknown) =>
  hasBlocks(item) || ['fallback', 'pretext', 'color', 'mrkdwn_in'].some((key) => field(item, key) !== undefined);

function recognises(body: Body): boolean {
  if (FOREIGN_KEYS.some((key) => key in body)) return false;
  if (typeof body.markdown_text === 'string' || hasBlocks(body) || listField(body, 'attachments').some(isAttachment))
    return true;
  const isAddressed = /^(?:[#@]|[CDGU][A-Z\d]+$)/.test(stringField(body, 'channel') ?? '');
  const hasText = typeof body.text === 'string' || listField(body, 'attachments').length > 0;
  return (hasText || 'blocks' in body) && (isAddressed || OWN_KEYS.some((key) => key in body));
}

export const slack: Receiver = {
  recognises,
  read(body) {
    const [blocks, attachments] = [listField(body, 'blocks').length, listField(body, 'attachments').length];
    const parseMode = body.mrkdwn === false ? 'none' : undefined;
    const rows = [
      ...textIn(body, [], ['markdown_text'], MARKDOWN, MARKDOWN_LIMIT),
      // Beside blocks, `text` shows only in notifications.
      ...(blocks > 0
        ? inEach(body, [], 'blocks', ofBlock)
        : textIn(body, [], ['text'], { target, parseMode }, ...TEXT_LIMITS)),
      ...inEach(body, [], 'attachments', ofAttachment),
    ];
    const texts = rows.filter(isText);
    const faults = (say: Say) => [
      ...(texts.length + blocks + attachments === 0 ? [noText(['text'], target, say)] : []),
      ...tooMany(blocks, MAX_BLOCKS, say('blocks', '个区块'), ['blocks'], target, say),
      ...inEach(body, [], 'blocks', (block, path) => crowded(block, path, say)),
      ...tooMany(attachments, MAX_ATTACHMENTS, say('attachments', '个附件'), ['attachments'], target, say),
    ];
    return {
      target: body.markdown_text ? MARKDOWN.target : target,
      title: blocks > 0 ? stringField(body, 'text') : undefined,
      texts,
      rows,
      faults,
    };
  },
};
