import type { Range } from '../../types';
import { nodeOf, type Node } from '../node';
import { definitionsIn } from './definitions';
import { Line } from './line';

/** A quote, an item or a footnote that further lines may go on. */
export interface Container {
  node: Node;
  /** The columns that it takes off each line. */
  width: number;
  /** The column of its marker. */
  column: number;
  /** Whether an empty line has followed an item that had no text, which ends it. */
  isSpent?: boolean;
}

/** The blocks read so far, of which the last container at each level and the last leaf are still open. */
export class OpenBlocks {
  readonly blocks: Node[] = [];
  readonly containers: Container[] = [];
  readonly lists: Node[] = [];
  readonly tables: Node[] = [];
  /** The lines whose markers were not read, for passing the limit of nesting. */
  readonly tooDeep: Range[] = [];
  line: Line;
  leaf: Node | undefined = undefined;
  /** The last line of the open paragraph. */
  lastLine: Line;
  /** The opening run of the open fence, or what ends the open HTML block. */
  fence = '';
  htmlEnd: RegExp | undefined = undefined;
  /** Whether the current line would interrupt a paragraph, which not every block may. */
  interrupts = false;

  constructor(readonly text: string) {
    this.line = this.lastLine = new Line(text, 0);
  }

  get paragraph(): Node | undefined {
    return this.leaf?.type === 'paragraph' ? this.leaf : undefined;
  }

  /** Whether the current line lacks the markers of some open container. */
  get isLazy(): boolean {
    return this.line.depth < this.containers.length;
  }

  /** The innermost container, if the current line has opened it. */
  get justOpened(): Node | undefined {
    const node = this.containers.at(-1)?.node;
    return node && node.start >= this.line.start ? node : undefined;
  }

  get isInQuote(): boolean {
    return this.containers.some(({ node }, depth) => depth < this.line.depth && node.type === 'blockquote');
  }

  /** The blocks of the innermost container. */
  get siblings(): Node[] {
    return this.containers[this.containers.length - 1]?.node.children ?? this.blocks;
  }

  /** Adds a block to the containers of the current line. */
  add(node: Node): Node {
    this.close(this.line.depth);
    this.siblings.push(node);
    return node;
  }

  openLeaf(node: Node): void {
    this.leaf = this.add(node);
  }

  /** Starts a paragraph with the current line. */
  openText(more?: Partial<Node>): void {
    this.openLeaf(nodeOf('paragraph', this.line.first, this.line.last, more));
    this.lastLine = this.line;
  }

  /** Adds a line to the open paragraph, or starts one with it. It becomes the current line. */
  addText(line: Line): void {
    const { paragraph } = this;
    this.line = this.lastLine = line;
    if (paragraph) paragraph.end = line.last;
    else this.openText();
  }

  openContainer(node: Node, width: number, column: number): void {
    this.close(this.line.depth);
    if (node.type === 'listItem') this.listFor(node).children.push(node);
    else this.siblings.push(node);
    this.line.depth = this.containers.push({ node, width, column });
  }

  /** Closes the leaf, and all containers but the outer `depth`. */
  close(depth: number): void {
    const { containers, paragraph } = this;
    if (paragraph && !paragraph.guessed && this.text[paragraph.start] === '[') this.takeDefinitions(paragraph);
    this.leaf = undefined;
    this.fence = '';
    for (let node; containers.length > depth && (node = containers.pop()?.node);) {
      node.end = Math.max(node.end, node.children[node.children.length - 1]?.end ?? 0);
      const list = node.type === 'listItem' ? this.siblings.at(-1) : undefined;
      if (list) list.end = node.end;
    }
  }

  /** Moves the definitions that a paragraph starts with out of it, which may leave none of it. */
  takeDefinitions(paragraph: Node): void {
    const { siblings } = this;
    const quotes = this.containers.filter(({ node }) => node.type === 'blockquote').length;
    const { definitions, rest } = definitionsIn(this.text, paragraph, quotes);
    siblings.pop();
    for (const definition of definitions) siblings.push(definition);
    paragraph.start = rest;
    if (rest < paragraph.end) siblings.push(paragraph);
    else this.leaf = undefined;
  }

  /** A quote reaches as far as its last marker. */
  protected stretchQuotes(): void {
    const { containers, line, text } = this;
    if (!line.isBlank || line.depth === 0) return;
    const end = line.start + text.slice(line.start, line.first).trimEnd().length;
    for (const { node } of containers.slice(0, line.depth)) if (node.type === 'blockquote') node.end = end;
  }

  private listFor(item: Node): Node {
    const last = this.siblings.at(-1);
    if (last?.type === 'list' && last.value === item.value) {
      if (item.number !== undefined) item.number = (last.children.at(-1)?.number ?? 0) + 1;
      return last;
    }
    const list = nodeOf('list', item.start, item.end, { children: [], value: item.value });
    this.siblings.push(list);
    this.lists.push(list);
    return list;
  }
}
