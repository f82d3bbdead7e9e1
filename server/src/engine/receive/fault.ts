import type { ElementContent } from 'hast';
import type { Locale } from '../text/locale';
import type { Range } from '../types';
import type { Manner } from './manner';

/** Who reads a text, and in which language we say what is wrong with it. */
export interface Recipient extends Manner {
  /** What the user says that the platform draws, beyond what it documents. */
  keep?: readonly string[];
  locale: Locale;
}

/** Something that a platform holds against a message. */
export interface Objection {
  kind: 'syntax' | 'empty' | 'size' | 'title' | 'shape' | 'mention';
  /** Otherwise the message arrives, but loses something. */
  refused: boolean;
  message: string;
  syntax?: 'unknown-tag' | 'bare-character' | 'unclosed' | 'stray-end-tag' | 'attribute' | 'picture' | 'address';
  /** The platform's own words for it, where a bot may depend on them. */
  description?: string;
}

export type Fault = Objection & Range;

/** What a platform makes of a text's syntax. */
export interface Reading {
  /** What the reader sees. It is not yet sanitized. */
  view: { type: 'root'; children: ElementContent[] };
  /** The stretches that are shown as they were typed, outside code and addresses. */
  literal: Range[];
}

/** Adds a range to ranges in order, joining it to the last where they touch. */
export function extend(ranges: Range[], start: number, end: number): void {
  const last = ranges.at(-1);
  if (last?.end === start) last.end = end;
  else ranges.push({ start, end });
}
