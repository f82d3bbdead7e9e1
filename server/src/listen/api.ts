// How a platform's API is described to the stand-in.
import type { RequestFault, TargetId } from '../engine/service';

export type Body = Record<string, unknown>;

export interface Answer {
  status: number;
  /** A string is sent as plain text, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  /** How long to hold it back, for a client that polls. */
  delaySeconds?: number;
}

export interface Call {
  body: Body;
  query: URLSearchParams;
  /** The named groups of the endpoint's path. */
  parameters: Partial<Record<string, string>>;
  /** A number that no other call has, for the id of a new message. */
  serial: number;
}

/** A message that was accepted, as an edit finds it. */
export interface Posted {
  body: Body;
  /** What the last call for it said. */
  call: Body;
}

/** `prepare` makes a message that a later call posts. */
type Action = 'post' | 'edit' | 'delete' | 'prepare';

export interface Endpoint {
  /** By default, those of its API. */
  methods?: string[];
  /** Its group `secret` is never shown. */
  path: RegExp;
  /** Absent for a call that carries no message, such as one for a token. */
  action?: Action;
  /** Of the message that the call is about. By default, `serial`. */
  id?: (call: Call) => unknown;
  /** The whole message after the call, where that is not the call's body. */
  compose?: (call: Call, earlier: Body | undefined) => Body | undefined;
  /** Why a call is refused although its message is sound. */
  conflict?: (
    call: Call,
    earlier: Posted | undefined,
  ) => { answer: Answer; why: readonly [string, string] } | undefined;
  /** `id` is the message's, and `shown` gives its text as the reader sees it. */
  accept: (call: Call, id: string, shown: () => string) => Answer;
}

export interface Api {
  target: TargetId;
  /** A path that a user can copy, with a label in English and one in Chinese. */
  example: readonly [path: string, english: string, chinese: string];
  /** `POST` unless it says otherwise. */
  methods?: string[];
  /** `json` needs its content type. `any-json` is JSON whatever the type says. `query` is the address's. */
  reads: readonly ('json' | 'any-json' | 'form' | 'query')[];
  endpoints: Endpoint[];
  refuse: (fault: RequestFault) => Answer;
  /** To a body that it cannot read. `isJson`: only its content type is wrong. */
  unreadable: (isJson: boolean) => Answer;
  /** Absent where we know no rate. By default that is the target's. */
  throttle?: { answer: (seconds: number) => Answer; perMinute?: number; penaltySeconds?: number };
}

export const ok = (body: unknown): Answer => ({ status: 200, body });

/** Of an id, which a form gives as a string and JSON as either. */
export const asText = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : '';

export const seconds = (): number => Math.floor(Date.now() / 1000);
