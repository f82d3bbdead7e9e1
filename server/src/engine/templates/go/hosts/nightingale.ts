// Nightingale (n9e). Its message templates get `$event`; its older notify templates get the event as the dot.
import { percentEncoded } from '../../characters';
import { isMapping, type Data, type SampleValues } from '../../data';
import { Gap } from '../../gaps';
import { divisionByZero } from '../../errors';
import { SCENARIOS } from '../../template';
import { show, sprintf } from '../fmt';
import type { Environment } from '../interpreter';
import { DATE_TIME, Time } from '../time';
import {
  basicOf,
  func,
  Struct,
  TextMap,
  Trusted,
  variadic,
  wrongType,
  type Func,
  type Methods,
  type Value,
} from '../values';
import { belowOne, floatOf, humanDuration, joinTexts, split, textFunction, withPrefix } from './common';

export const EVENT_VARIABLES = ['$event', '$events', '$labels', '$value'];

/** One spelling for a Go field and its JSON key: `RuleName` and `rule_name`, `TagsJSON` and `tags`. */
const fieldKey = (name: string): string => name.replace(/_|(?<=Tags|Annotations)JSON$/g, '').toLowerCase();

function eventOf(body: SampleValues): Struct {
  const fields = new Map<string, Value>(Array.from(body, ([key, data]) => [fieldKey(key), data]));
  const tags = fields.get('tags');
  const pairs = (Array.isArray(tags) ? tags : []).map((tag) => show(tag).split(/=(.*)/s, 2) as [string, string]);
  for (const [key, fallback] of Object.entries({ tagsmap: pairs, annotations: [] })) {
    const given = fields.get(key);
    fields.set(key, new TextMap(given instanceof Map ? given : fallback));
  }
  // Its fields differ from version to version, so no name is refused.
  return new Struct('AlertCurEvent', fields, (name) => fields.get(fieldKey(name)) ?? new Gap('value', name));
}

/** The sample is one event, or has `event` or `events`. */
export function nightingaleData(values: SampleValues, hasVariables: boolean): Pick<Environment, 'dot' | 'variables'> {
  const given: Data = values.get('events') ?? values.get('event') ?? values;
  const events = [given].flat().filter(isMapping).map(eventOf);
  const [event = eventOf(new Map())] = events;
  if (!hasVariables) return { dot: event };
  const field = (name: string) => event.otherField?.(name) ?? null;
  return {
    dot: new Map<string, Value>([...values].filter(([key]) => key === 'domain')).set('events', events),
    variables: { $events: events, $event: event, $labels: field('TagsMap'), $value: field('TriggerValue') },
  };
}

/** A text that is no number is given back as it is. */
const numeric = (write: (value: number) => string): Func =>
  textFunction((text) => {
    const value = floatOf(text);
    return value === undefined ? text : write(value);
  });

function arithmetic(onIntegers: (a: bigint, b: bigint) => bigint, onFloats: (a: number, b: number) => number): Func {
  return func(['any', 'any'], (...values) => {
    const [a = 0, b = 0] = values.map(basicOf).map((value) => {
      if (typeof value === 'bigint' || typeof value === 'number') return value;
      throw wrongType(value, 'int, float64');
    });
    return typeof a === 'bigint' && typeof b === 'bigint'
      ? BigInt.asIntN(64, onIntegers(a, b))
      : onFloats(Number(a), Number(b));
  });
}

function quotient(a: bigint, b: bigint): bigint {
  if (b === 0n) throw divisionByZero();
  return a / b;
}

const isScalable = (value: number) => value !== 0 && Number.isFinite(value);

/** No other host has these, so they tell a template of Nightingale's. */
export const ownFunctions = (now: Time): Methods => ({
  timeformat: variadic(['int64'], 'string', ([layout = DATE_TIME], seconds) => Time.unix(seconds).format(layout)),
  timestamp: variadic([], 'string', ([layout = DATE_TIME]) => now.format(layout)),
  humanizeDurationInterface: func(['any'], (value) => {
    const seconds = floatOf(value);
    return seconds === undefined ? show(value) : humanDuration(seconds);
  }),
  humanizePercentageH: numeric((value) => sprintf('%.2f%%', [value])),
  formatDecimal: func(['string', 'int'], (text, places) => {
    const value = floatOf(text);
    return value === undefined ? text : sprintf(`%.${places}f`, [value]);
  }),
});

export const FUNCTIONS: Methods = {
  // Its own, since an event's value is a text: a number in it is formatted, and one with a unit is left alone.
  printf: variadic(['string'], 'any', (values, layout) => {
    const [text] = values;
    if (values.length !== 1 || typeof text !== 'string') return sprintf(layout, values);
    return /\d/.test(text) && /[^\d.+-]/.test(text) ? text : sprintf(layout, [floatOf(text) ?? text]);
  }),
  unescaped: textFunction((text) => new Trusted(text)),
  urlconvert: textFunction((text) => text),
  escape: textFunction((text) => percentEncoded(text, '$&+=:@')),
  args: variadic([], 'any', (values) => new Map(values.map((value, index) => [`arg${index}`, value]))),
  contains: func(['string', 'string'], (text, part) => text.includes(part)),
  split: func(['string', 'string'], split),
  join: func(['list', 'string'], joinTexts),
  humanize: numeric((value) =>
    sprintf(
      '%.2f%s',
      !isScalable(value)
        ? [value, '']
        : Math.abs(value) < 1
          ? belowOne(value)
          : withPrefix(value, Array.from('kMGTPEZY'), 1000),
    ),
  ),
  humanize1024: numeric((value) =>
    sprintf(
      '%.4g%s',
      isScalable(value)
        ? withPrefix(
            value,
            Array.from('kMGTPEZY', (letter) => `${letter}i`),
            1024,
          )
        : [value, ''],
    ),
  ),
  humanizeDuration: numeric(humanDuration),
  humanizePercentage: numeric((value) => sprintf('%.2f%%', [value * 100])),
  add: arithmetic(
    (a, b) => a + b,
    (a, b) => a + b,
  ),
  sub: arithmetic(
    (a, b) => a - b,
    (a, b) => a - b,
  ),
  mul: arithmetic(
    (a, b) => a * b,
    (a, b) => a * b,
  ),
  div: arithmetic(quotient, (a, b) => a / b),
};

/** A triggered and a recovered event, with the other `fields` and the `labels` that the template names. */
export function nightingaleStarter(now: number, fields: object, labels: string[]): Record<string, unknown> {
  const seconds = Math.floor(now / 1000);
  const event = {
    id: 1024,
    rule_name: 'DiskAlmostFull',
    rule_note: '/data is more than 90% full',
    severity: 2,
    target_ident: 'db-1',
    trigger_value: '93.4',
    first_trigger_time: seconds - 1500,
    trigger_time: seconds - 60,
    last_eval_time: seconds,
    tags: ['ident=db-1', ...labels.filter((name) => name !== 'ident').map((name) => `${name}=${name}`)],
    annotations: { summary: 'Disk almost full' },
    domain: 'https://n9e.example.com',
  };
  const known = new Set([...Object.keys(event), 'is_recovered', 'tags_map', 'events'].map(fieldKey));
  const others = Object.entries(fields).filter(([name]) => !known.has(fieldKey(name)));
  return {
    [SCENARIOS]: { triggered: { is_recovered: false }, recovered: { is_recovered: true } },
    ...event,
    ...Object.fromEntries(others),
  };
}
