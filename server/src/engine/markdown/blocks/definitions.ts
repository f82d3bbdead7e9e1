import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import { skipSpace } from '../../text/lines';
import type { Range } from '../../types';
import { withoutQuoteMarkers } from '../containers';
import { destinationAt, titleAt } from '../inline/resource';
import { nodeOf, type Node } from '../node';

const LABEL = /\[((?:\\[^]|[^[\]\\]){1,999})\]:/y;
const END_OF_LINE = /[ \t]*(?![^\r\n])/y;

/** The link definitions that a paragraph starts with, and where the rest of it does. */
export function definitionsIn(
  text: string,
  { start, end }: Range,
  quotes: number,
): { definitions: Node[]; rest: number } {
  const content = withoutQuoteMarkers(text.slice(start, end), quotes);
  const endsLine = (offset: number) => ((END_OF_LINE.lastIndex = offset), END_OF_LINE.test(content));
  const definitions: Node[] = [];
  let at = 0;
  for (;;) {
    LABEL.lastIndex = at;
    const label = LABEL.exec(content)?.[1] ?? '';
    if (!/[^ \t\r\n]/.test(label)) break;
    const address = destinationAt(content, skipSpace(content, LABEL.lastIndex));
    if (!address || address.end === address.start) break;
    const gap = skipSpace(content, address.end);
    const candidate = gap > address.end ? titleAt(content, gap) : undefined;
    const title = candidate && endsLine(candidate.end) ? candidate : undefined;
    const last = (title ?? address).end;
    if (!endsLine(last)) break;
    const more = { label: normalizeIdentifier(label), url: address.value, title: title?.value };
    definitions.push(nodeOf('definition', start + at, start + last, more));
    at = skipSpace(content, last);
  }
  return { definitions, rest: start + at };
}
