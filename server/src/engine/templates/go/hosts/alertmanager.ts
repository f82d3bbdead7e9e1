// Alertmanager's data and functions, with what prometheus-webhook-dingtalk adds to them.
import { isMapping, type Data, type SampleValues } from '../../data';
import { Gap } from '../../gaps';
import { TemplateError } from '../../errors';
import { SCENARIOS } from '../../template';
import { Duration } from '../duration';
import { show } from '../fmt';
import { asTime, Time } from '../time';
import {
  asKind,
  func,
  sortedEntries,
  Struct,
  TextMap,
  variadic,
  withMethods,
  wrongType,
  type Methods,
  type Value,
} from '../values';
import { zoneNamed } from '../zones';
import { floatOf, humanDuration, lower, textFunction, trimSpace, upper } from './common';

/** As a webhook body writes them. Templates write them with a capital. */
export const BODY_KEYS = ['alerts', 'groupLabels', 'commonLabels', 'commonAnnotations', 'externalURL'];

/** Grafana and some adapters send the same body with more fields. */
const EXTRA_FIELDS = /^(?:(?!External)\w+URL|Values|ValueString|OrgID|RuleUID|GroupKey|Version|TruncatedAlerts)$/;

const LATER_FIELDS = /^(?:Route\w+|NotificationReason)$/;

const uncapitalised = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);
export const capitalised = (key: string): string => key.charAt(0).toUpperCase() + key.slice(1);

/** A sample may also write the keys as the template does. */
const withJsonKeys = (body: SampleValues): SampleValues =>
  new Map(Array.from(body, ([key, data]) => [uncapitalised(key), data]));

export function isWebhookBody(values: SampleValues): boolean {
  const alerts = withJsonKeys(values).get('alerts');
  return (
    Array.isArray(alerts) &&
    alerts.every(
      (alert) => isMapping(alert) && ['labels', 'annotations', 'status'].some((key) => withJsonKeys(alert).has(key)),
    )
  );
}

const column = (pairs: Struct[], name: string): Value[] => pairs.map(({ fields }) => fields.get(name) ?? '');

const pairMethods = (pairs: Struct[]): Methods => ({
  Names: func([], () => column(pairs, 'Name')),
  Values: func([], () => column(pairs, 'Value')),
});

function labelSet(entries: [string, Value][]): TextMap {
  const labels = new TextMap(entries);
  const sorted = () => sortedEntries(labels).sort(([a], [b]) => Number(b === 'alertname') - Number(a === 'alertname'));
  const pairs = () => sorted().map(([Name, Value]) => new Struct('Pair', new Map(Object.entries({ Name, Value }))));
  return withMethods(labels, () => ({
    Names: func([], () => column(pairs(), 'Name')),
    Values: func([], () => column(pairs(), 'Value')),
    SortedPairs: func([], () => withMethods(pairs(), pairMethods)),
    Remove: func(['list'], (given) => {
      const names = new Set(given.map((name) => asKind(name, 'string')));
      return labelSet(entries.filter(([name]) => !names.has(name)));
    }),
  }));
}

/** The label sets are always there, but any other field that the sample lacks is missing. */
function struct(
  type: string,
  written: SampleValues,
  keys: string[],
  hasExtras: boolean,
  read: (key: string, data?: Data) => Value | undefined,
): Struct {
  const body = withJsonKeys(written);
  const fields = [...new Set([...keys, ...(hasExtras ? body.keys() : [])])].map((key): [string, Value] => {
    const data = body.get(key);
    const isLabelSet = /labels$|annotations$/i.test(key);
    const value = isLabelSet
      ? labelSet(Array.from(isMapping(data) ? data : [], ([name, text]) => [name, show(text)]))
      : read(key, data);
    return [capitalised(key), value ?? new Gap('value', key)];
  });
  return new Struct(type, new Map(fields), (name) =>
    LATER_FIELDS.test(name) || (hasExtras && EXTRA_FIELDS.test(name))
      ? (body.get(uncapitalised(name)) ?? new Gap('value', name))
      : undefined,
  );
}

function timeOf(key: string, data: Data): Time {
  const time = Time.parse(show(data));
  if (time) return time;
  throw new TemplateError(
    `"${key}" must be a time such as 2025-03-09T18:05:07Z`,
    `“${key}”必须是形如 2025-03-09T18:05:07Z 的时间`,
  );
}

