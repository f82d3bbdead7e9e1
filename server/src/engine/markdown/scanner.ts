import { detach } from '../text/detach';
import { Lines } from './blocks/lines';
import { BlockReader } from './blocks/reader';
import type { Grammar } from './grammar';
import type { Masking } from './masking';
import { Segment } from './segment';
import { Silences } from './silences';

/** A version of a text, and the way to its masked form. */
export interface Source {
  text: string;
  masking: Masking;
}

export class Scanner {
  private readonly markerReach: number;

  constructor(readonly grammar: Grammar) {
    this.markerReach = Math.max(0, ...grammar.markers.map((marker) => marker.length));
  }

  /** The segment at `start`. It depends only on the text from there on, and on what ignore comments have `silenced`. */
  scan({ text, masking }: Source, start: number, silenced: string): Segment {
    const masked = masking.known(text);
    const segment = this.read({ text, masked: masked ?? text }, start, silenced);
    const isRight =
      masked !== undefined || !masking.mayHaveTag(text, { start, end: start + segment.extent.text.length });
    return isRight ? segment : this.read({ text, masked: masking.whole(text) }, start, silenced);
  }

  private read(source: { text: string; masked: string }, start: number, silenced: string): Segment {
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
