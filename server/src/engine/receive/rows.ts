// What a reader sees of a request: its texts, and the titles, buttons and other parts around them.
import { field, stringField } from '../text/unknown';
import type { Piece, RequestText, Row } from './request';

export const RULE: Row = [{ kind: 'rule', label: '' }];

export const isText = (row: Row): row is RequestText => !Array.isArray(row);

/** The row of the string at `keys`, if there is one. */
export function labelled(kind: Piece['kind'], holder: unknown, ...keys: string[]): Row[] {
  const label = stringField(holder, ...keys);
  return label?.trim() ? [[{ kind, label }]] : [];
}

/** The row of those who are notified without being named in the text. */
export function notified(ids: string[]): Row[] {
  const labels = new Set(ids.map((id) => id.replace(/^@?/, '@')));
  return labels.size > 0 ? [Array.from(labels, (label) => ({ kind: 'mention', label }))] : [];
}

export const undrawn = (label: string): Row => [{ kind: 'undrawn', label }];

/** A row for each of these keys at which `holder` has something. */
export function undrawnIn(holder: unknown, ...keys: string[]): Row[] {
  const isGiven = (value: unknown) => (Array.isArray(value) ? value.length > 0 : Boolean(value));
  return keys.filter((key) => isGiven(field(holder, key))).map(undrawn);
}
