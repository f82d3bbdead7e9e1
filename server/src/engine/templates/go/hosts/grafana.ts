// What Grafana adds to Alertmanager's functions. Each is a method of a namespace, as in `coll.Dict`.
import { Gap } from '../../gaps';
import type { Time } from '../time';
import { func, Struct, variadic, withMethods, type Methods } from '../values';
import { toJson } from './common';
import { dict } from './sprig';

const namespace = (name: string, methods: Methods) =>
  func([], () =>
    withMethods(new Struct(name, new Map(), (member) => new Gap('host', `${name}.${member}`)), () => methods),
  );

const placeholder = (name: string) => variadic([], 'any', () => new Gap('host', name));

export const grafanaFunctions = (now: Time): Methods => ({
  coll: namespace('coll', {
    Dict: dict,
    Slice: variadic([], 'any', (items) => items),
    Append: func(['any', 'list'], (item, items) => [...items, item]),
  }),
  data: namespace('data', {
    ToJSON: func(['any'], toJson),
    ToJSONPretty: placeholder('data.ToJSONPretty'),
    JSON: placeholder('data.JSON'),
  }),
  tmpl: namespace('tmpl', { Exec: placeholder('tmpl.Exec'), Inline: placeholder('tmpl.Inline') }),
  time: namespace('time', { Now: func([], () => now) }),
});
