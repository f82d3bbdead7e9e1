// Which messages of a text that is still being written no later text is expected to change.
import { SCRAP } from '../cut/cutter';
import type { Flow } from '../deliver/flow';
import type { Chunk } from '../deliver/pipeline';
import type { ParsedText } from '../markdown/parsed-text';
import { mayBeWrapped } from '../recover/mends/fences';
import { undecidedLeakIn } from '../recover/mends/leaked-reasoning';
import { hasEmptyLine, lastBlockOf, openersIn } from './open-markup';

export interface Finality {
  /** How many of the chunks, from the first. */
  count: number;
  /** Whether the next one ends at a marker that is not yet certain, or might. */
  awaitsMarker: boolean;
}

export function finalityOf(chunks: Chunk[], flow: Flow, source: ParsedText): Finality {
  const isFrontMatter = source.env.settings.frontMatter && source.frontMatter?.closed === false;
  if (isFrontMatter || mayBeWrapped(source)) return { count: 0, awaitsMarker: false };
  if (undecidedLeakIn(source) !== undefined) return { count: 0, awaitsMarker: true };

  const byMarker = chunks.findIndex((each) => each.cause === 'marker' && !isCertainMarker(each, flow));
  if (byMarker >= 0) return { count: chunks.slice(0, byMarker).findLastIndex(endsAtMarker) + 1, awaitsMarker: true };

  let count = chunks.findLastIndex(endsAtMarker) + 1;
  while (isCertainCut(chunks.slice(count, count + 3), flow)) count++;
  return { count, awaitsMarker: flow.recovered.markers.at(-1)?.kind === 'merged' };
}

const endsAtMarker = ({ cause }: Chunk): boolean => cause === 'marker';

/** Until its paragraph ends, a marker may turn out to be in a code span, or in bold that is then mended. */
function isCertainMarker({ from, slice }: Chunk, flow: Flow): boolean {
  const { recovered } = flow;
  const { document } = recovered.parsed;
  const index = flow.sectionOf(from.index + slice.printed.length - 1);
  const [segment, base = 0] = [document.layout().segments[index], flow.offsets[index]];
  const block = segment && lastBlockOf(segment);
  if (!block || recovered.parsed.env.settings.chunking.mode === 'literal') return true;
  if (openersIn(segment, block).every(({ kind }) => kind === 'math')) return true;
  return hasEmptyLine(document.text.slice(base + block.end));
}

function isCertainCut([chunk, next, third]: Chunk[], flow: Flow): boolean {
  // Were the text to end here, the cut would move to spare the reader a scrap.
  if (!chunk || !next || chunk.slice.seen.includes(undefined) || (!third && next.slice.share < SCRAP)) return false;

  const { parsed, openFrom = Infinity } = flow.recovered;
  const lastSeen = chunk.from.index + chunk.slice.seen.length - 1;
  const seenEnd = flow.leaves[lastSeen]?.end ?? 0;
  if (flow.inSource(lastSeen, seenEnd, lastSeen, seenEnd).end > openFrom) return false;

  const { segments, offsets } = parsed.document.layout();
  const [segment, base = 0] = [segments.at(-1), offsets.at(-2)];
  const block = segment && lastBlockOf(segment);
  if (!block || flow.baseOf(lastSeen) + seenEnd <= base + block.start) return true;

  if (block.type === 'code' || hasEmptyLine(segment.text.slice(block.end))) return true;
  // How a table is drawn depends on all its rows. In prose, markup that is open at the cut gets a message's time to close.
  return block.type !== 'table' && third !== undefined;
}
