import type { Payload } from '../types';
import type { MessageContent, Target } from './target';

/** Discord notifies only those whom this allows, whatever the text says. */
function allowed({ mentions, keepsMentions }: MessageContent): Payload<'discord'>['allowed_mentions'] {
  if (keepsMentions) return { parse: ['users', 'roles', 'everyone'] };
  return { parse: mentions?.all ? ['everyone'] : [], ...(mentions?.users.length && { users: [...mentions.users] }) };
}

/** A webhook, or a bot's message. */
export const discord: Target = {
  label: 'Discord',
  look: { brand: '#5865f2', shape: 'flat', light: ['#fbfbfb', '#fbfbfb'], dark: ['#313338', '#313338'] },
  draws: ['heading', 'emphasis', 'strikethrough', 'inline-code', 'code', 'newline'],
  dialect: { printer: 'discord' },
  limits: [{ max: 2000, unit: 'codepoints' }],
  payload: (content) => ({ content: content.text, allowed_mentions: allowed(content) }),
  links: /^https?:\/\//i,
  mentions: { written: /<@[!&]?\d+>|@everyone|@here/g, users: (id) => `<@${id}>`, all: () => '@everyone' },
  rate: { perMinute: 30 },
};
