// Which messages of a text that is still being written no later text is expected to change.
import { mayBeWrapped } from '../clean/wrapper';
import { SCRAP } from '../cut/cutter';
import type { Flow } from '../deliver/flow';
import type { Chunk } from '../deliver/pipeline';
import { fenceOf } from '../markdown/code';
import { lastBlockOf } from '../markdown/node';
import type { ParsedText } from '../markdown/parsed-text';
import { defineFact } from '../markdown/segment';
import { hasEmptyLine, openersIn } from './open-markup';
import { withheldFrom } from './withheld';

export interface Finality {
  /** How many of the chunks, from the first. */
  count: number;
  /** Whether the next one ends at a marker that is not yet certain, or might. */
  awaitsMarker: boolean;
}

export function finalityOf(chunks: Chunk[], flow: Flow, source: ParsedText): Finality {
  if (mayBeWrapped(source) || mayBeWrapped(flow.cleaned.parsed)) return { count: 0, awaitsMarker: false };
  if (withheldFrom(source, flow.cleaned) !== undefined) return { count: 0, awaitsMarker: true };

  const byMarker = chunks.findIndex((each) => each.cause === 'marker' && !isCertainMarker(each, flow));
  if (byMarker >= 0) return { count: chunks.slice(0, byMarker).findLastIndex(endsAtMarker) + 1, awaitsMarker: true };

  let count = chunks.findLastIndex(endsAtMarker) + 1;
  while (isCertainCut(chunks.slice(count, count + 3), flow)) count++;
  return { count, awaitsMarker: flow.cleaned.markers.at(-1)?.kind === 'merged' };
}

/** Where a formula or a frame starts that more text may close. */
export const undecided = defineFact(({ undecided: start, extent }) =>
  start !== undefined && extent.atEnd ? [{ start, end: start }] : [],
);

const endsAtMarker = ({ cause }: Chunk): boolean => cause === 'marker';

/** Until its paragraph ends, a marker may turn out to be in a code span, or in bold that is then mended. */
function isCertainMarker({ from, slice }: Chunk, flow: Flow): boolean {
  const { cleaned } = flow;
  const { document } = cleaned.parsed;
  const index = flow.sectionOf(from.index + slice.printed.length - 1);
  const [segment, base = 0] = [document.layout().segments[index], flow.offsets[index]];
  const block = segment && lastBlockOf(segment.blocks);
  if (!block || cleaned.parsed.env.settings.chunking.mode === 'literal') return true;
  if (openersIn(segment, block).every(({ kind }) => kind === 'formula')) return true;
  return hasEmptyLine(document.text.slice(base + block.end));
}

function isCertainCut([chunk, next, third]: Chunk[], flow: Flow): boolean {
  const { parsed } = flow.cleaned;
  // Were the text to end here, the cut would move to spare the reader a scrap.
  const mayMove = !third && !parsed.env.settings.appendOnly && (next?.slice.share ?? 0) < SCRAP;
  if (!chunk || !next || chunk.slice.seen.includes(undefined) || mayMove) return false;

  const lastSeen = chunk.from.index + chunk.slice.seen.length - 1;
  const seenEnd = flow.leaves[lastSeen]?.end ?? 0;
  const [first] = parsed.document.collect(undecided, undefined);
  if (first && flow.baseOf(lastSeen) + seenEnd > first.start) return false;

  const { segments, offsets } = parsed.document.layout();
  const [segment, base = 0] = [segments.at(-1), offsets.at(-2)];
  const block = segment && lastBlockOf(segment.blocks);
  if (!block || flow.baseOf(lastSeen) + seenEnd <= base + block.start) return true;

  if (block.type === 'code') return fenceOf(segment.masked, block)?.info !== 'math';
  if (hasEmptyLine(segment.text.slice(block.end))) return true;
  // How a table is drawn depends on all its rows. In prose, markup that is open at the cut gets a message's time to close.
  return block.type !== 'table' && third !== undefined;
}
