// The common functions of Sprig, which prometheus-webhook-dingtalk, Helm and many others give their templates.
import { bytesOf, compareTexts, stripped } from '../../characters';
import { Gap } from '../../gaps';
import { allowItems, joined, repeated, replaced } from '../../limits';
import { divisionByZero, notImitated, TemplateError } from '../../errors';
import { slice } from '../builtins';
import { Duration, parseDuration, SECOND } from '../duration';
import { quoted, show } from '../fmt';
import { integerOf } from '../literals';
import { eachMatch, matches, replaceMatches } from '../regexp';
import { asTime, Time } from '../time';
import {
  asKind,
  basicOf,
  byteSlice,
  func,
  Int64,
  isTrue,
  OwnMap,
  TextMap,
  typeOf,
  variadic,
  type Func,
  type Methods,
  type Value,
} from '../values';
import { findZone, UTC } from '../zones';
import { floatOf, lower, split, textFunction, toJson, trimSpace, upper } from './common';

/** Sprig makes 0 of whatever is no number. */
const toFloat = (value: Value): number => floatOf(castable(value)) ?? Number(value === true);

/** Sprig 3.2 takes a duration for 0 too, which no one means. */
function castable(value: Value): Value {
  if (value instanceof Duration) throw notImitated('int64(time.Duration)');
  return basicOf(value);
}

function toInteger(value: Value): bigint {
  const basic = castable(value);
  if (typeof basic === 'string') return integerOf(basic.replace(/\.0+$/, '')) ?? 0n;
  return typeof basic === 'bigint' ? basic : Number.isFinite(toFloat(basic)) ? BigInt(Math.trunc(toFloat(basic))) : 0n;
}

const texts = (value: Value): string[] =>
  (Array.isArray(value) ? value : [value]).filter((item) => item !== null).map(show);
const identity = (value: Value): string => `${typeOf(value)} ${show(value)}`;
const guard = (base: Func): Func => ({ ...base, takesMissing: 'unnamed' });
const twoTexts = (call: (first: string, text: string) => Value): Func => func(['string', 'string'], call);

function repeat(times: bigint, text: string): string {
  if (times < 0n) throw new TemplateError('The count cannot be negative', '数量不能为负数');
  return repeated(text, times);
}

const indented = (width: bigint, text: string) => repeat(width, ' ') + replaced(text, '\n', `\n${repeat(width, ' ')}`);

