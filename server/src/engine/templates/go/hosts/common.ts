// What several hosts take from Go's standard library, or from one another.
import { hex, stripped } from '../../characters';
import { allowItems, joined } from '../../limits';
import { notImitated } from '../../errors';
import { show, sprintf } from '../fmt';
import { matches, replaceMatches } from '../regexp';
import { Time } from '../time';
import {
  asKind,
  basicOf,
  func,
  sortedEntries,
  Struct,
  Trusted,
  variadic,
  type Func,
  type Methods,
  type Value,
} from '../values';

export const textFunction = (change: (text: string) => Value): Func => func(['string'], change);

/** Go changes case one character at a time, so "ß" stays. */
const eachCased = (change: (character: string) => string) => (text: string) =>
  text.replace(/\p{L}/gu, (character) =>
    change(character).length === character.length ? change(character) : character,
  );

export const upper = eachCased((character) => character.toUpperCase());
export const lower = eachCased((character) => character.toLowerCase());
export const trimSpace = (text: string): string => stripped(text, (character) => /\p{White_Space}/u.test(character));

export function split(text: string, separator: string): string[] {
  const parts = separator ? text.split(separator) : Array.from(text);
  allowItems(parts.length);
  return parts;
}

export const joinTexts = (items: Value[], separator: string): string =>
  joined(items, separator, (item) => show(asKind(item, 'string')));

/** A number, or a text that `strconv.ParseFloat` reads. */
export function floatOf(value: Value): number | undefined {
  const basic = basicOf(value);
  if (typeof basic === 'number' || typeof basic === 'bigint') return Number(basic);
  if (typeof basic !== 'string') return undefined;
  if (/^[-+]?inf(?:inity)?$/i.test(basic)) return basic.startsWith('-') ? -Infinity : Infinity;
  const text = basic.replace(/(?<=\d)_(?=\d)/g, '');
  return /^(?:[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan)$/i.test(text) ? Number(text) : undefined;
}

/** Scales a number by thousands, and gives the prefix that makes up for it. */
export function withPrefix(value: number, prefixes: string[], base: number): [number, string] {
  let prefix = '';
  for (const next of prefixes) {
    if (base > 1 ? Math.abs(value) < base : Math.abs(value) >= 1) break;
    [value, prefix] = [base > 1 ? value / base : value * 1000, next];
  }
  return [value, prefix];
}

export const belowOne = (value: number): [number, string] => withPrefix(value, Array.from('munpfazy'), 1);

/** Prometheus's way: "1d 2h 3m 4s". */
export function humanDuration(seconds: number): string {
  if (!Number.isFinite(seconds)) return show(seconds);
  const size = Math.trunc(Math.abs(seconds));
  if (size < 60) return sprintf('%.4g%ss', seconds === 0 ? [0, ''] : belowOne(seconds));
  const amounts = [size / 86_400, (size / 3600) % 24, (size / 60) % 60, size % 60].map(Math.trunc);
  const parts = amounts.map((amount, index) => `${amount}${'dhms'.charAt(index)}`);
  return (seconds < 0 ? '-' : '') + parts.slice(amounts.findIndex(Boolean)).join(' ');
}

/** As `json.Marshal`. */
export function toJson(value: Value): string {
  if (value instanceof Struct) throw notImitated(`toJson ${value.type}`);
  if (value instanceof Time) return toJson(value.format('2006-01-02T15:04:05.999999999Z07:00'));
  if (Array.isArray(value)) return `[${joined(value, ',', toJson)}]`;
  if (value instanceof Map)
    return `{${joined(sortedEntries(value), ',', ([key, item]) => `${toJson(key)}:${toJson(item)}`)}}`;
  const basic = basicOf(value);
  if (typeof basic === 'bigint') return String(basic);
  return JSON.stringify(basic).replace(/[<>&\u2028\u2029]/g, (character) => `\\u${hex(character.charCodeAt(0), 4)}`);
}

/** Alertmanager's first functions, which the other hosts have copied. */
export const COMMON: Methods = {
  toUpper: textFunction(upper),
  toLower: textFunction(lower),
  title: textFunction((text) => text.replace(/(?<=^|(?!\w)[\p{ASCII}\s])\p{L}/gu, upper)),
  join: func(['string', 'list'], (separator, items) => joinTexts(items, separator)),
  match: func(['string', 'string'], matches),
  reReplaceAll: func(['string', 'string', 'string'], (pattern, replacement, text) =>
    replaceMatches(pattern, text, replacement),
  ),
  safeHtml: textFunction((text) => new Trusted(text)),
  stringSlice: variadic([], 'string', (texts) => texts),
};
