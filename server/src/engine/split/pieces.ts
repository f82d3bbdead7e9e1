// Joins the sanitized segments of a prepared text into pieces: what stands between two markers that split.
import { partitionPoint, replacement, shifted } from '../edits';
import { countLineEndings, lineStart, skipSpaceBack } from '../lines';
import type { Document } from '../markdown/document';
import { shiftNode, type Node } from '../markdown/node';
import { defineFact, type Segment } from '../markdown/segment';
import { Tree } from '../markdown/tree';
import type { Setup } from '../reading';
import { Revision } from '../revision';
import { continuesList } from '../sanitize/gaps';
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
  private readonly segments: Placed[] = [];
  private readonly blocks: Node[] = [];
  private text = '';
  private masked = '';

  get last(): Placed | undefined {
    return this.segments.at(-1);
  }

  tree(): Tree {
    return new Tree(this.text, this.masked, this.blocks);
  }

  add(glue: string, segment: Omit<Placed, 'offset'>): void {
    const { tree, body } = segment;
    const offset = this.text.length + glue.length;
    const blocks = tree.blocks.map((block) => shiftNode(block, offset - body.start));
    const list = this.last && continuesList(this.last.tree, tree) ? this.blocks.pop() : undefined;
    const rest = list && blocks.shift();
    if (list && rest) {
      // The list that was popped is this piece's own copy from the second join on, and may grow in place.
      const children = list.children === this.items ? this.items : (this.items = [...list.children]);
      children.push(...rest.children);
      this.blocks.push({ ...list, end: rest.end, children });
    }
    for (const block of blocks) this.blocks.push(block);
    this.segments.push({ ...segment, offset });
    this.text += glue + tree.source(body);
    this.masked += glue + tree.masked.slice(body.start, body.end);
  }

  private items: Node[] = [];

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
    if (first) {
      const from = previous && !afterMarker ? lineStart(tree.text, first.start) : standaloneStart(tree, first);
      const body = { start: from, end: skipSpaceBack(tree.text, tree.text.length) };
      let glue = !previous ? '' : tidies && continuesList(previous.tree, tree) ? '\n' : '\n\n';
      if (previous && !afterMarker) {
        const gap = {
          start: previous.start + previous.revision.sourceOffset(previous.body.end, 'end'),
          end: start + segment.revision.sourceOffset(body.start, 'start'),
        };
        const written = document.text.slice(gap.start, gap.end);
        if (!tidies || (/^[ \t\n]*$/.test(written) && countLineEndings(written) === glue.length)) glue = written;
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
