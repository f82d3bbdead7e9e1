import type { Range } from '../types';
import { listMarkerOf } from './containers';
import { shiftNode, type Node } from './node';
import { Tree } from './tree';

/** Joins texts that parse alone into one tree, without parsing them again. */
export class TreeBuilder {
  private text = '';
  private masked = '';
  private readonly blocks: Node[] = [];
  /** The items of the list that the text ends in. */
  private list?: { symbol: string; items: Node[] };

  get length(): number {
    return this.text.length;
  }

  /** Whether `tree` would carry on the list that the text ends in. */
  continuesList({ text, blocks: [first] }: Tree): boolean {
    return first?.type === 'list' && listMarkerOf(text, first).symbol === this.list?.symbol;
  }

  /** Appends `glue`, and a range of `tree` that holds all its blocks. */
  add(glue: string, tree: Tree, range: Range): void {
    const by = this.length + glue.length - range.start;
    for (const [index, own] of tree.blocks.entries()) {
      const block = shiftNode(own, by);
      const list = index === 0 && this.continuesList(tree) ? this.blocks.pop() : undefined;
      if (!list)
        this.list = block.type === 'list' ? { symbol: listMarkerOf(tree.text, own).symbol, items: [] } : undefined;
      for (const item of block.children) this.list?.items.push(item);
      this.blocks.push(this.list ? { ...(list ?? block), end: block.end, children: this.list.items } : block);
    }
    this.text += glue + tree.source(range);
    this.masked += glue + tree.masked.slice(range.start, range.end);
  }

  build(): Tree {
    return new Tree(this.text, this.masked, this.blocks);
  }
}
