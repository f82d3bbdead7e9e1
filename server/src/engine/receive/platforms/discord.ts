// A webhook's or a bot's message, with its embeds.
import type { Say } from '../../text/locale';
import { sizeOf } from '../../text/units';
import { field, listField } from '../../text/unknown';
import { TARGETS } from '../../targets';
import type { Muting } from '../manner';
import { inEach, noText, textIn, tooMany, type Path, type Receiver, type RequestText, type Row } from '../request';
import { isText, labelled, RULE, undrawn, undrawnIn } from '../rows';

const target = 'discord';
const MAX_EMBEDS = 10;
const MAX_FIELDS = 25;
const MAX_IN_EMBEDS = 6000;
const [BUTTON, TEXT_DISPLAY, SEPARATOR] = [2, 10, 14];
const MAX_PATH = 12;
const OTHER_CONTENT = ['embeds', 'components', 'attachments', 'sticker_ids'];

const limitAt = ([key]: Path, max: number) => ({ max, unit: 'codepoints', isTrimmed: key === 'embeds' }) as const;

const drawn = (holder: unknown, path: Path, key: string, max: number) =>
  textIn(holder, path, [key], { target }, limitAt(path, max));

const plain = (holder: unknown, path: Path, keys: string[], max: number) =>
  textIn(holder, path, keys, { target, parseMode: 'none' }, limitAt(path, max));

const ofEmbed = (embed: unknown, path: Path): Row[] => [
  ...plain(embed, path, ['author', 'name'], 256),
  ...drawn(embed, path, 'title', 256),
  ...drawn(embed, path, 'description', 4096),
  ...inEach(embed, path, 'fields', (item, at) => [...drawn(item, at, 'name', 256), ...drawn(item, at, 'value', 1024)]),
  ...undrawnIn(embed, 'thumbnail', 'image'),
  ...plain(embed, path, ['footer', 'text'], 2048),
];

function ofComponent(component: unknown, path: Path): Row[] {
  const type = field(component, 'type');
  if (type === TEXT_DISPLAY) return drawn(component, path, 'content', 4000);
  if (type === SEPARATOR) return [RULE];
  if (type === BUTTON && field(component, 'label')) return labelled('button', component, 'label');
  if (path.length > MAX_PATH || !field(component, 'components')) return [undrawn('component')];
  return [...inEach(component, path, 'components', ofComponent), ...undrawnIn(component, 'accessory')];
}

/** Without `allowed`, a bot's message notifies all whom it names, and a webhook's only users. */
function mutingOf(mention: string, allowed: unknown): Muting | undefined {
  const kind = mention.startsWith('@') ? 'everyone' : mention.startsWith('<@&') ? 'roles' : 'users';
  if (!allowed) return kind === 'users' ? undefined : 'perhaps';
  const ids = listField(allowed, kind).map(String);
  return listField(allowed, 'parse').includes(kind) || ids.includes(mention.replace(/\D/g, '')) ? undefined : 'surely';
}

function withMuted(each: RequestText, allowed: unknown): RequestText {
  const mentions = each.text.match(TARGETS.discord.mentions?.written ?? /(?!)/) ?? [];
  if (mentions.length === 0) return each;
  return { ...each, muted: Object.fromEntries(mentions.map((mention) => [mention, mutingOf(mention, allowed)])) };
}

export const discord: Receiver = {
  // `content` alone could be anything. A message with an `author` is one that was received.
  recognises(body) {
    if ('author' in body || 'role' in body) return false;
    if (inEach(body, [], 'embeds', ofEmbed).some(isText)) return true;
    return typeof body.content === 'string' && ['allowed_mentions', 'embeds', 'tts'].some((key) => key in body);
  },
  read(body) {
    const embedded = inEach(body, [], 'embeds', ofEmbed);
    const rows = [...drawn(body, [], 'content', 2000), ...embedded, ...inEach(body, [], 'components', ofComponent)]
      // A mention in an embed never notifies.
      .map((row) => (isText(row) ? withMuted(row, row.path[0] === 'embeds' ? {} : body.allowed_mentions) : row));
    const texts = rows.filter(isText);
    const isEmpty = texts.length === 0 && !body.poll && OTHER_CONTENT.every((key) => listField(body, key).length === 0);
    const total = embedded.filter(isText).reduce((sum, { text }) => sum + sizeOf(text.trim(), 'codepoints'), 0);
    const faults = (say: Say) => [
      ...(isEmpty ? [noText(['content'], target, say)] : []),
      ...tooMany(listField(body, 'embeds').length, MAX_EMBEDS, say('embeds', '个嵌入'), ['embeds'], target, say),
      ...tooMany(total, MAX_IN_EMBEDS, say('characters in embeds', '个嵌入字符'), ['embeds'], target, say),
      ...inEach(body, [], 'embeds', (embed, path) => {
        const count = listField(embed, 'fields').length;
        return tooMany(count, MAX_FIELDS, say('fields in one embed', '个嵌入字段'), [...path, 'fields'], target, say);
      }),
    ];
    return { target, texts, rows: [...rows, ...undrawnIn(body, 'attachments', 'sticker_ids', 'poll')], faults };
  },
};
