// The Bot API's messages and captions.
import { figure, speaker, type Say } from '../../text/locale';
import { sizeOf } from '../../text/units';
import { field, listField, stringField } from '../../text/unknown';
import type { Fault } from '../fault';
import { nodesOf } from '../markdown/nodes';
import { PARSE_MODES, type ParseMode } from '../parse-mode';
import {
  noText,
  refusal,
  textIn,
  tooLong,
  tooMany,
  type Body,
  type ChatRequest,
  type Receiver,
  type Row,
} from '../request';
import { undrawnIn } from '../rows';
import { parseTelegram } from '../telegram';

const target = 'telegram';
const MAX_SHOWN = { text: 4096, caption: 1024 };
const MAX_RAW_BYTES = 32_768;
const MAX_ENTITIES = 100;
/** Without `parse_mode`, any chat's log has a `chat_id` and a `text`. Only a request has nothing else but these. */
const PARAMETER = /^(?:chat_id|text|entities|message_thread_id|protect_content|(?:reply|disable|link_preview)_\w+)$/;

const MEDIA = ['photo', 'video', 'animation', 'audio', 'voice', 'document', 'attachments'];

/** Letter case means nothing to Telegram. */
function parseModeOf(body: Body): ParseMode | undefined {
  const name = stringField(body, 'parse_mode')?.toLowerCase() ?? '';
  return name === '' ? 'none' : PARSE_MODES.find((mode) => mode.toLowerCase() === name);
}

const shownSize = (shown: string) => sizeOf(shown.trim(), 'codepoints');

function faultsOf(text: string, parseMode: ParseMode, max: number, say: Say): Fault[] {
  const { faults, shown, entityCount } = parseTelegram(text, parseMode, say);
  const whole = { start: 0, end: text.length };
  const [oversize] = [
    ...tooLong(text, { max, unit: 'codepoints' }, target, say, shownSize(shown)),
    ...tooLong(text, { max: MAX_RAW_BYTES, unit: 'utf8' }, target, say),
  ];
  if (oversize) return [...faults, oversize];
  if (!shown.trim() && faults.length === 0) return [{ ...noText([], target, say), ...whole }];
  if (entityCount <= MAX_ENTITIES) return faults;
  const message = say(
    `This text has ${figure(entityCount)} styles and links, and Telegram is reported to drop all after the 100th.`,
    `正文有 ${figure(entityCount)} 处样式和链接，据报告 Telegram 会丢弃第 100 处之后的全部。`,
  );
  return [...faults, { kind: 'size', refused: false, message, ...whole }];
}

/** A key is a string, or has a `text`. */
const keyboardOf = (body: Body): Row[] =>
  ['inline_keyboard', 'keyboard']
    .flatMap((name) => listField(body, 'reply_markup', name))
    .map((keys) =>
      [keys]
        .flat()
        .map((key) => ({ kind: 'button', label: typeof key === 'string' ? key : (stringField(key, 'text') ?? '') })),
    );

/** Telegram counts an item as well as its list, and each row of a table. */
const BLOCK = /^(?:paragraph|heading|code|thematicBreak|blockquote|list|listItem|table|tableRow)$/;

function ofRichMessage(body: Body): ChatRequest {
  const [target, path] = ['telegram-rich' as const, ['rich_message', 'markdown']];
  const texts = textIn(body, [], path, { target }, { max: 32_768, unit: 'codepoints' });
  function faults(say: Say) {
    // One in HTML or in blocks is not read.
    if (texts.length === 0)
      return ['html', 'blocks'].some((key) => field(body, 'rich_message', key)) ? [] : [noText(path, target, say)];
    // One that is refused for its length is spared the parser.
    const nodes = texts.flatMap(({ text, faults }) => (faults?.(say).length ? [] : nodesOf(text)));
    const columns = nodes.reduce(
      (most, node) => Math.max(most, node.type === 'table' ? (node.align?.length ?? 0) : 0),
      0,
    );
    return [
      ...tooMany(nodes.filter(({ type }) => BLOCK.test(type)).length, 500, say('blocks', '个区块'), path, target, say),
      ...tooMany(columns, 20, say('columns in a table', '列'), path, target, say),
    ];
  }
  return {
    target,
    texts,
    rows: [...texts, ...undrawnIn(body.rich_message, 'html', 'blocks'), ...keyboardOf(body)],
    faults,
  };
}

export const telegram: Receiver = {
  recognises(body) {
    if (stringField(body, 'rich_message', 'markdown') !== undefined) return true;
    if ('parse_mode' in body) return typeof (body.text ?? body.caption) === 'string';
    return 'chat_id' in body && typeof body.text === 'string' && Object.keys(body).every((key) => PARAMETER.test(key));
  },
  read(body) {
    if ('rich_message' in body) return ofRichMessage(body);
    const key = 'caption' in body ? 'caption' : 'text';
    const parseMode = parseModeOf(body);
    const texts = textIn(body, [], [key], { target, parseMode: parseMode ?? 'none' }).map((each) => ({
      ...each,
      faults: (say: Say) => faultsOf(each.text, parseMode ?? 'none', MAX_SHOWN[key], say),
      measure() {
        const size = shownSize(parseTelegram(each.text, parseMode ?? 'none', speaker('en')).shown);
        return { size, limit: MAX_SHOWN[key], unit: 'codepoints' as const };
      },
    }));
    function faults(say: Say) {
      if (texts.length === 0) return key === 'text' ? [noText([key], target, say)] : [];
      const why = say(
        '"parse_mode" must be HTML, MarkdownV2 or Markdown.',
        '"parse_mode" 须为 HTML、MarkdownV2 或 Markdown。',
      );
      const description = 'unsupported parse_mode';
      return parseMode ? [] : [{ ...refusal('shape', ['parse_mode'], target, say, why), description }];
    }
    const rows = [
      ...undrawnIn(body, ...MEDIA),
      ...texts,
      ...undrawnIn(body, 'entities', 'caption_entities'),
      ...keyboardOf(body),
    ];
    return { target, texts, rows, faults };
  },
};
