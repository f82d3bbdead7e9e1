// Updates the DOM in place, so that focus, a text selection and the scroll position all outlast an edit.
import morphdom from 'morphdom';
import type { Block, Page, Section } from './page';

export interface DrawnBlock extends Block {
  element: Element;
}

const COLUMNS = { html: '<section class="columns"></section>', blocks: [] };
const COLUMN = { html: '<div class="column"></div>' };

const drawnFrom = new WeakMap<Element, string>();

function parse(html: string): Element {
  const template = document.createElement('template');
  template.innerHTML = html;
  return template.content.firstElementChild ?? document.createElement('div');
}

/** Makes `element` match `html`, apart from its blocks and from what the user has folded. */
export function morph(element: Element, html: string): void {
  if (drawnFrom.get(element) === html) return;
  morphdom(element, parse(html), {
    onBeforeElUpdated(from, to) {
      if (from instanceof HTMLDetailsElement) to.toggleAttribute('open', from.open);
      return true;
    },
    onBeforeElChildrenUpdated: (_, to) => !to.matches('.blocks:empty'),
  });
  drawnFrom.set(element, html);
}

/** Gives the blocks, in the page's order. */
export function patchPage(main: Element, { sections, columns }: Page): DrawnBlock[] {
  const blocks = patchSections(main, columns.length > 0 ? [...sections, COLUMNS] : sections);
  if (columns.length === 0 || !main.lastElementChild) return blocks;
  const elements = patchChildren(
    main.lastElementChild,
    columns.map(() => COLUMN),
  );
  return blocks.concat(elements.flatMap((element, index) => patchSections(element, columns[index] ?? [])));
}

function patchSections(parent: Element, sections: Section[]): DrawnBlock[] {
  const elements = patchChildren(parent, sections);
  return sections.flatMap(({ blocks }, index) => {
    const slot = elements[index]?.querySelector('.blocks');
    // A section without blocks may have come with its slots filled.
    const isOurs = slot && (blocks.length > 0 || drawnFrom.has(slot.firstElementChild ?? slot));
    const children = isOurs ? patchChildren(slot, blocks) : [];
    return blocks.flatMap((block, at) => (children[at] ? { ...block, element: children[at] } : []));
  });
}

/** Leaves alone the children that match at either end, and morphs those between into what is wanted. */
function patchChildren(parent: Element, wanted: { html: string }[]): Element[] {
  const children = [...parent.children];
  const matches = (child: Element | undefined, item: { html: string } | undefined) =>
    child !== undefined && drawnFrom.get(child) === item?.html;
  const most = Math.min(children.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < most && matches(children[head], wanted[head])) head++;
  while (head + tail < most && matches(children.at(-1 - tail), wanted.at(-1 - tail))) tail++;

  const spare = children.slice(head, children.length - tail);
  const firstKept = children[children.length - tail] ?? null;
  for (const { html } of wanted.slice(head, wanted.length - tail)) {
    const child = spare.shift();
    if (child && html.startsWith(`<${child.localName}`)) {
      morph(child, html);
      continue;
    }
    const fresh = parent.insertBefore(parse(html), child ?? firstKept);
    drawnFrom.set(fresh, html);
    child?.remove();
  }
  for (const child of spare) child.remove();
  return [...parent.children];
}
