// What each platform asks of a sender: its address, its signature, its pace, and how to read its answer.
import { createHmac } from 'node:crypto';
import { version } from '../../../package.json';
import { field } from '../engine/text/unknown';
import type { TargetId } from '../engine/types';

/** A request, which `prepare` may change. */
export interface Outgoing {
  url: URL;
  headers: Record<string, string>;
  body: Record<string, unknown>;
}

export interface Webhook {
  /** Those that it takes. The first is the usual one. */
  targets: readonly [TargetId, ...TargetId[]];
  path: RegExp;
  /** The least milliseconds between two messages. The target's rate a minute holds too. */
  gap: number;
  /** What the `secret` is for, if it takes one. A `token` is required. */
  secret?: 'signature' | 'token';
  /** How many bytes the signature adds to a body that is measured whole. */
  signatureSize?: number;
  /** The parameter that names the chat. It is given in the address, and sent in the body. */
  recipient?: string;
  prepare?: (request: Outgoing, secret: string | undefined) => void;
  /** Reads an answer with a status of 2xx: whether the message was taken. Nothing if it does not say. */
  accepted: (answer: unknown) => boolean | undefined;
  /** The seconds to wait, if the answer says that we are too fast. HTTP 429 says so on any platform. */
  wait?: (answer: unknown) => unknown;
}

const hmac = (key: string, text: string) => createHmac('sha256', key).update(text).digest('base64');

/** DingTalk may give its code as a string. */
const codeIn = (answer: unknown, key: string) => Number(field(answer, key) ?? NaN);
const isZero = (code: number) => (Number.isNaN(code) ? undefined : code === 0);
const isOk = (answer: unknown) => [true, false].find((value) => value === field(answer, 'ok'));

const DINGTALK_WAITS: Partial<Record<number, number>> = { 130101: 600, 410100: 600, 660026: 60 };

export const WEBHOOKS: Webhook[] = [
  {
    targets: ['dingtalk'],
    path: /\/robot\/send(?:BySession)?$/,
    gap: 0,
    secret: 'signature',
    prepare({ url }, secret) {
      if (!secret) return;
      const timestamp = String(Date.now());
      url.searchParams.set('timestamp', timestamp);
      url.searchParams.set('sign', hmac(secret, `${timestamp}\n${secret}`));
    },
    accepted: (answer) => isZero(codeIn(answer, 'errcode')),
    wait: (answer) => DINGTALK_WAITS[codeIn(answer, 'errcode')],
  },
  {
    targets: ['feishu'],
    path: /\/open-apis\/bot\/v2\/hook\/[^/]+$/,
    gap: 200,
    secret: 'signature',
    signatureSize: 80,
    prepare({ body }, secret) {
      const timestamp = String(Math.floor(Date.now() / 1000));
      if (secret) Object.assign(body, { timestamp, sign: hmac(`${timestamp}\n${secret}`, '') });
    },
    accepted: (answer) => isZero(codeIn(answer, 'code')),
    wait: (answer) => codeIn(answer, 'code') === 11232 && 60,
  },
  {
    targets: ['wecom', 'wecom-v2'],
    path: /\/cgi-bin\/webhook\/send$/,
    gap: 0,
    accepted: (answer) => isZero(codeIn(answer, 'errcode')),
    wait: (answer) => codeIn(answer, 'errcode') === 45009 && 60,
  },
  ...(['telegram', 'telegram-rich'] as const).map((target): Webhook => ({
    targets: [target],
    path: target === 'telegram' ? /\/bot[^/]+\/sendMessage$/i : /\/bot[^/]+\/sendRichMessage$/i,
    gap: 1000,
    recipient: 'chat_id',
    accepted: isOk,
    wait: (answer) => field(answer, 'parameters', 'retry_after'),
  })),
  {
    targets: ['slack'],
    path: /\/services\/[^/]+/,
    gap: 1000,
    accepted: (answer) => answer === 'ok' || undefined,
  },
  {
    targets: ['slack', 'slack-markdown'],
    path: /\/api\/chat\.postMessage$/,
    gap: 1000,
    secret: 'token',
    recipient: 'channel',
    accepted: isOk,
  },
  {
    targets: ['discord'],
    path: /\/api(?:\/v\d+)?\/webhooks\/[^/]+\/[^/]+$/,
    gap: 400,
    prepare({ url, headers }) {
      // Without this, a message that could not be saved gets no error.
      url.searchParams.set('wait', 'true');
      headers['user-agent'] = `DiscordBot (chat-markdown, ${version})`;
    },
    accepted: (answer) => field(answer, 'id') !== undefined || undefined,
    wait: (answer) => field(answer, 'retry_after'),
  },
  {
    targets: ['teams'],
    path: /\/triggers\/manual\/paths\/invoke$/,
    gap: 250,
    accepted: (answer) => answer === '' || undefined,
  },
  {
    targets: ['whatsapp'],
    path: /\/v\d+\.\d+\/\d+\/messages$/,
    gap: 6000,
    secret: 'token',
    recipient: 'to',
    accepted: (answer) => field(answer, 'messages') !== undefined || undefined,
    wait: (answer) => field(answer, 'error', 'code') === 131056 && 60,
  },
];
