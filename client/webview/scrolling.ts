// Between places on the page and offsets in the source.
import type { DrawnBlock } from './patch';

/** Room for a message's header above its first block. */
const HEADROOM = 44;

const clamp = (share: number): number => Math.min(1, Math.max(0, share || 0));

export class SourceMap {
  private readonly inOrder: DrawnBlock[];

  constructor(
    private readonly blocks: DrawnBlock[],
    private readonly toolbar: Element,
  ) {
    // Problems are listed at the top, wherever in the source they are.
    this.inOrder = blocks.filter(({ element }) => !element.closest('.problems'));
  }

  /** The scroll position that brings `offset` to the top. */
  positionOf(offset: number): number {
    const block = this.inOrder.find(({ end }) => end > offset) ?? this.inOrder.at(-1);
    if (!block || offset <= (this.inOrder[0]?.start ?? 0)) return 0;
    const { top, height } = block.element.getBoundingClientRect();
    return scrollY + top + height * clamp((offset - block.start) / (block.end - block.start)) - this.line();
  }

  /** The offset of what is at the top. */
  topOffset(): number {
    const line = this.line();
    const block =
      this.inOrder.find(({ element }) => element.getBoundingClientRect().bottom > line) ?? this.inOrder.at(-1);
    if (!block || scrollY === 0) return 0;
    const { top, height } = block.element.getBoundingClientRect();
    return Math.round(block.start + (block.end - block.start) * clamp((line - top) / height));
  }

  /** The block that holds `target`, or else the first one within it. */
  blockOf(target: Element): DrawnBlock | undefined {
    return this.blocks.find(({ element }) => element.contains(target) || target.contains(element));
  }

  private line(): number {
    return this.toolbar.getBoundingClientRect().bottom + HEADROOM;
  }
}
