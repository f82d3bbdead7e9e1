import type { Range } from '../types';
import { Html } from './html';

export type View = 'sent' | 'written' | 'changes';

/** One element that stands for a range of the source. Scrolling and clicking go by blocks. */
export interface Block extends Range {
  html: string;
}

/** One element of a page. Its blocks are kept apart from it, so that an edit replaces one block and not a bubble. */
export interface Section {
  html: string;
  blocks: Block[];
}

const SLOT_OPENER = '<div class="blocks">';

/** Where a section's blocks go. */
export const SLOT = new Html(`${SLOT_OPENER}</div>`);

export const section = ({ source }: Html, blocks: Block[] = []): Section => ({ html: source, blocks });

/** The section with its blocks in place. */
export function filled({ html, blocks }: Section): Html {
  return new Html(html.replace(SLOT_OPENER, () => SLOT_OPENER + blocks.map((block) => block.html).join('')));
}

/** For a text that stands inside another: moves the blocks' ranges there. */
export function placed(sections: Section[], toSource: (range: Range) => Range): Section[] {
  return sections.map(({ html, blocks }) => ({
    html,
    blocks: blocks.map((block) => ({ ...block, ...toSource(block) })),
  }));
}
