// Liquid, as liquidjs renders it.
import { filters, Liquid, LiquidError, toValueSync, Value, type Template as Node } from 'liquidjs';
import { plain } from '../data';
import { TemplateError } from '../errors';
import { Shape } from '../shape';
import type { Template, UnknownName } from '../template';
import { complaintOf, rangeOf, Renderer } from './renderer';
import { noteUsage } from './usage';

const FILTERS = Object.keys(filters);

/** Bounds what one filter or range may make, as the other engines do. */
const MAX_MEMORY = 10_000_000;

export function parse(source: string): Template {
  // With `templates`, it looks for no file on disk.
  const liquid = new Liquid({ templates: {}, strictVariables: true, lenientIf: true, memoryLimit: MAX_MEMORY });
  const nodes = parsed(liquid, source);
  return {
    definitions: [],
    unknownCalls: allNodes(nodes).flatMap(unknownFilters),
    render: (values) =>
      new Renderer(liquid, (node) => unknownFilters(node)[0]?.name).render(nodes, plain(values) as object),
    starter(_, root = new Shape()) {
      noteUsage(nodes, root, childrenOf);
      return root.values();
    },
  };
}

function parsed(liquid: Liquid, source: string): Node[] {
  try {
    return liquid.parse(source);
  } catch (error) {
    if (!LiquidError.is(error)) throw error;
    throw new TemplateError(...complaintOf(error), rangeOf(error.token));
  }
}

const childrenOf = (node: Node): Node[] => (node.children ? toValueSync(node.children(false, true)) : []);

const allNodes = (nodes: Node[]): Node[] => nodes.flatMap((node) => [node, ...allNodes(childrenOf(node))]);

function unknownFilters(node: Node): UnknownName[] {
  const { start } = rangeOf(node.token);
  return [...(node.arguments?.() ?? [])]
    .flatMap((argument) => (argument instanceof Value ? argument.filters : []))
    .filter(({ name }) => !FILTERS.includes(name))
    .map(({ name }) => {
      const at = start + node.token.getText().lastIndexOf(name);
      return { name, start: at, end: at + name.length, known: FILTERS };
    });
}
