// The message tree: what a text says, in no dialect. It is kept flat, as its leaves in reading order, each with the
// path of containers above it, so that a message is a slice of it. Offsets are those of the segment.
import type { Range } from '../types';

/** A style over some spans, which share the object. */
export interface Mark extends Range {
  type: 'strong' | 'emphasis' | 'strike' | 'spoiler' | 'link' | 'font';
  content: Range;
  /** In Markdown, as written where it was. Both are empty for a bare link. */
  opener: string;
  closer: string;
  /** Of a link. */
  url?: string;
  /** Of a font. */
  attributes?: ReadonlyMap<string, string>;
}

export interface Span extends Range {
  /**
   * `atom`: a template tag, never cut. `html`: a tag as the author wrote it. `tag`: one that the target draws.
   * `cell`: the edge between two cells of a row. `formula`: its text is TeX, and lowering leaves none.
   */
  type: 'text' | 'code' | 'break' | 'image' | 'atom' | 'html' | 'tag' | 'cell' | 'formula';
  /** What the reader is to see. A break that only wraps the source is a space. */
  text: string;
  /** Outermost first. */
  marks: readonly Mark[];
  /** Its Markdown, unless it was made up or was not Markdown. */
  written?: string;
  /** Of a formula: whether it is set on lines of its own. */
  isDisplay?: boolean;
  /** Of an image. */
  url?: string;
  /** Of a break: the indentation of the next line, beyond its containers'. */
  indent?: string;
  /** The signs that a cut in it repeats, where text stands for a style or a quote: before the rest, and after the part. */
  reopens?: string;
  closes?: string;
}

export interface Quote {
  type: 'quote';
  start: number;
  /** With the space after it, if that was written. */
  marker: string;
}

export interface Item {
  type: 'item';
  start: number;
  /** As written, with the spaces after it. */
  marker: string;
  /** The columns before the marker, beyond those of its containers. */
  indent: number;
  /** The bullet, or the `.` or `)` after a number, or `^` for a footnote. Items with one symbol make one list. */
  symbol: string;
  /** The number that it shows, which may not be the written one. */
  number?: number;
  /** The header of the table that it was a row of. Its rows are a list of their own. */
  table?: Leaf;
}

export type Container = Quote | Item;

export interface Leaf extends Range {
  /** `raw` is lines that are not Markdown: an HTML block, a definition, or what is past a limit. */
  type: 'paragraph' | 'heading' | 'code' | 'rule' | 'row' | 'raw';
  spans: readonly Span[];
  /** Outermost first. */
  containers: readonly Container[];
  /** How many of the innermost containers begin with it. */
  opens: number;
  /** Whether it was written directly below the leaf before. */
  tight: boolean;
  /** Its source, for as long as nothing in it has changed. */
  written?: string;
  /** The source up to it and, for the last of a segment, after it. Absent where something was taken out. */
  before?: string;
  after?: string;
  /** Whether it names what follows, as a heading does, and so must not end a message. */
  heads?: boolean;
  /** Whether it is only tried for size, so that a printer may spare its checks. */
  isRough?: boolean;
  /** Of a heading. */
  depth?: number;
  /** Of fenced code. */
  fence?: { run: string; info: string; language: string; closed: boolean };
  /** Of a row in a table's body. */
  header?: Leaf;
  /** Of code that shows a table: its first spans, which name the columns in every part of it. */
  columnNames?: readonly Span[];
  /** Of a table's header: the row of hyphens under it. */
  delimiter?: string;
  /** Of raw lines. */
  origin?: 'html' | 'reference' | 'literal';
}

/** Whole until it is lowered, since a target without tables needs all the rows at once. */
export interface Table extends Range {
  type: 'table';
  header: Leaf;
  rows: Leaf[];
}

export type Block = Leaf | Table;

/** The range of what was made from nothing in the source. */
export const NOWHERE: Range = { start: -1, end: -1 };

export const NO_MARKS: readonly Mark[] = [];

/** Where a leaf starts with the markers of the containers that it opens. */
export const startOf = ({ start, containers, opens }: Leaf): number =>
  containers[containers.length - opens]?.start ?? start;

export function sharedLength<T>(a: readonly T[], b: readonly T[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
