// One request, and what its answer means.
import { version } from '../../../package.json';
import { field, jsonValue } from '../engine/text/unknown';
import type { Destination } from './destination';
import type { Outgoing } from './webhooks';

/** `unreachable`: nothing left this machine. `unclear`: the message may have arrived. */
export type Failure = 'refused' | 'throttled' | 'unreachable' | 'unclear';

export type Result =
  | { outcome: 'accepted' }
  | { outcome: Exclude<Failure, 'throttled'>; detail: string }
  | { outcome: 'throttled'; detail: string; seconds: number };

const TIMEOUT = 30_000;
const DEFAULT_WAIT = 60;
const MAX_DETAIL = 300;
/** A shorter part of an address is no token. */
const MIN_SECRET = 8;
/** Failures before a byte of the request is written. */
const UNREACHABLE = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|SIGNATURE|WRONG_VERSION/;

function requestOf(payload: object, { url, webhook, secret = '' }: Destination): Outgoing {
  const request: Outgoing = {
    url: new URL(url),
    headers: { 'content-type': 'application/json; charset=utf-8', 'user-agent': `chat-markdown/${version}` },
    body: { ...payload },
  };
  if (webhook.recipient) {
    request.body[webhook.recipient] = url.searchParams.get(webhook.recipient);
    request.url.searchParams.delete(webhook.recipient);
  }
  if (webhook.secret === 'token') request.headers.authorization = `Bearer ${secret}`;
  webhook.prepare?.(request, secret);
  return request;
}

export async function post(payload: object, destination: Destination): Promise<Result> {
  const { url, headers, body } = requestOf(payload, destination);
  try {
    // A redirect would take the message to an address that the user did not give.
    const init = { method: 'POST', headers, redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT) } as const;
    const response = await fetch(url, { ...init, body: JSON.stringify(body) });
    const text = await response.text();
    const answer = jsonValue(text) ?? text.trim();
    const detail = withoutSecrets(`HTTP ${response.status}${gistOf(answer)}`, url, destination.secret);
    return judge(response, answer, destination, detail.slice(0, MAX_DETAIL));
  } catch (error) {
    // Only the code is told: an error's message may hold the address.
    const { name, cause } = error as Error & { cause?: { code?: string } };
    const detail = cause?.code ?? name;
    return { outcome: UNREACHABLE.test(detail) ? 'unreachable' : 'unclear', detail };
  }
}

function judge({ ok, status, headers }: Response, answer: unknown, { webhook }: Destination, detail: string): Result {
  const accepted = ok ? webhook.accepted(answer) : false;
  if (accepted) return { outcome: 'accepted' };
  if (accepted === undefined || status >= 500) return { outcome: 'unclear', detail };
  const asked = Number(webhook.wait?.(answer));
  const seconds = asked > 0 ? asked : status === 429 && (Number(headers.get('retry-after')) || DEFAULT_WAIT);
  return seconds ? { outcome: 'throttled', detail, seconds } : { outcome: 'refused', detail };
}

/** The platform's code and words. A page of HTML is a proxy's, and says nothing. */
function gistOf(answer: unknown): string {
  const keys = ['errcode', 'code', 'errmsg', 'msg', 'description', 'message', 'error'];
  const parts = [
    answer,
    ...[answer, field(answer, 'error')].flatMap((holder) => keys.map((key) => field(holder, key))),
  ];
  const words = parts.filter((part) => typeof part === 'number' || (typeof part === 'string' && /^[^<]/.test(part)));
  return words.length > 0 ? `: ${words.join(' ').replace(/\s+/g, ' ')}` : '';
}

/** An answer may quote the address that it was asked at. */
function withoutSecrets(text: string, url: URL, secret = ''): string {
  const parts = [...(url.pathname + url.search).split(/[/?&=:]/), ...url.searchParams.values()];
  return [secret, ...parts.filter(({ length }) => length >= MIN_SECRET)]
    .filter(Boolean)
    .reduce((rest, part) => rest.replaceAll(part, '***'), text);
}
