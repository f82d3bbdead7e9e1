// A template holds all its branches at once, so no platform could read it. A sketch is one way through it, with a
// letter for each value. A few sketches cover every branch, and they need no sample values and no engine.
import { disjoint, partitionPoint } from '../text/edits';
import type { Edit, Range } from '../types';
import { isBalanced, opensBlock, prints, type Tag } from './tags';

const MAX_SKETCHES = 24;
/** Each sketch repeats the text outside the branches, so a long template gets fewer. This is 24 of a full message. */
const MAX_TOTAL_LENGTH = 100_000;
const STAND_IN = 'x';
const RUNS_ONCE = /^(?:if|unless|case|with)\b/;

/** The part of a sketch from `at` on, and the template text that it stands for. */
interface Piece extends Range {
  at: number;
  /** Absent where it is that very text. */
  tag?: Tag;
}

/** What the engine does to the template's own text. */
export interface Trimming {
  trimBlocks: boolean;
  lstripBlocks: boolean;
}

/** The part of a sketch that one block drew. */
export interface Stretch extends Range {
  repeats: boolean;
  hasElse: boolean;
}

export class Sketch {
  text = '';
  readonly blocks: Stretch[] = [];
  private readonly pieces: Piece[] = [];

  constructor(
    readonly source: string,
    private readonly tags: Tag[],
    readonly trimming: Trimming,
  ) {}

  copy({ start, end }: Range): void {
    if (end <= start) return;
    this.pieces.push({ start, end, at: this.text.length });
    this.text += this.source.slice(start, end);
  }

  put(text: string, tag: Tag): void {
    this.pieces.push({ start: tag.start, end: tag.end, at: this.text.length, tag });
    this.text += text;
  }

  /** The tags that print a value, each with its offset in the sketch. */
  values(): { tag: Tag; at: number }[] {
    return this.pieces.flatMap(({ tag, at }) => (tag?.role === 'value' ? { tag, at } : []));
  }

  /** Whether a block or a file stands at `offset`, of which the sketch knows no more. */
  isIncluded(offset: number): boolean {
    return this.pieceAt(offset)?.tag?.role === 'text';
  }

  /** An empty range stands right after the character before it. */
  toSource({ start, end }: Range): Range {
    const last = this.characterAt(end - 1);
    if (end > start) return { start: this.characterAt(start).start, end: last.end };
    const offset = end > 0 ? last.end : last.start;
    return { start: offset, end: offset };
  }

  /** Whether the template's own text is all that a range holds, with nothing left out. */
  isCopy(range: Range): boolean {
    const { start, end } = this.toSource(range);
    return this.source.slice(start, end) === this.text.slice(range.start, range.end);
  }

  /** The template text between two ranges of the sketch, unless they lie in different blocks. */
  between(before: Range, after: Range): string | undefined {
    const range = { start: this.toSource(before).end, end: this.toSource(after).start };
    return isBalanced(this.tagsIn(range)) ? this.source.slice(range.start, range.end) : undefined;
  }

  /**
   * Where in the template to close, at the sketch's `offset`, what `opener` began: in the same block, and after the
   * blocks that follow on its line, so that every branch finds the same place.
   */
  closingPlace(opener: Range, offset: number): number | undefined {
    const { end: start } = this.toSource(opener);
    const { end: first } = this.toSource({ start: offset, end: offset });
    const lineEnd = offset + this.text.slice(offset).search(/[\r\n]|$/);
    const last = lineEnd < this.text.length ? this.characterAt(lineEnd).start : this.source.length;
    const places = [first, ...this.tagsIn({ start: first, end: last }).map(({ end }) => end)];
    const balanced = places.filter((end) => isBalanced(this.tagsIn({ start, end })));
    return balanced.findLast((end) => !/[\r\n]/.test(this.source.slice(first, end))) ?? balanced[0];
  }

  /** The same edits of the template, unless one would take away a tag that steers. Such a tag may be moved. */
  placed(edits: Edit[]): Edit[] | undefined {
    const moved = edits.map((edit) => ({ ...this.toSource(edit), text: edit.text }));
    const isKept = ({ start, end }: Tag) => moved.some(({ text }) => text.includes(this.source.slice(start, end)));
    const isSafe = (tags: Tag[]) => isBalanced(tags) && tags.every((tag) => prints(tag) || isKept(tag));
    return moved.every((edit) => isSafe(this.tagsIn(edit))) ? disjoint(moved) : undefined;
  }

