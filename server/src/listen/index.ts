// A stand-in for the chat platforms. It answers as they would, tells what it heard, and calls nobody.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { isIP, type AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { speaker, type Locale, type Say } from '../engine/service';
import type { Answer } from './api';
import { bodyOf, whyUnread } from './body';
import type { Heard } from './heard';
import { Platforms, type Outcome } from './platforms';
import { addressesOf, routeOf, shownPath } from './routes';

export { findingsOf, logLine, type Heard } from './heard';
export { addressesOf } from './routes';

export const DEFAULT_PORT = 8787;
const LOOPBACK = '127.0.0.1';
const MAX_MEGABYTES = { text: 1, withFiles: 10 };
/** The names of this machine, from itself and from a container on it. No web site can take one of them. */
const OWN_NAME = /^(?:localhost|127(?:\.\d+){3}|\[::1\]|host\.(?:docker|containers)\.internal)$/;

export interface ListenOptions {
  /** 0 takes a free one. */
  port?: number;
  host?: string;
  /** Whether to hold a bot to each platform's rate. */
  throttle?: boolean;
  locale: Locale;
  /** Called before the bot has its answer. */
  onRequest: (heard: Heard) => void;
}

export interface Listener {
  address: string;
  close: () => Promise<void>;
}

export async function listen(options: ListenOptions): Promise<Listener> {
  const { port = DEFAULT_PORT, host, throttle = false, locale, onRequest } = options;
  const platforms = new Platforms(locale, throttle);
  const say = speaker(locale);

  async function outcomeOf(request: IncomingMessage, path: string, query: URLSearchParams): Promise<Outcome> {
    if (isFromPage(request, host)) return turnedAway(403, fromPage(say));
    const route = routeOf(request.method ?? '', path);
    if (!route) return notFound(address, say);
    const contentType = request.headers['content-type'] ?? '';
    const megabytes = MAX_MEGABYTES[/^multipart\//i.test(contentType) ? 'withFiles' : 'text'];
    const bytes = await bytesOf(request, megabytes * 2 ** 20);
    if (!bytes) return turnedAway(413, say(`The body is over ${megabytes} MB.`, `请求体超过了 ${megabytes} MB。`));
    const body = bodyOf(bytes, contentType, query, route.api);
    if (body) return platforms.answer(route, body, query, bytes.length);
    const { isJson, cause } = whyUnread(bytes, say);
    return { verdict: 'refused', cause, target: route.api.target, answer: route.api.unreadable(isJson) };
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, path = '', query = ''] = /^([^?]*)\??(.*)/.exec(request.url ?? '') ?? [];
    const { answer, ...outcome } = await outcomeOf(request, path, new URLSearchParams(query)).catch((error: unknown) =>
      turnedAway(500, say(`The request could not be read: ${String(error)}`, `无法读取请求：${String(error)}`)),
    );
    const { method = '' } = request;
    const time = new Date().toISOString();
    onRequest({ time, method, path: shownPath(path), status: answer.status, texts: [], faults: [], ...outcome });
    if (answer.delaySeconds) await setTimeout(answer.delaySeconds * 1000, undefined, { ref: false });
    respond(response, answer);
  }

  const server = createServer((request, response) => void serve(request, response));
  await once(server.listen(port, host ?? LOOPBACK), 'listening');
  const bound = server.address() as AddressInfo;
  const address = `http://${bound.family === 'IPv6' ? `[${bound.address}]` : bound.address}:${bound.port}`;
  return {
    address,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/**
 * A browser names the page in `Origin` or `Sec-Fetch-Site`, unless the page's own name was pointed at this machine.
 * Then `Host` has that name. Beyond loopback, a bot may use any address of ours, or a name without a public domain.
 */
function isFromPage({ headers }: IncomingMessage, host: string | undefined): boolean {
  if (headers.origin !== undefined || (headers['sec-fetch-site'] ?? 'none') !== 'none') return true;
  const name = (headers.host ?? '').toLowerCase().replace(/:\d+$/, '');
  if (OWN_NAME.test(name)) return false;
  const isPrivate = isIP(name.replace(/^\[|\]$/g, '')) > 0 || /^[^.]+$|\.(?:local|internal)$/.test(name);
  return host === undefined || !(isPrivate || name === host.toLowerCase());
}

const fromPage = (say: Say) =>
  say(
    'Its Origin or Host header shows that a web page sent it. Only programs are served.',
    '其 Origin 或 Host 请求头表明它来自网页。这里只接受程序的请求。',
  );

const turnedAway = (status: number, cause: string): Outcome => ({
  verdict: 'refused',
  cause,
  answer: { status, body: `chatmd listen: ${cause}\n` },
});

function notFound(address: string, say: Say): Outcome {
  const cause = say('No platform has this method and path here.', '这里没有哪个平台使用这个方法和路径。');
  const known = addressesOf(address, say).map(({ platform, url }) => `${platform}: ${url}\n`);
  return { verdict: 'unknown', cause, answer: { status: 404, body: `chatmd listen: ${cause}\n\n${known.join('')}` } };
}

/** Nothing if there are over `max`. The rest is read but not kept, so that the sender stays to hear why. */
async function bytesOf(request: IncomingMessage, max: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) if ((size += chunk.length) <= max) chunks.push(chunk);
  return size <= max ? Buffer.concat(chunks) : undefined;
}

function respond(response: ServerResponse, { status, body, headers }: Answer): void {
  const isText = typeof body === 'string';
  const type = body === undefined ? {} : { 'content-type': isText ? 'text/plain; charset=utf-8' : 'application/json' };
  response.writeHead(status, { ...type, ...headers }).end(isText ? body : JSON.stringify(body));
}
