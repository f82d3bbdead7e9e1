import { isLinked, textSpan } from '../message/spans';
import type { Container, Leaf, Span } from '../message/tree';

/** How a container is printed in one message. */
export interface Frame {
  container: Container;
  /** Before its first line, and before each of the others. */
  first: string;
  rest: string;
  /** `dropped`: it began in an earlier message. `typed`: its number is plain text. */
  state: 'as written' | 'changed' | 'dropped' | 'typed';
}

/** A leaf in its place in a message: `gap + lead + body`, and `closing` if it is the last. */
export interface Printed {
  leaf: Leaf;
  frames: readonly Frame[];
  /** From the end of the leaf before. */
  gap: string;
  /** The markers of its containers. */
  lead: string;
  body: string;
  closing: string;
}

/** What is printed depends on the leaf and on how the one before was printed, so a message grows a leaf at a time. */
export interface Printer {
  print: (leaf: Leaf, previous?: Printed) => Printed;
}

export const messageText = (printed: readonly Printed[]): string =>
  printed.reduce((all, { gap, lead, body }) => all + gap + lead + body, '') + (printed.at(-1)?.closing ?? '');

/** `text` with `margin` before each line but the first. */
export function indented(text: string, margin: string): string {
  if (margin === '' || !text.includes('\n')) return text;
  return text.replace(/\n(?=(\n)?)/g, (_, isEmpty?: string) => `\n${isEmpty ? margin.trimEnd() : margin}`);
}

/** For a printer that ends every mark with its line, and so would repeat a link's address. */
export const withLinksOnOneLine = (spans: readonly Span[]): Span[] =>
  spans.map((span) => (span.type === 'break' && isLinked(span) ? textSpan(span, ' ', span.marks) : span));

export const marginOf = (frames: readonly Frame[]): string => frames.reduce((margin, { rest }) => margin + rest, '');

/** How many containers of `leaf` are open already. */
export function sharedFrames({ containers }: Leaf, previous?: Printed): number {
  let shared = 0;
  while (shared < containers.length && previous?.frames[shared]?.container === containers[shared]) shared++;
  return shared;
}
