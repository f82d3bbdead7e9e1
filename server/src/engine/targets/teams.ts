import type { Payload } from '../types';
import type { MessageContent, Target } from './target';

const mention = (id: string): string => `<at>${id}</at>`;

/** An `<at>` notifies only with its entity. */
const entityOf = (id: string) => ({ type: 'mention', text: mention(id), mentioned: { id, name: id } }) as const;

const payload = ({ text, mentions }: MessageContent): Payload<'teams'> => ({
  type: 'message',
  attachments: [
    {
      contentType: 'application/vnd.microsoft.card.adaptive',
      content: {
        $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
        type: 'AdaptiveCard',
        version: '1.4',
        body: [{ type: 'TextBlock', text, wrap: true }],
        msteams: { width: 'Full', ...(mentions && { entities: mentions.users.map(entityOf) }) },
      },
    },
  ],
});

/** A Workflows webhook, sending an Adaptive Card of one `TextBlock`. */
export const teams: Target = {
  label: 'Teams',
  platform: ['Microsoft Teams', 'Microsoft Teams'],
  use: ['A Workflows webhook, as an Adaptive Card', 'Workflows 的 Webhook，发送自适应卡片'],
  look: { brand: '#5b5fc7', shape: 'card', light: ['#f5f5f5', '#ffffff'], dark: ['#1f1f1f', '#292929'] },
  draws: ['bold', 'link', 'emphasis'],
  dialect: { printer: 'markdown', lineBreak: '\n\n', escapes: 'backslash' },
  limits: [{ max: 28_000, unit: 'utf8', json: payload, isBody: true }],
  payload,
  links: /^(?:https?:\/\/|mailto:)/i,
  needsLabel: /^/,
  mentions: { users: mention },
};
