import type { Range } from '../types';

export interface MarkerSyntax {
  /** None when chunking is off. */
  markers: readonly string[];
  /** Whether every occurrence counts: in code, in tags, and hyphens within a line. */
  literal: boolean;
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** A global pattern for every occurrence of a marker, the longest first. */
export function markerPattern({ markers, literal }: MarkerSyntax): RegExp {
  const choices = markers
    .toSorted((a, b) => b.length - a.length)
    .map((marker) =>
      !literal && /^-+$/.test(marker)
        ? `${marker}(?=[ \\t]*(?![^\\r\\n]))(?<=(?<![^\\r\\n])[ \\t]*${marker})`
        : escapeRegExp(marker),
    );
  return new RegExp(choices.join('|') || '(?!)', 'g');
}

export function* matchRanges(text: string, pattern: RegExp): Generator<Range, undefined> {
  for (const { index, 0: match } of text.matchAll(pattern)) yield { start: index, end: index + match.length };
}
