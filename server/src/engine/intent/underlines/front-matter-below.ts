import { covers } from '../../text/edits';
import { keysOfMapping, leadingFrontMatter } from '../../markdown/front-matter';
import { pathTo } from '../../markdown/node';
import type { ParsedText } from '../../markdown/parsed-text';
import type { Range } from '../../types';
import { perSegment } from '../../markdown/per-segment';

const OPENER_ABOVE_KEY = /(?<![^\r\n])---(?=[ \t]*(?:\r\n?|\n)[A-Za-z_][\w-]*:(?:\s|$))/g;
const MAX_LENGTH = 8192;

const openers = perSegment(/---/, ({ text, blocks, extent }) =>
  Array.from(extent.text.matchAll(OPENER_ABOVE_KEY), ({ index }) => ({ start: index, end: index + 3 })).filter(
    ({ start }) => start < text.length && /^(?:heading|thematicBreak)$/.test(pathTo(blocks, start)[0]?.type ?? ''),
  ),
);

/** Front matter that other text stands above, from its opening hyphens to its closing ones. */
export function displacedFrontMatterOf(parsed: ParsedText): (Range & { openerEnd: number })[] {
  const found: (Range & { openerEnd: number })[] = [];
  for (const { start, end: openerEnd } of openers(parsed)) {
    const earlier = found.at(-1) ?? parsed.frontMatter;
    if (earlier && covers(earlier, start)) continue;
    const ahead = parsed.text.slice(start, start + MAX_LENGTH);
    const shape = leadingFrontMatter(ahead);
    if (!shape?.closed) continue;
    const source = ahead.slice(shape.body.start, shape.body.end);
    if (isMetadata(source)) {
      found.push({ start, openerEnd, end: start + shape.body.end + 3 });
    }
  }
  return found;
}

/** "Note: back up first." between two rules is a YAML mapping too, but nobody meant it as one. */
function isMetadata(source: string): boolean {
  const keys = keysOfMapping(source) ?? [];
  return keys.every((key) => /^[\w.-]+$/.test(key)) && keys.some((key) => /^[a-z]/.test(key));
}
