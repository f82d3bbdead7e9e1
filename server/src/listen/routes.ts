// Which platform a request is for, and what of its path may be shown.
import type { Say } from '../engine/service';
import type { Api, Endpoint } from './api';
import { DINGTALK } from './apis/dingtalk';
import { DISCORD } from './apis/discord';
import { FEISHU } from './apis/feishu';
import { SLACK } from './apis/slack';
import { TEAMS } from './apis/teams';
import { TELEGRAM } from './apis/telegram';
import { WECOM } from './apis/wecom';
import { WHATSAPP } from './apis/whatsapp';

const APIS = [...DINGTALK, ...FEISHU, ...WECOM, TELEGRAM, ...SLACK, DISCORD, TEAMS, WHATSAPP];
const ROUTES = APIS.flatMap((api) => api.endpoints.map((endpoint) => ({ api, endpoint })));
const MASK = '***';
/** Such as "open-apis", "v1.0", "chat.postMessage" or "getUpdates". Any other part of a path may be a token. */
const NAME = /^(?:v\d[\d.]*|[a-z]{1,14}(?:[-_.][a-z]{1,14}|[A-Z][a-z]{1,14}){0,3}|)$/;
const MAX_SHOWN_PARTS = 8;

export interface Route {
  api: Api;
  endpoint: Endpoint;
  parameters: Partial<Record<string, string>>;
}

export function routeOf(method: string, path: string): Route | undefined {
  const route = ROUTES.find(
    ({ api, endpoint }) => (endpoint.methods ?? api.methods ?? ['POST']).includes(method) && endpoint.path.test(path),
  );
  return route && { ...route, parameters: route.endpoint.path.exec(path)?.groups ?? {} };
}

/** `path` without its secret. Of one that we do not know, only what looks like a name is kept. */
export function shownPath(path: string): string {
  const parts = path.split('/').slice(0, MAX_SHOWN_PARTS + 1);
  // A path that only starts as a known one has its secret in the same place.
  for (let count = parts.length; count > 1; count--) {
    const start = count === parts.length ? path : parts.slice(0, count).join('/');
    const match = ROUTES.map(({ endpoint }) => endpoint.path.exec(start)).find(Boolean);
    if (!match) continue;
    const [from, to] = match.indices?.groups?.secret ?? [];
    const known = from === undefined ? start : start.slice(0, from) + MASK + start.slice(to);
    return [known, ...parts.slice(count).map(masked)].join('/');
  }
  return parts.map((part, index) => (index === 1 && /^bot./.test(part) ? `bot${MASK}` : masked(part))).join('/');
}

const masked = (part: string) => (NAME.test(part) ? part : MASK);

/** What to give a bot in place of each platform's own address. */
export const addressesOf = (address: string, say: Say): { platform: string; url: string }[] =>
  APIS.map(({ example: [path, ...labels] }) => ({ platform: say(...labels), url: address + path }));
