// What each program does on the way to each platform. The facts are from the programs' sources.
import type { Settings } from '../options/settings';
import { TARGETS } from '../targets';
import type { TargetId } from '../types';
import type { SenderId } from './names';

type Way = Pick<Settings, 'sender' | 'target' | 'parseMode'>;

export interface Route {
  /** It renders with html/template, which escapes each value. */
  escapesHtml?: boolean;
  /** It then turns `&lt;` back. */
  keepsLessThan?: boolean;
  /** In code points, markup included. A longer text is cut, and ends in "…". */
  cutsAt?: number;
  /** From this version on, an error notice is sent in place of such a text. */
  replacesSince?: string;
  /** The reader sees its title too, so a message is never empty. */
  showsTitle?: boolean;
  /** Its request, where that is not the target's usual one. */
  payload?: (text: string, title: string) => object;
}

const SLACK: Route = { showsTitle: true, payload: (text) => ({ attachments: [{ text, mrkdwn_in: ['text'] }] }) };
const wecomApp = (type: string) => (content: string) => ({ agentid: '', msgtype: type, [type]: { content } });

function routesOf(isHtml: boolean, isPlain: boolean): Partial<Record<SenderId, Partial<Record<TargetId, Route>>>> {
  const dingtalkType = isPlain ? 'link' : 'actionCard';
  return {
    alertmanager: {
      telegram: { cutsAt: 4096, ...(isHtml && { escapesHtml: true, replacesSince: '0.32' }) },
      slack: SLACK,
      discord: { cutsAt: 4096, showsTitle: true, payload: (description) => ({ embeds: [{ description }] }) },
      wecom: { payload: wecomApp(isPlain ? 'text' : 'markdown') },
    },
    grafana: {
      telegram: { cutsAt: 4096 },
      slack: SLACK,
      discord: { cutsAt: 2000, showsTitle: true },
      wecom: { showsTitle: !isPlain },
      dingtalk: { payload: (text, title) => ({ msgtype: dingtalkType, [dingtalkType]: { title, text } }) },
    },
  };
}

export function routeOf({ sender, target, parseMode }: Way): Route {
  if (sender === 'nightingale') return { escapesHtml: true, keepsLessThan: target === 'slack' };
  return routesOf(parseMode === 'HTML', parseMode === 'none')[sender]?.[target] ?? {};
}

/** The request that posts `text` as it is. */
export function payloadOf(text: string, title: string, way: Way): object | undefined {
  const { target, parseMode } = way;
  const own = routeOf(way).payload?.(text, title);
  if (own) return own;
  if (target === 'telegram') return parseMode === 'none' ? { text } : { text, parse_mode: parseMode };
  // Our own request would keep mentions from notifying.
  if (target === 'discord') return { content: text };
  const isPlain = parseMode === 'none' && (target === 'dingtalk' || target === 'wecom');
  return isPlain ? { msgtype: 'text', text: { content: text } } : TARGETS[target].payload?.({ title, text });
}
