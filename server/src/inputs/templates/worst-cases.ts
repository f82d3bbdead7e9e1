// The two scenarios that break most templates: many items, and values that look like markup.
import { isRecord, SCENARIOS } from '../../engine/service';

export type Values = Record<string, unknown>;

const MANY = 100;
const AWKWARD = ' <5% a_b | "c"\nd';
const TIME_OR_ADDRESS = /^\d{4}-\d\d-\d\dT|^https?:/;
/** The program itself chooses these. */
const FIXED_KEYS = /^(?:status|fingerprint|receiver|trigger_value)$/;

/** Changes each text, except a time, an address, and what the program chooses or `template` compares with. */
export function withTexts(value: unknown, template: string, change: (text: string) => string, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => withTexts(item, template, change, key));
  if (isRecord(value)) return mapValues(value, (item, name) => withTexts(item, template, change, name));
  if (typeof value !== 'string') return value;
  const isMadeUp = value.replace(/ \d+$/, '') === key;
  const isFixed =
    FIXED_KEYS.test(key) ||
    TIME_OR_ADDRESS.test(value) ||
    [`"${value}"`, `'${value}'`].some((constant) => template.includes(constant));
  return isMadeUp || !isFixed ? change(value) : value;
}

/** `values` with those scenarios, last in the file. */
export function withWorstCases({ [SCENARIOS]: own, ...shared }: Values, template: string): Values {
  const scenarios = isRecord(own) ? own : { typical: {} };
  const [first] = Object.values(scenarios);
  const typical = { ...shared, ...(isRecord(first) && first) };

  function withMany(value: unknown, key = ''): unknown {
    // Nightingale writes its labels as a list.
    if (key === 'tags' && 'rule_name' in shared) return value;
    if (!Array.isArray(value)) return isRecord(value) ? mapValues(value, withMany) : value;
    return Array.from({ length: MANY }, (_, index) =>
      withTexts(value[0], template, (text) => text.replace(/(?<=[ -])1\b/, String(index + 1)), key),
    );
  }
  /** A scenario need not repeat what all share. */
  function scenario(name: string, values: unknown): Values {
    const differs = (others: Values) => (key: string, value: unknown) =>
      JSON.stringify(value) !== JSON.stringify(others[key]);
    const entries = Object.entries(values as Values);
    if (!entries.some((entry) => differs(typical)(...entry))) return {};
    return { [name]: Object.fromEntries(entries.filter((entry) => differs(shared)(...entry))) };
  }

  const worst = {
    ...scenario(
      'awkward',
      withTexts(typical, template, (text) => text + AWKWARD),
    ),
    ...scenario('many', withMany(typical)),
  };
  return isRecord(own) || Object.keys(worst).length > 0
    ? { ...shared, [SCENARIOS]: { ...scenarios, ...worst } }
    : shared;
}

const mapValues = (values: Values, change: (value: unknown, key: string) => unknown): Values =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, change(value, key)]));

/** Indented, but with each item of a long list on one line. */
export function sampleText(value: unknown, indent = ''): string {
  const inner = `${indent}  `;
  const isLong = Array.isArray(value) && value.length >= MANY;
  const lines = Array.isArray(value)
    ? value.map((item) => (isLong ? JSON.stringify(item) : sampleText(item, inner)))
    : Object.entries(isRecord(value) ? value : {}).map(
        ([key, item]) => `${JSON.stringify(key)}: ${sampleText(item, inner)}`,
      );
  if (lines.length === 0) return JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  return `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
}
