import type { Payload } from '../../types';
import type { MessageContent, Target } from '../target';
import { client } from './client';

const payload = ({ title, text, mentions }: MessageContent): Payload => ({
  msgtype: 'markdown',
  markdown: { title, text },
  ...(mentions && { at: { atMobiles: [...mentions.mobiles], atUserIds: [...mentions.users], isAtAll: mentions.all } }),
});

/** A custom robot's webhook. */
export const dingtalk: Target = {
  ...client,
  label: 'DingTalk',
  chineseLabel: '钉钉',
  use: ["A group robot's webhook", '群机器人的 Webhook'],
  limits: [{ max: 20_000, unit: 'utf8', json: payload, isBody: true }],
  titled: true,
  payload,
  mentions: { users: (id) => `@${id}`, mobiles: (number) => `@${number}`, all: (say) => say('@all', '@所有人') },
  rate: { perMinute: 20, penalty: [', for 10 minutes', ' 10 分钟'] },
};