const TEXT: Methods = {
  upper: textFunction(upper),
  lower: textFunction(lower),
  trim: textFunction(trimSpace),
  trimAll: twoTexts((cut, text) => stripped(text, (character) => cut.includes(character))),
  trimPrefix: twoTexts((prefix, text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimSuffix: twoTexts((suffix, text) => (text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text)),
  contains: twoTexts((part, text) => text.includes(part)),
  hasPrefix: twoTexts((prefix, text) => text.startsWith(prefix)),
  hasSuffix: twoTexts((suffix, text) => text.endsWith(suffix)),
  replace: func(['string', 'string', 'string'], (from, to, text) => replaced(text, from, to)),
  repeat: func(['int', 'string'], repeat),
  trunc: func(['int', 'string'], (count, text) =>
    count < 0n ? byteSlice(text, Math.max(0, bytesOf(text).length + Number(count))) : byteSlice(text, 0, Number(count)),
  ),
  abbrev: func(['int', 'string'], (width, text) =>
    width < 4n || bytesOf(text).length <= width ? text : `${byteSlice(text, 0, Number(width) - 3)}...`,
  ),
  substr: func(['int', 'int', 'string'], (start, end, text) =>
    slice(text, start < 0n ? [0n, end] : end < 0n || end > bytesOf(text).length ? [start] : [start, end]),
  ),
  quote: variadic([], 'any', (values) => joined(texts(values), ' ', (text) => quoted(text))),
  squote: variadic([], 'any', (values) => joined(texts(values), ' ', (text) => `'${text}'`)),
  cat: variadic([], 'any', (values) => joined(texts(values), ' ', String)),
  indent: func(['int', 'string'], indented),
  nindent: func(['int', 'string'], (width, text) => `\n${indented(width, text)}`),
  plural: func(['string', 'string', 'int'], (one, many, count) => (count === 1n ? one : many)),
  join: func(['string', 'any'], (separator, items) =>
    joined(Array.isArray(items) ? items.filter((item) => item !== null) : texts(items), separator, show),
  ),
  splitList: twoTexts((separator, text) => split(text, separator)),
  split: twoTexts((separator, text) => new TextMap(split(text, separator).map((part, index) => [`_${index}`, part]))),
  regexMatch: twoTexts(matches),
  regexFind: twoTexts((pattern, text) => {
    const [first] = eachMatch(pattern, text);
    return first?.group() ?? '';
  }),
  regexReplaceAll: func(['string', 'string', 'string'], replaceMatches),
  b64enc: textFunction((text) => btoa(Array.from(bytesOf(text), (byte) => String.fromCharCode(byte)).join(''))),
  toString: func(['any'], show),
  toJson: func(['any'], toJson),
};

const CHOICE: Methods = {
  default: guard(variadic(['any'], 'any', ([given = null], fallback) => (isTrue(given) ? given : fallback))),
  empty: guard(func(['any'], (value) => !isTrue(value))),
  coalesce: guard(variadic([], 'any', (values) => values.find(isTrue) ?? null)),
  ternary: func(['any', 'any', 'bool'], (yes, no, condition) => (condition ? yes : no)),
};

const folding = (step: (a: bigint, b: bigint) => bigint): Func =>
  variadic(['any'], 'any', (more, first) =>
    more.map(toInteger).reduce((a, b) => new Int64(step(a.basic, b)), new Int64(toInteger(first))),
  );

function dividing(divide: (a: bigint, b: bigint) => bigint): Func {
  return func(['any', 'any'], (a, b) => {
    if (toInteger(b) === 0n) throw divisionByZero();
    return new Int64(divide(toInteger(a), toInteger(b)));
  });
}

const NUMBERS: Methods = {
  int: func(['any'], toInteger),
  int64: func(['any'], (value) => new Int64(toInteger(value))),
  atoi: textFunction((text) => BigInt(/^[-+]?\d{1,18}$/.test(text) ? text : 0)),
  float64: func(['any'], toFloat),
  add: folding((a, b) => a + b),
  add1: func(['any'], (value) => new Int64(toInteger(value) + 1n)),
  sub: func(['any', 'any'], (a, b) => new Int64(toInteger(a) - toInteger(b))),
  mul: folding((a, b) => a * b),
  div: dividing((a, b) => a / b),
  mod: dividing((a, b) => a % b),
  max: folding((a, b) => (a > b ? a : b)),
  min: folding((a, b) => (a < b ? a : b)),
  floor: func(['any'], (value) => Math.floor(toFloat(value))),
  ceil: func(['any'], (value) => Math.ceil(toFloat(value))),
  round: variadic(['any', 'int'], 'any', ([half = 0.5], value, places) => {
    const scale = 10 ** Number(places);
    const scaled = toFloat(value) * scale;
    return (scaled % 1 >= toFloat(half) ? Math.ceil(scaled) : Math.floor(scaled)) / scale;
  }),
};

export const dict = variadic([], 'any', (values) => {
  // A last key with no value gets "".
  const filled = [...values, ''];
  return new OwnMap(values.flatMap((key, index) => (index % 2 ? [] : [[show(key), filled[index + 1] ?? null]])));
});

const COLLECTIONS: Methods = {
  list: variadic([], 'any', (items) => items),
  first: func(['list'], (items) => items[0] ?? null),
  last: func(['list'], (items) => items.at(-1) ?? null),
  rest: func(['list'], (items) => items.slice(1)),
  initial: func(['list'], (items) => items.slice(0, -1)),
  append: func(['list', 'any'], (items, item) => [...items, item]),
  prepend: func(['list', 'any'], (items, item) => [item, ...items]),
  reverse: func(['list'], (items) => items.toReversed()),
  compact: func(['list'], (items) => items.filter(isTrue)),
  uniq: func(['list'], (items) => [...new Map(items.map((item) => [identity(item), item])).values()]),
  has: func(['any', 'any'], (item, items) =>
    (asKind(items ?? [], 'list') as Value[]).some((other) => identity(other) === identity(item)),
  ),
  sortAlpha: func(['any'], (items) => texts(items ?? show(items)).sort(compareTexts)),
  until: func(['int'], (count) =>
    Array.from({ length: allowItems(count < 0n ? -count : count) }, (_, index) => BigInt(count < 0n ? -index : index)),
  ),
  dict,
  get: func(['map', 'string'], (map, key) => (map.has(key) ? (map.get(key) ?? null) : '')),
  set: func(['map', 'string', 'any'], (map, key, value) => map.set(key, value)),
  hasKey: func(['map', 'string'], (map, key) => map.has(key)),
};

function dates(now: Time): Methods {
  // Sprig takes anything that is no time, a text included, for the present.
  const timeOf = (value: Value) => {
    const seconds = value instanceof Int64 ? value.basic : value;
    return value instanceof Time ? value : typeof seconds === 'bigint' ? Time.unix(seconds) : now;
  };
  // And it takes a zone that does not exist for UTC.
  const inZone = (layout: string, value: Value, zone: string) =>
    timeOf(value)
      .in(findZone(zone) ?? UTC)
      .format(layout);
  const dateInZone = func(['string', 'any', 'string'], inZone);
  const dateModify = func(['string', 'any'], (change, time) => asTime(time).add(parseDuration(change) ?? 0n));
  return {
    now: func([], () => now),
    date: func(['string', 'any'], (layout, value) => inZone(layout, value, 'Local')),
    dateInZone,
    date_in_zone: dateInZone,
    dateModify,
    date_modify: dateModify,
    toDate: twoTexts((layout, text) =>
      /^2006-01-02T15:04:05(?:\.9+)?Z07:00$/.test(layout) ? (Time.parse(text) ?? Time.ZERO) : new Gap('host', 'toDate'),
    ),
    unixEpoch: func(['any'], (time) => String(asTime(time).unix)),
    ago: func(['any'], (value) =>
      new Duration(((now.since(timeOf(value)).basic + SECOND / 2n) / SECOND) * SECOND).toString(),
    ),
  };
}

export const sprig = (now: Time): Methods => ({ ...TEXT, ...CHOICE, ...NUMBERS, ...COLLECTIONS, ...dates(now) });
