// What is told of one request. It holds no token and no signature.
import { Analysis, RULES } from '../engine/service';
import type { Finding, Manner, RequestFault, Settings, TargetId } from '../engine/service';
import { reported, settingsOfRequest } from '../inputs/logs/webhook';
import type { Body } from './api';

export interface Heard {
  time: string;
  method: string;
  /** With its secret masked, and without its query. */
  path: string;
  status: number;
  /** `ignored`: it was answered, but shows no message, as a call for a token does. `unknown`: it is for no platform. */
  verdict: 'accepted' | 'refused' | 'throttled' | 'ignored' | 'unknown';
  /** Why it was not accepted. */
  cause?: string;
  target?: TargetId;
  /** Of the message. An edit has that of the message that it changes. */
  id?: string;
  action?: 'post' | 'edit' | 'delete';
  /** What the chat list shows. */
  title?: string;
  /** The whole message, also after an edit that gave only a part. */
  texts: (Manner & { text: string })[];
  faults: RequestFault[];
  /** Likewise whole. */
  body?: Body;
  /** Of the body as it was sent, in bytes. */
  size?: number;
}

/** What is wrong with a message, beyond the `cause` of its refusal. */
export function findingsOf(heard: Heard, settings: Settings): Pick<Finding, 'rule' | 'severity' | 'message'>[] {
  const inBody = heard.faults
    .filter(({ message }) => message !== heard.cause)
    .flatMap(reported)
    .flatMap(({ rule, message }) => {
      const severity = settings.rules[rule] ?? RULES.find(({ id }) => id === rule)?.severity ?? 'off';
      return severity === 'off' ? [] : { rule, severity, message };
    });
  const inTexts = heard.texts.flatMap((text) => {
    const own = settingsOfRequest({ ...settings, kind: 'reply', tags: 'off', frontMatter: false }, { text });
    return new Analysis(own).update(text.text).findings({ unsilenced: true }).findings;
  });
  return [...inBody, ...inTexts];
}

/** One line of a log that `check`, `stats` and the preview read. */
export function logLine({ time, method, path, status, verdict, cause, target, id, action, size, body }: Heard): string {
  return `${JSON.stringify({ time, method, path, status, verdict, cause, target, id, action, size, body })}\n`;
}
