import type { JsonPath } from '../json/outline';
import { isBlank, textAt, textsOf, type JsonText } from './content';
import type { WebhookBody } from './webhook';

/** One thing that a record of JSON says was said. */
export type Turn =
  | ({ role: 'assistant'; label?: string; variables?: string; webhook?: WebhookBody } & JsonText)
  | { role: 'user'; text: string }
  /** The assistant did something else than speak, such as call a tool. */
  | { role: 'action' }
  | { role: 'inbound'; payload: unknown };

/** Reads an object at `path` in its record. Nothing when it is of another shape. */
export type Shape = (value: Record<string, unknown>, path: JsonPath) => Turn[] | undefined;

export const said = (texts: JsonText[]): Turn[] => texts.map((text) => ({ role: 'assistant', ...text }));

/** The replies in some content. Blank content is one reply, without text. */
export const replied = (content: unknown, path: JsonPath): Turn[] =>
  said(isBlank(content) ? [textAt('', path)] : textsOf(content, path));

export const answering = (question: string | undefined, turns: Turn[]): Turn[] =>
  question !== undefined && turns.length > 0 ? [{ role: 'user', text: question }, ...turns] : turns;

export const lastQuestion = (turns: Turn[]): string | undefined => turns.findLast((turn) => turn.role === 'user')?.text;