  private tagsIn({ start, end }: Range): Tag[] {
    const indexOf = (offset: number) => partitionPoint(this.tags, (tag) => tag.start < offset);
    return this.tags.slice(indexOf(start), indexOf(end));
  }

  private pieceAt(offset: number): Piece | undefined {
    return this.pieces[Math.max(0, partitionPoint(this.pieces, ({ at }) => at <= offset) - 1)];
  }

  private characterAt(offset: number): Range {
    const piece = this.pieceAt(offset);
    if (!piece || piece.tag) return piece ?? { start: 0, end: 0 };
    const start = piece.start + Math.max(0, offset - piece.at);
    return { start, end: start + 1 };
  }
}

/** A text, a tag that prints, or a block with its branches. */
type Part = Range | Tag | Block;

interface Block {
  opener: Tag;
  branches: Branch[];
}

interface Branch {
  parts: Part[];
  isCovered: boolean;
}

/** `isUsed` says which texts and tags of the `body` of `source` take part in the message. */
export function sketchesOf(
  source: string,
  body: Range,
  tags: Tag[],
  trimming: Trimming,
  isUsed: (range: Range) => boolean,
): Sketch[] {
  const root = treeOf(source, body, tags, trimming, isUsed);
  const sketches: Sketch[] = [];
  let length = 0;
  while (!root.isCovered && sketches.length < MAX_SKETCHES) {
    const sketch = new Sketch(source, tags, trimming);
    draw(root, sketch);
    length += sketch.text.length;
    if (length > MAX_TOTAL_LENGTH && sketches.length > 0) break;
    sketches.push(sketch);
  }
  return sketches;
}

function draw(branch: Branch, sketch: Sketch): void {
  let isCovered = true;
  for (const part of branch.parts) {
    if ('role' in part) sketch.put(STAND_IN, part);
    else if (!('opener' in part)) sketch.copy(part);
    else if (part.opener.role !== 'comment') {
      const { opener, branches } = part;
      const chosen = branches.find((each) => !each.isCovered) ?? branches.at(-1);
      if (opener.role === 'define') sketch.put('\n\n', opener);
      const start = sketch.text.length;
      if (chosen) draw(chosen, sketch);
      const repeats = !RUNS_ONCE.test(sketch.source.slice(opener.content.start, opener.content.end));
      sketch.blocks.push({ start, end: sketch.text.length, repeats, hasElse: branches.length > 1 });
      if (opener.role === 'define') sketch.put('\n\n', opener);
      isCovered &&= branches.every((each) => each.isCovered);
    }
  }
  branch.isCovered = isCovered;
}

const MAX_DEPTH = 200;

function treeOf(
  source: string,
  body: Range,
  tags: Tag[],
  trimming: Trimming,
  isUsed: (range: Range) => boolean,
): Branch {
  const root: Branch = { parts: [], isCovered: false };
  const open: Block[] = [];
  const add = (part: Part) => (open.at(-1)?.branches.at(-1) ?? root).parts.push(part);
  for (const [index, tag] of [...tags, undefined].entries()) {
    const text = textBetween(source, body, tags[index - 1], tag, trimming);
    if (isUsed(text)) add(text);
    if (!tag) break;
    if (prints(tag) && isUsed(tag)) add(tag);
    if (tag.role === 'close') open.pop();
    if (opensBlock(tag) && open.length < MAX_DEPTH) {
      const block = { opener: tag, branches: [] };
      add(block);
      open.push(block);
    }
    if (opensBlock(tag) || tag.role === 'else') open.at(-1)?.branches.push({ parts: [], isCovered: false });
  }
  return root;
}

function textBetween(
  source: string,
  body: Range,
  before: Tag | undefined,
  after: Tag | undefined,
  trimming: Trimming,
): Range {
  const [start, end] = [before?.end ?? body.start, after?.start ?? body.end];
  const text = source.slice(start, end);
  const [closer, opener] = [before ? source.slice(start - 3, start) : '', after ? source.slice(end, end + 3) : ''];
  const lead = /^[-~]/.test(closer) ? /^\s*/ : trimming.trimBlocks && /^[^+][%#]/.test(closer) ? /^\r?\n|^/ : /^/;
  const isStripped = trimming.lstripBlocks && /^\{[%#][^+]/.test(opener);
  const lastLine = text.lastIndexOf('\n') + 1;
  const kept = /^..[-~]/.test(opener)
    ? text.trimEnd().length
    : isStripped && lastLine > 0 && !text.slice(lastLine).trim()
      ? lastLine
      : text.length;
  return { start: start + (lead.exec(text)?.[0].length ?? 0), end: start + kept };
}
