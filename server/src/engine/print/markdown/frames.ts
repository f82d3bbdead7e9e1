// The markers and margins of quotes and lists, such that each item shows its own number wherever a message starts.
import { NO_BREAK_SPACE } from '../../markdown/escape';
import type { Item, Leaf } from '../../message/tree';
import type { MarkdownDialect } from '../../targets/target';
import { marginOf, sharedFrames, type Frame, type Printed } from '../printer';

export interface Placement {
  frames: Frame[];
  /** How many of them were open already. */
  shared: number;
  /** `sibling`: the next item of a list. `clash`: Markdown would take it for that, though it is not. */
  relation?: 'sibling' | 'clash';
}

const FOOTNOTE_MARGIN = '    ';
const TYPED_INDENT = NO_BREAK_SPACE.repeat(4);

export function place(leaf: Leaf, previous: Printed | undefined, dialect: MarkdownDialect): Placement {
  const { containers, opens } = leaf;
  const shared = sharedFrames(leaf, previous);
  const frames = previous?.frames.slice(0, shared) ?? [];
  // A dropped or typed item has no margin, so what it holds stands at this level.
  const above = previous?.frames.find(
    ({ state }, depth) => depth >= shared && state !== 'dropped' && state !== 'typed',
  );
  let relation: Placement['relation'];

  for (let depth = shared, container; (container = containers[depth]); depth++) {
    if (container.type === 'quote') {
      frames.push({ container, first: container.marker, rest: container.marker, state: 'as written' });
    } else if (depth < containers.length - opens) frames.push({ container, first: '', rest: '', state: 'dropped' });
    else {
      const neighbour = depth === shared ? above : undefined;
      const own = relationOf(container, neighbour);
      const isTyped = own !== 'sibling' && dialect.numbering === 'from-one' && !startsAtOne(container, frames);
      if (!isTyped) relation ??= own;
      const holdsText = depth === containers.length - 1 && leaf.type === 'paragraph';
      frames.push(
        isTyped
          ? typed(container, frames, holdsText)
          : drawn(container, frames, neighbour, own === 'sibling' && dialect.numbering !== 'as-text', dialect.nesting),
      );
    }
  }
  return { frames, shared, relation };
}

function relationOf({ symbol, number, table }: Item, neighbour?: Frame): Placement['relation'] {
  const above = neighbour?.container;
  if (above?.type !== 'item' || above.symbol !== symbol) return undefined;
  const follows = number === undefined || number === (above.number ?? NaN) + 1;
  return follows && table === above.table ? 'sibling' : 'clash';
}

const startsAtOne = ({ number }: Item, outer: Frame[]): boolean =>
  number === undefined ||
  (number === 1 && outer.every(({ container, state }) => container.type !== 'item' || state === 'dropped'));

function drawn(item: Item, outer: Frame[], neighbour: Frame | undefined, isCounted: boolean, nesting = 0): Frame {
  const { number } = item;
  const isRight = number === undefined || isCounted || Number.parseInt(item.marker) === number;
  const marker = isRight ? item.marker : item.marker.replace(/\d+/, String(number));
  // Any further in, it would belong to the item above.
  const most = neighbour?.container.type === 'item' ? neighbour.rest.length - 1 : Infinity;
  const parent = outer.at(-1);
  const least = parent?.container.type === 'item' ? nesting - parent.rest.length : 0;
  const indent = parent?.rest === '' ? 0 : Math.min(Math.max(item.indent, least), most);
  const first = ' '.repeat(indent) + marker;
  const rest = item.symbol === '^' ? FOOTNOTE_MARGIN : ' '.repeat(first.length);
  return { container: item, first, rest, state: isRight && indent === item.indent ? 'as written' : 'changed' };
}

function typed(item: Item, outer: Frame[], holdsText: boolean): Frame {
  const margin = marginOf(outer);
  const below = holdsText ? '' : `\n${margin.trimEnd()}\n${margin}`;
  // A typed item has no margin to nest in.
  const indent = TYPED_INDENT.repeat(outer.filter(({ state }) => state === 'typed').length);
  return {
    container: item,
    first: `${indent}${item.number ?? ''}${item.symbol}${NO_BREAK_SPACE}${below}`,
    rest: '',
    state: 'typed',
  };
}
