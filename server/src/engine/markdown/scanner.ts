import { detach } from '../text/detach';
import { lineEnd, lineStart } from '../text/lines';
import { Lines } from './blocks/lines';
import { BlockReader } from './blocks/reader';
import type { Grammar } from './grammar';
import { Segment } from './segment';
import { Silences } from './silences';
import { findTags, maskTags } from './tags';

/** A text, and the same with letters for its template tags. */
export interface Source {
  text: string;
  masked: string;
}

export class Scanner {
  private readonly markerReach: number;

  constructor(readonly grammar: Grammar) {
    this.markerReach = Math.max(0, ...grammar.markers.map((marker) => marker.length));
  }

  /** `text` with letters for its tags. Where no tag spans lines, only the lines that differ from `old` are searched. */
  masked(old: Source, text: string, { prefix, suffix }: { prefix: number; suffix: number }): string {
    const { tags, literal, markerPattern } = this.grammar;
    const [start, end] =
      tags === 'inline' ? [lineStart(text, prefix), lineEnd(text, text.length - suffix)] : [0, text.length];
    const lines = text.slice(start, end);
    // A literal bot cuts inside tags too.
    const whole = findTags(lines, tags).filter(
      (tag) => !literal || lines.slice(tag.start, tag.end).search(markerPattern) < 0,
    );
    if (whole.length === 0 && old.masked === old.text) return text;
    return (
      old.masked.slice(0, start) + maskTags(lines, whole) + old.masked.slice(old.masked.length - (text.length - end))
    );
  }

  /** The segment at `start`. It depends only on the text from there on, and on what ignore comments have `silenced`. */
  scan(source: Source, start: number, silenced: string): Segment {
    const { grammar } = this;
    const [rest, maskedRest] = [source.text.slice(start), source.masked.slice(start)];
    const lines = new Lines(maskedRest, grammar.lineEnds, grammar.literal);
    const reader = new BlockReader(maskedRest, lines, grammar.blocks, new Silences(silenced), rest);
    const end = reader.read();
    const { marker } = reader.line;
    // Blanks after a marker are no indentation.
    const length = marker ? marker.end + rest.slice(marker.end).search(/[^ \t]|$/) : end;
    const seen = Math.max(lines.seen, length + 1) + this.markerReach;
    const text = detach(rest.slice(0, seen));
    const masked = source.text === source.masked ? text : maskedRest.slice(0, seen);
    const extent = { text, masked: masked === text ? text : detach(masked), atEnd: seen > rest.length };
    const { blocks, deviations, silences, tooDeep, undecided } = reader;
    return new Segment({ grammar, extent, end, length, marker, blocks, deviations, silences, tooDeep, undecided });
  }
}
