// Joins the sanitized segments of a prepared text into pieces: what stands between two markers that split.
import { partitionPoint, replacement, shifted } from '../edits';
import { countLineEndings, lineStart, skipSpaceBack } from '../lines';
import type { Document } from '../markdown/document';
import { defineFact, type Segment } from '../markdown/segment';
import { TreeBuilder } from '../markdown/tree-builder';
import type { Setup } from '../reading';
import { Revision } from '../revision';
import { sanitize, type Sanitized } from '../sanitize/sanitize';
import { TARGETS } from '../targets';
import type { Change, Edit, Range } from '../types';
import type { MarkerEffect } from './division';
import { standaloneStart } from './seam';

/** A sanitized segment at its place in the prepared text, and the part of it that its piece takes. */
interface Placed extends Sanitized {
  start: number;
  body: Range;
  /** Where the body starts in the piece. */
  offset: number;
}

export class Piece {
  readonly builder = new TreeBuilder();
  private readonly segments: Placed[] = [];

  get last(): Placed | undefined {
    return this.segments.at(-1);
  }

  add(glue: string, segment: Omit<Placed, 'offset'>): void {
    this.segments.push({ ...segment, offset: this.builder.length + glue.length });
    this.builder.add(glue, segment.tree, segment.body);
  }

  /** Where a range of the piece stands in the prepared text. */
  toPrepared({ start, end }: Range): Range {
    const locate = (offset: number, side: 'start' | 'end') => {
      const after = partitionPoint(this.segments, (each) =>
        side === 'start' ? each.offset <= offset : each.offset < offset,
      );
      const segment = this.segments[Math.max(0, after - 1)];
      return segment
        ? segment.start + segment.revision.sourceOffset(offset - segment.offset + segment.body.start, side)
        : 0;
    };
    return { start: locate(start, 'start'), end: locate(end, 'end') };
  }
}

const sanitized = defineFact((segment: Segment, setup: Setup): Sanitized => {
  const { syntax } = TARGETS[setup.settings.target];
  return syntax
    ? sanitize(segment, syntax, setup)
    : { tree: segment, revision: new Revision(segment.text), changes: [] };
});

export interface Assembly {
  pieces: Piece[];
  /** In the prepared text. */
  changes: Change[];
  /** The edits of the prepared text that the changes stand for. */
  edits: () => Edit[];
}

export function assemble(document: Document, markers: MarkerEffect[], setup: Setup): Assembly {
  const tidies = TARGETS[setup.settings.target].syntax !== undefined;
  const pieces: Piece[] = [];
  const changes: Change[] = [];
  const respacings: Edit[] = [];
  const all = document.placed().map(({ segment, start }) => ({
    ...document.fact(segment, sanitized, setup),
    start,
    marker: segment.reading.marker,
  }));
  let piece = new Piece();
  let markerCount = 0;
  let afterMarker = false;

  for (const { marker, ...segment } of all) {
    const { tree, start } = segment;
    for (const change of segment.changes) changes.push(shifted(change, start));
    const previous = piece.last;
    const [first] = tree.blocks;
    const startsPiece = !previous || afterMarker;
    if (first && (!startsPiece || /\S/.test(tree.text))) {
      const from = startsPiece || tidies ? standaloneStart(tree, first) : lineStart(tree.text, first.start);
      const body = { start: from, end: skipSpaceBack(tree.text, tree.text.length) };
      let glue = !previous ? '' : tidies && piece.builder.continuesList(tree) ? '\n' : '\n\n';
      if (previous && !afterMarker) {
        const gap = {
          start: previous.start + previous.revision.sourceOffset(previous.body.end, 'end'),
          end: start + segment.revision.sourceOffset(body.start, 'start'),
        };
        const written = document.text.slice(gap.start, gap.end);
        if (!tidies || (/^[ \t\n]*\n$/.test(written) && countLineEndings(written) === glue.length)) glue = written;
        else respacings.push(replacement(gap, glue));
      }
      if (!previous) pieces.push(piece);
      piece.add(glue, { ...segment, body });
      afterMarker = false;
    }
    if (!marker) continue;
    afterMarker = true;
    if (markers[markerCount++]?.kind === 'marker') piece = new Piece();
  }

  for (const respacing of respacings) changes.push({ ...respacing, kind: 'spacing' });
  const edits = () => [
    ...respacings,
    ...all.flatMap(({ revision, start }) => revision.edits.map((edit) => shifted(edit, start))),
  ];
  return { pieces, changes, edits };
}