function alertList(bodies: SampleValues[], hasExtras: boolean): Value[] {
  const keys = ['status', 'labels', 'annotations', 'startsAt', 'endsAt', 'generatorURL', 'fingerprint'];
  const alerts = bodies.map((body) =>
    struct('Alert', body, keys, hasExtras, (key, data) =>
      /^(?:starts|ends)At$/.test(key) && data ? timeOf(key, data) : data,
    ),
  );
  const having = (list: Struct[], status: string) =>
    func([], () => list.filter(({ fields }) => fields.get('Status') === status));
  return withMethods(alerts, (list) => ({ Firing: having(list, 'firing'), Resolved: having(list, 'resolved') }));
}

/** `hasExtras`: whether the program is one that adds fields to Alertmanager's. */
export const alertmanagerData = (body: SampleValues, hasExtras: boolean): Struct =>
  struct(
    'Data',
    body,
    ['receiver', 'status', ...BODY_KEYS, ...(hasExtras ? ['atMobiles'] : [])],
    hasExtras,
    (key, data) => {
      if (key === 'alerts' && Array.isArray(data)) return alertList(data.filter(isMapping), hasExtras);
      return key === 'atMobiles' ? (data ?? []) : data;
    },
  );

/** prometheus-webhook-dingtalk has none of these, so a template that calls one is Alertmanager's own. */
export const ownFunctions = (now: Time): Methods => ({
  trimSpace: textFunction(trimSpace),
  tz: func(['string', 'any'], (name, time) => asTime(time).in(zoneNamed(name))),
  since: func(['any'], (time) => now.since(asTime(time))),
  humanizeDuration: func(['any'], (value) => {
    const amount = floatOf(value);
    if (amount === undefined) throw wrongType(value, 'float64');
    // A duration counts nanoseconds.
    return humanDuration(value instanceof Duration ? amount / 1e9 : amount);
  }),
});

/** Where Alertmanager and Sprig give one name two meanings. */
export const OWN_MEANINGS: Methods = {
  append: variadic(['list'], 'any', (more, items) => [...items, ...more]),
  date: func(['string', 'any'], (layout, time) => asTime(time).format(layout)),
  title: textFunction((text) =>
    text.replace(
      /(\p{L})((?:[\p{L}\p{N}_]|['.](?=\p{L}))*)/gu,
      (_, first: string, rest: string) => upper(first) + lower(rest),
    ),
  ),
};

export const DINGTALK_FUNCTIONS: Methods = { markdown: textFunction((text) => text.replace(/[_*`]/g, '\\$&')) };

const GRAFANA_FIELDS = {
  values: { A: 93.4 },
  valueString: "[ var='A' labels={instance=db-1:9100} value=93.4 ]",
  silenceURL: 'https://grafana.example.com/alerting/silence/new',
  dashboardURL: 'https://grafana.example.com/d/disks',
  panelURL: 'https://grafana.example.com/d/disks?viewPanel=2',
};

/** A firing and a resolved alert, with the labels and annotations that the template names. */
export function alertmanagerStarter(
  now: number,
  named: Record<'labels' | 'annotations' | 'groupLabels', object>,
  isGrafana: boolean,
): Record<string, unknown> {
  const own = { alertname: 'DiskAlmostFull', severity: 'critical', instance: 'db-1:9100', job: 'node' };
  const labels: Record<string, unknown> = { ...own, ...named.labels, ...own };
  const annotations = { ...named.annotations, summary: 'Disk almost full', description: '/data on db-1 is 93% full.' };
  const minutesAgo = (minutes: number) => new Date(now - minutes * 60_000).toISOString().replace(/\.\d+/, '');
  const body = (status: string, endsAt: string) => ({
    status,
    alerts: [
      {
        status,
        labels,
        annotations,
        startsAt: minutesAgo(25),
        endsAt,
        generatorURL: 'https://prometheus.example.com/graph',
        fingerprint: '7d1c52a90be6f384',
        ...(isGrafana && GRAFANA_FIELDS),
      },
    ],
  });
  return {
    [SCENARIOS]: { firing: body('firing', '0001-01-01T00:00:00Z'), resolved: body('resolved', minutesAgo(0)) },
    receiver: 'on-call',
    groupLabels: Object.fromEntries(
      ['alertname', ...Object.keys(named.groupLabels)].map((name) => [name, labels[name]]),
    ),
    commonLabels: labels,
    commonAnnotations: annotations,
    externalURL: 'https://alertmanager.example.com',
  };
}
