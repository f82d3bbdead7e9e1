// A request's body as its platform reads it, and the pieces that each platform's receiver is built from.
import { closedUp, figure, type Say } from '../text/locale';
import { sizeOf, unitName, type Unit } from '../text/units';
import { field, stringField } from '../text/unknown';
import { platformName } from '../targets';
import type { Range, TargetId } from '../types';
import type { Fault, Objection } from './fault';
import type { Manner } from './manner';

export type Path = readonly (string | number)[];
export type Body = Record<string, unknown>;

/** A size, as the platform measures it. */
export interface Measurement {
  size: number;
  limit?: number;
  unit: Unit;
}

/** One text that a request shows. */
export interface RequestText extends Manner {
  text: string;
  path: Path;
  /** The string at `path` is JSON itself, and the text is at this path inside it. */
  inner?: Path;
  faults?: (say: Say) => Fault[];
  /** Where it has a limit of its own. */
  measure?: () => Measurement;
}

export interface Piece {
  /** The label of an `undrawn` one is the platform's name for it. */
  kind: 'title' | 'text' | 'link' | 'mention' | 'button' | 'rule' | 'undrawn';
  label: string;
  address?: string;
}

/** A text in the platform's dialect, or pieces that stand on one line. */
export type Row = RequestText | Piece[];

export interface RequestFault extends Objection {
  /** Of the value that it is about. */
  path: Path;
  /** In the text at `path`. */
  range?: Range;
}

export interface ChatRequest {
  target: TargetId;
  /** What the chat list shows. */
  title?: string;
  texts: RequestText[];
  /** All that the reader sees, in order, where that may be more than the texts. */
  rows?: Row[];
  /** Those that belong to no one text. `size` is that of the body as it was sent, in bytes. */
  faults?: (say: Say, size: number) => RequestFault[];
  /** Where the limit is on more than one text. */
  measure?: (size: number) => Measurement;
}

export interface Receiver {
  /** Whether the body's shape alone shows that it is a message for this platform. */
  recognises: (body: Body) => boolean;
  read: (body: Body) => ChatRequest;
}

export interface SizeLimit {
  max: number;
  unit: Unit;
  /** Whether the space around a text is free. */
  isTrimmed?: boolean;
  /** What becomes of more, where it is not refused. Follows "and". */
  outcome?: (say: Say) => string;
}

/** The string at `keys` in `holder`, which stands at `path`, if it shows anything. The greatest limit comes first. */
export function textIn(
  holder: unknown,
  path: Path,
  keys: string[],
  how: Manner,
  ...limits: SizeLimit[]
): RequestText[] {
  const text = stringField(holder, ...keys) ?? '';
  if (!text.trim()) return [];
  const sizeFor = ({ unit, isTrimmed }: SizeLimit) => sizeOf(isTrimmed ? text.trim() : text, unit);
  const faults = (say: Say) =>
    limits.flatMap((limit) => tooLong(text, limit, how.target, say, sizeFor(limit))).slice(0, 1);
  const least = limits.at(-1);
  const measure = least && (() => ({ size: sizeFor(least), limit: least.max, unit: least.unit }));
  return [{ text, path: [...path, ...keys], ...how, faults, measure }];
}

/** What `read` finds in each item of the list at `key`. */
export function inEach<Found>(
  holder: unknown,
  path: Path,
  key: string,
  read: (item: unknown, path: Path) => Found[],
): Found[] {
  const items = field(holder, key);
  return Array.isArray(items) ? items.flatMap((item, index) => read(item, [...path, key, index])) : [];
}

function oversize(
  what: string,
  size: number,
  { max, unit, outcome }: SizeLimit,
  target: TargetId,
  say: Say,
): Objection {
  const [name, found] = [platformName(target, say), `${figure(size)} ${unitName(unit, say, size)}`];
  const result =
    outcome?.(say) ?? say(`${name} refuses more than ${figure(max)}`, `超过了 ${name} 的上限 ${figure(max)}，会被拒收`);
  const message = say(`${what} is ${found}, and ${result}.`, closedUp(`${what}有 ${found}，${result}。`));
  return { kind: 'size', refused: !outcome, message };
}

/** The fault of a text of this `size`. Its range is as much of the end as is too much. */
export function tooLong(
  text: string,
  limit: SizeLimit,
  target: TargetId,
  say: Say,
  size = sizeOf(text, limit.unit),
): Fault[] {
  if (size <= limit.max) return [];
  const objection = oversize(say('This text', '正文'), size, limit, target, say);
  return [{ ...objection, ...lastUnits(text, size - limit.max, limit.unit) }];
}

function lastUnits(text: string, amount: number, unit: Unit): Range {
  let start = text.length;
  for (let left = amount; left > 0 && start > 0;) {
    const width = (text.codePointAt(start - 2) ?? 0) > 0xffff ? 2 : 1;
    left -= sizeOf(text.slice(start - width, start), unit);
    start -= width;
  }
  return { start, end: text.length };
}

/** The fault of a body of `size` bytes. It is reported at `path`. */
export function tooBig(
  body: unknown,
  path: Path,
  size: number,
  max: number,
  target: TargetId,
  say: Say,
): RequestFault[] {
  if (size <= max) return [];
  const fault = { ...oversize(say('This body', '请求体'), size, { max, unit: 'utf8' }, target, say), path };
  if (sizeOf(JSON.stringify(body), 'utf8') <= max)
    fault.message += say(' It would fit without \\u escapes and spacing.', '去掉 \\u 转义和空白即可容纳。');
  return [fault];
}

/** A refusal of the request, which `why` explains. */
export function refusal(kind: Objection['kind'], path: Path, target: TargetId, say: Say, why: string): RequestFault {
  const name = platformName(target, say);
  const message = say(`${name} refuses the message: ${why}`, closedUp(`${name} 会拒收这条消息：${why}`));
  return { kind, refused: true, message, path };
}

export const noText = (path: Path, target: TargetId, say: Say): RequestFault =>
  refusal('empty', path, target, say, say('it has no text.', '正文为空。'));

export const unknownType = (key: string, target: TargetId, say: Say): RequestFault =>
  refusal('shape', [key], target, say, say(`"${key}" names no kind of message.`, `"${key}" 不是有效的消息类型。`));

/** The fault of `count` things where `max` are allowed. `things` names them. */
export function tooMany(count: number, max: number, things: string, path: Path, target: TargetId, say: Say) {
  const why = say(
    `it has ${figure(count)} ${things}, and the limit is ${figure(max)}.`,
    `其中有 ${figure(count)} ${things}，上限为 ${figure(max)}。`,
  );
  return count > max ? [refusal('size', path, target, say, why)] : [];
}
