// HTML links that are sent as they are, to a reader that may draw them.
import { attributeOf, decodeHtml } from '../intent/html/elements';
import { nodeOf } from '../markdown/node';
import { perSegment } from '../markdown/per-segment';
import { hiddenHost } from '../targets';
import type { Change } from '../types';

const ANCHOR = /(<a\s[^<>]*>)((?:(?!<\/?a\b)[^]){0,2000})(<\/a\s*>)/gi;

/** `<a href="https://evil.example">bank.example</a>` gets the label "bank.example (evil.example)". */
export const misleadingAnchors = perSegment(/<\/a/i, (segment) =>
  Array.from(segment.text.matchAll(ANCHOR)).flatMap(
    ({ index: start, 0: whole, 1: opener = '', 2: label = '', 3: closer = '' }): Change[] => {
      if (segment.pathTo(start).at(-1)?.type !== 'html') return [];
      const address = attributeOf(opener, nodeOf('html', 0, opener.length), 'href') ?? '';
      const host = hiddenHost(decodeHtml(label.replace(/<[^<>]*>/g, '')), address);
      return host
        ? [{ kind: 'link', start, end: start + whole.length, text: `${opener}${label} (${host})${closer}` }]
        : [];
    },
  ),
);
