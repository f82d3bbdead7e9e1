import { covers, partitionPoint } from '../text/edits';
import type { Range } from '../types';

type BlockType =
  | 'paragraph'
  | 'heading'
  | 'thematicBreak'
  | 'blockquote'
  | 'list'
  | 'listItem'
  | 'code'
  | 'html'
  | 'definition'
  | 'footnoteDefinition'
  | 'table'
  | 'tableRow'
  | 'tableCell';

/** Text has no node: it is what stands between the others. A `literal` is shown as its `value`. */
type InlineType =
  | 'emphasis'
  | 'strong'
  | 'delete'
  | 'inlineCode'
  | 'link'
  | 'image'
  | 'linkReference'
  | 'imageReference'
  | 'footnoteReference'
  | 'formula'
  | 'element'
  | 'literal'
  | 'break';

/** The types are mdast's. A block's inline content is not among its children: see `Segment.inline`. */
export interface Node extends Range {
  type: BlockType | InlineType;
  children: Node[];
  /** What stands between its delimiters. */
  content?: Range;
  /** The level of a heading, or the number that an item shows. */
  number?: number;
  /** The text of a literal, a formula or HTML code; a table's delimiter row; the symbol of a list and its items. */
  value?: string;
  url?: string;
  title?: string;
  /** Of definitions and references, normalized; the name of an element. */
  label?: string;
  /** Whether Markdown does not read it so, and its source therefore cannot be sent. */
  guessed?: boolean;
}

/** Shared by all that have no children, and so never added to. */
const NO_NODES: Node[] = [];

export const nodeOf = (type: Node['type'], start: number, end: number, more?: Partial<Node>): Node => ({
  type,
  start,
  end,
  children: more?.children ?? NO_NODES,
  content: more?.content,
  number: more?.number,
  value: more?.value,
  url: more?.url,
  title: more?.title,
  label: more?.label,
  guessed: more?.guessed,
});

export const literalOf = ({ start, end }: Range, value: string): Node =>
  nodeOf('literal', start, end, { value, guessed: true });

/** Every node under and among `nodes`, in document order. */
export function descendants(nodes: readonly Node[], found: Node[] = []): Node[] {
  for (const node of nodes) {
    found.push(node);
    if (node.children.length > 0) descendants(node.children, found);
  }
  return found;
}

/** The nodes that hold the character at `offset`, outermost first. */
export function pathTo(nodes: readonly Node[], offset: number): Node[] {
  const node = nodes[partitionPoint(nodes, ({ end }) => end <= offset)];
  return node && covers(node, offset) ? [node, ...pathTo(node.children, offset)] : [];
}

/** The last block that holds no other, where a table holds none. */
export function lastBlockOf(blocks: readonly Node[]): Node | undefined {
  const last = blocks.at(-1);
  return last?.type === 'table' ? last : ((last && lastBlockOf(last.children)) ?? last);
}

/** Whether a block has inline content. */
export const isProse = ({ type, children }: Node): boolean =>
  type === 'paragraph' || type === 'heading' || (type === 'tableCell' && children.length === 0);
