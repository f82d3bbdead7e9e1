import { lineEnd } from '../text/lines';
import { shifted } from '../text/edits';
import type { Range } from '../types';
import { withoutQuoteMarkers } from './containers';
import type { Deviation } from './deviation';
import type { Grammar } from './grammar';
import { hasMarkup, InlineReader, type Opener } from './inline/reader';
import { descendants, isProse, pathTo, type Node } from './node';
import type { Silences } from './silences';

/** Something worked out from one segment alone, and therefore kept for as long as the segment is. */
export interface Fact<Value, Context> {
  readonly slot: number;
  readonly compute: (segment: Segment, context: Context) => Value;
}

let slots = 0;

/** Call this once for each kind of fact, at module level. Its context must not change in a segment's life. */
export function defineFact<Value extends object, Context = void>(
  compute: (segment: Segment, context: Context) => Value,
): Fact<Value, Context> {
  return { slot: slots++, compute };
}

/** What the reader found in the content of a block. */
export interface Inline {
  nodes: readonly Node[];
  deviations: readonly Deviation[];
  open: readonly Opener[];
}

const NOTHING: readonly never[] = [];
const PLAIN: Inline = { nodes: NOTHING, deviations: NOTHING, open: NOTHING };

type Read = Pick<
  Segment,
  'grammar' | 'extent' | 'length' | 'marker' | 'blocks' | 'deviations' | 'silences' | 'tooDeep' | 'undecided'
> & {
  /** Of its text. */
  end: number;
};

/** A stretch of a document that is read alone as it is in place. Offsets are relative to it. */
export class Segment {
  readonly text: string;
  /** The text as the reader saw it, with letters for template tags. */
  readonly masked: string;
  readonly blocks: readonly Node[];
  /** Those of its blocks. The content of each has its own. */
  readonly deviations: readonly Deviation[];
  /** Its text, and all that follows as far as its reading looked. `atEnd`: that was to the end of the document. */
  readonly extent: { text: string; masked: string; atEnd: boolean };
  /** How far it is to the next segment. */
  readonly length: number;
  /** The marker that ends the segment, which is no part of its `text`. */
  readonly marker?: Range;
  readonly silences: Silences;
  /** The lines that are past the limit of nesting. */
  readonly tooDeep: readonly Range[];
  /** Where a reading starts that more text could change. */
  readonly undecided?: number;
  readonly grammar: Grammar;
  /** By slot. A map for each segment would double the memory of a document. */
  readonly facts: unknown[] = [];

  constructor(read: Read) {
    const { extent, end } = read;
    this.text = extent.text.slice(0, end);
    this.masked = extent.masked === extent.text ? this.text : extent.masked.slice(0, end);
    // A copy has no spare room, which in an array that grew is most of its memory.
    this.blocks = read.blocks.slice();
    this.deviations = read.deviations.length > 0 ? read.deviations : NOTHING;
    this.extent = extent;
    this.length = read.length;
    this.marker = read.marker;
    this.silences = read.silences;
    this.tooDeep = read.tooDeep.length > 0 ? read.tooDeep : NOTHING;
    this.undecided = read.undecided;
    this.grammar = read.grammar;
  }

  /** The same text, read as other blocks. */
  reread(blocks: readonly Node[], deviations: readonly Deviation[]): Segment {
    const { grammar, extent, length, marker, silences, tooDeep, undecided, text } = this;
    return new Segment({
      grammar,
      extent,
      end: text.length,
      length,
      marker,
      blocks,
      deviations,
      silences,
      tooDeep,
      undecided,
    });
  }

  get hasTags(): boolean {
    return this.text !== this.masked;
  }

  source({ start, end }: Range): string {
    return this.text.slice(start, end);
  }

  /** The paragraphs, headings and cells, at any depth, whose text matches `hint`. */
  prose(hint: RegExp): Node[] {
    if (this.masked.search(hint) < 0) return [];
    return descendants(this.blocks).filter(
      (block) => isProse(block) && this.masked.slice(block.start, block.end).search(hint) >= 0,
    );
  }

  /** The inline nodes, at any depth, of the prose that matches `hint`. References need `labels`. */
  nodesInProse(hint: RegExp, labels?: ReadonlySet<string>): Node[] {
    return descendants(this.prose(hint).flatMap((block) => this.inline(block, labels).nodes));
  }

  /** Reads the content of a paragraph, a heading, a cell or an HTML block. */
  inline(block: Node, labels?: ReadonlySet<string>): Inline {
    const { start, end } = block.content ?? block;
    const written = this.masked.slice(start, end);
    if (!hasMarkup(written)) return PLAIN;
    const quotes = written.includes('>')
      ? pathTo(this.blocks, start).filter(({ type }) => type === 'blockquote')
      : NOTHING;
    const reader = new InlineReader(withoutQuoteMarkers(written, quotes.length), {
      hooks: this.grammar.inlines,
      isSilenced: (rule, range) => this.silences.has(rule, shifted(range, start)),
      labels,
      source: this.hasTags ? this.text.slice(start, end) : undefined,
      block: block.type,
    });
    const nodes = reader.read();
    if (start > 0) moveAll(nodes, reader, start);
    return { nodes, deviations: reader.deviations, open: reader.open };
  }

  /** The block and inline nodes that hold the character at `offset`, outermost first. */
  pathTo(offset: number): Node[] {
    const blocks = pathTo(this.blocks, offset);
    const leaf = blocks.at(-1);
    if (!leaf || !isProse(leaf)) return blocks;
    if (this.lastRead?.block !== leaf) this.lastRead = { block: leaf, nodes: this.inline(leaf).nodes };
    return [...blocks, ...pathTo(this.lastRead.nodes, offset)];
  }

  /** Callers ask about one block many times in a row. */
  private lastRead?: { block: Node; nodes: readonly Node[] };

  /** Whether the character at `offset` is read as words: not as code, a formula, an address or an HTML tag. */
  isText(offset: number): boolean {
    const last = this.pathTo(offset).at(-1);
    return last !== undefined && (isProse(last) || /^(?:strong|emphasis|delete|literal)$/.test(last.type));
  }

  /** Whether the character at `offset` is in a block or a span of code. */
  isCode(offset: number): boolean {
    return this.pathTo(offset).some(({ type }) => type === 'code' || type === 'inlineCode');
  }

  isUnderlined(block: Node): boolean {
    return block.type === 'heading' && !block.guessed && lineEnd(this.masked, block.start) < block.end;
  }
}

function moveAll(nodes: readonly Node[], { deviations, open }: InlineReader, by: number): void {
  const move = (range?: Range) => {
    if (!range) return;
    range.start += by;
    range.end += by;
  };
  for (const node of descendants(nodes)) {
    move(node);
    move(node.content);
  }
  for (const deviation of deviations) for (const range of [deviation, ...deviation.fix]) move(range);
  for (const opener of open) move(opener);
}
