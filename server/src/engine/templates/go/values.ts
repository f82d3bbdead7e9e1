import { bytesOf, compareTexts } from '../characters';
import { Gap } from '../gaps';
import { TemplateError } from '../errors';

/** `null` is nil, a `bigint` is an int, and a `number` is a float64. */
export type Value = null | boolean | string | bigint | number | Value[] | Map<string, Value> | Struct | Named | Gap;

/** A function or a method. A parameter that is `any` takes every value. */
export interface Func {
  parameters: readonly Kind[];
  /** The kind of any further arguments. */
  rest?: Kind;
  call: (values: Value[]) => Value;
  /** Whether a missing value reaches it, as nil. Otherwise its result is missing too. */
  takesMissing?: 'named' | 'unnamed';
}

export type Methods = Record<string, Func>;

/** A value of a type that has its own way to print, such as a time or a duration. */
export abstract class Named {
  abstract readonly type: string;
  /** The integer or text that it is underneath, if it is one. */
  readonly basic?: bigint | string;
  abstract toString(): string;

  methods(): Methods {
    return {};
  }
}

/** What Sprig's arithmetic gives. A function that wants an int refuses it. */
export class Int64 extends Named {
  readonly type = 'int64';
  override readonly basic: bigint;

  constructor(value: bigint) {
    super();
    this.basic = BigInt.asIntN(64, value);
  }

  toString(): string {
    return String(this.basic);
  }
}

/** Text that html/template does not escape. */
export class Trusted extends Named {
  readonly type = 'template.HTML';

  constructor(override readonly basic: string) {
    super();
  }

  toString(): string {
    return this.basic;
  }
}

export class Struct {
  constructor(
    readonly type: string,
    readonly fields: Map<string, Value>,
    /** For a name that is not among `fields`. With no answer, the type has no such field. */
    readonly otherField?: (name: string) => Value | undefined,
  ) {}
}

/** A `map[string]string`, in which a missing key gives "". */
export class TextMap extends Map<string, Value> {}

/** A map that the template made, so that a key which it lacks is not missing from the sample. */
export class OwnMap extends Map<string, Value> {}

const methodTables = new WeakMap<object, (self: never) => Methods>();

export function withMethods<T extends object>(value: T, methodsOf: (self: T) => Methods): T {
  methodTables.set(value, methodsOf);
  return value;
}

/** A part of a list is of its type, and so has its methods. */
export function listSlice(list: Value[], start: number, end: number): Value[] {
  const [part, methodsOf] = [list.slice(start, end), methodTables.get(list)];
  if (methodsOf) methodTables.set(part, methodsOf);
  return part;
}

export function methodOf(value: Value, name: string): Func | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const methods = value instanceof Named ? value.methods() : methodTables.get(value)?.(value as never);
  return methods && Object.hasOwn(methods, name) ? methods[name] : undefined;
}

interface Kinds {
  any: Value;
  string: string;
  int: bigint;
  int64: bigint;
  'time.Duration': bigint;
  bool: boolean;
  list: Value[];
  map: Map<string, Value>;
}

export type Kind = keyof Kinds;

type Arguments<Parameters extends readonly Kind[]> = {
  -readonly [Index in keyof Parameters]: Kinds[Parameters[Index]];
};

export const func = <const Parameters extends readonly Kind[]>(
  parameters: Parameters,
  call: (...values: Arguments<Parameters>) => Value,
): Func => ({ parameters, call: (values) => call(...(values as Arguments<Parameters>)) });

/** `call` gets the further arguments first, as a list. */
export const variadic = <const Parameters extends readonly Kind[], Rest extends Kind>(
  parameters: Parameters,
  rest: Rest,
  call: (more: Kinds[Rest][], ...values: Arguments<Parameters>) => Value,
): Func => ({
  parameters,
  rest,
  call: (values) =>
    call(
      values.slice(parameters.length) as Kinds[Rest][],
      ...(values.slice(0, parameters.length) as Arguments<Parameters>),
    ),
});

export const basicOf = (value: Value): Value => (value instanceof Named ? (value.basic ?? value) : value);

export function typeOf(value: Value): string {
  if (value instanceof Struct || value instanceof Named) return value.type;
  if (value instanceof Map) return value instanceof TextMap ? 'map[string]string' : 'map[string]interface {}';
  if (Array.isArray(value)) return '[]interface {}';
  if (value === null || value instanceof Gap) return '<nil>';
  return { bigint: 'int', number: 'float64', boolean: 'bool' }[typeof value as string] ?? 'string';
}

export const isInteger = (kind: Kind): boolean => kind === 'int' || kind === 'int64' || kind === 'time.Duration';

/** As an argument of the given kind. An integer of a sample may stand for any type of integer. */
export function asKind(value: Value, kind: Kind): Value {
  if (kind === 'any' || (kind === 'list' && Array.isArray(value))) return value;
  if (typeof value === 'bigint' && isInteger(kind)) return value;
  const wanted = kind === 'map' ? typeOf(new Map()) : kind;
  if (typeOf(value) !== wanted) throw wrongType(value, wanted);
  return basicOf(value);
}

export const wrongType = (value: Value, wanted: string): TemplateError =>
  new TemplateError(
    `This needs a value of type ${wanted}, and gets ${typeOf(value)}`,
    `这里需要 ${wanted} 类型，得到的却是 ${typeOf(value)}`,
  );

export function isTrue(value: Value): boolean {
  const basic = basicOf(value);
  if (Array.isArray(basic)) return basic.length > 0;
  return basic instanceof Map ? basic.size > 0 : !(basic instanceof Gap) && (Boolean(basic) || Number.isNaN(basic));
}

export const sortedEntries = (map: Map<string, Value>): [string, Value][] =>
  [...map].sort(([a], [b]) => compareTexts(a, b));

/** Go cuts text by bytes. Each byte of a character that is cut in two reaches the reader as U+FFFD. */
export function byteSlice(text: string, start: number, end?: number): string {
  const all = bytesOf(text);
  const stop = Math.min(end ?? all.length, all.length);
  const isInside = (offset: number) => (all[offset] ?? 0) >> 6 === 2;
  let [first, last] = [start, stop];
  while (first < stop && isInside(first)) first++;
  while (last > first && isInside(last)) last--;
  const whole = new TextDecoder('utf-8', { ignoreBOM: true }).decode(all.subarray(first, last));
  return '\uFFFD'.repeat(first - start) + whole + '\uFFFD'.repeat(Math.max(0, stop - last));
}
