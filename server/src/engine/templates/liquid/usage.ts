// What a template takes from its values, read without running it.
import { ForTag, TypeGuards, Value, type Template as Node, type Token } from 'liquidjs';
import { Shape } from '../shape';

const NUMERIC = /^(?:plus|minus|times|divided_by|modulo|round|ceil|floor|abs|at_least|at_most)$/;
const READING_ITEMS = /^(?:join|first|last|map|sort|uniq|where|reverse)$/;

export function noteUsage(all: Node[], root: Shape, childrenOf: (node: Node) => Node[]): void {
  const locals = new Map<string, Shape>();

  function shapeOf(token: Token | undefined): Shape {
    if (!TypeGuards.isPropertyAccessToken(token)) return new Shape();
    const [first = '', ...rest] = token.props.map((part) => part.getText().replace(/^["']|["']$/g, ''));
    return rest.reduce(
      (shape, name) => (/^(?:size|first|last|\d+)$/.test(name) ? shape.item() : shape.field(name)),
      locals.get(first) ?? root.field(first),
    );
  }

  function note(value: Value, isCondition: boolean): void {
    const { postfix } = value.initial;
    const filter = value.filters[0]?.name ?? '';
    const constant = postfix.find((token) => TypeGuards.isQuotedToken(token) || TypeGuards.isNumberToken(token));
    const example = NUMERIC.test(filter) ? 2 : constant?.content;
    for (const shape of postfix.map(shapeOf)) {
      if (READING_ITEMS.test(filter)) shape.item();
      else if (isCondition && example === undefined) shape.tested();
      else shape.used(example);
    }
  }

  function walk(nodes: Node[]): void {
    for (const node of nodes) {
      const isCondition = TypeGuards.isTagToken(node.token) && /^(?:if|unless)$/.test(node.token.name);
      for (const argument of node.arguments?.() ?? []) if (argument instanceof Value) note(argument, isCondition);
      for (const name of node.blockScope?.() ?? []) locals.set(name, new Shape());
      for (const { content } of node.localScope?.() ?? []) locals.set(content, new Shape());
      if (node instanceof ForTag) locals.set(node.variable, shapeOf(node.collection).item());
      walk(childrenOf(node));
    }
  }
  walk(all);
}
