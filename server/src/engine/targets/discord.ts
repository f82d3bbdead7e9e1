import type { Payload } from '../types';
import { BASICS, type MessageContent, type Target } from './target';

const SUPPRESS_EMBEDS = 4;

/** Discord notifies only those whom this allows, whatever the text says. */
function allowed({ mentions, keepsMentions }: MessageContent): Payload<'discord'>['allowed_mentions'] {
  if (keepsMentions) return { parse: ['users', 'roles', 'everyone'] };
  return { parse: mentions?.all ? ['everyone'] : [], ...(mentions?.users.length && { users: [...mentions.users] }) };
}

/** A webhook, or a bot's message. */
export const discord: Target = {
  label: 'Discord',
  platform: ['Discord', 'Discord'],
  use: ['A webhook or a bot', 'Webhook 或机器人'],
  look: { brand: '#5865f2', shape: 'flat', light: ['#fbfbfb', '#fbfbfb'], dark: ['#313338', '#313338'] },
  draws: [...BASICS, 'heading', 'emphasis', 'strikethrough', 'inline-code', 'code', 'newline', 'spoiler'],
  dialect: { printer: 'discord' },
  limits: [{ max: 2000, unit: 'codepoints' }],
  payload: (content) => ({
    content: content.text,
    allowed_mentions: allowed(content),
    ...(content.hidesPreviews && { flags: SUPPRESS_EMBEDS }),
  }),
  links: /^https?:\/\//i,
  // Emoji, times, channels and commands.
  tokens: /<(?:a?:\w{2,32}:\d+|t:-?\d+(?::[a-zA-Z])?|#\d+|\/[\w -]{1,98}:\d+)>/g,
  mentions: { written: /<@[!&]?\d+>|@everyone|@here/g, users: (id) => `<@${id}>`, all: () => '@everyone' },
  rate: { perMinute: 30 },
};
