import type { Payload } from '../types';
import type { Target } from './target';

const payload = (title: string, text: string): Payload => ({ msgtype: 'markdown', markdown: { title, text } });

/** A custom robot's webhook. */
export const dingtalk: Target = {
  label: 'DingTalk',
  syntax: { extras: [], lineBreak: '  \n' },
  limit: { max: 20_000, unit: 'utf8', measured: (title, text) => JSON.stringify(payload(title, text)) },
  payload,
};
