// The delivery of a whole text.
import type { ParsedText } from '../markdown/parsed-text';
import type { MarkerEffect } from '../clean/division';
import { byPosition, replacement } from '../text/edits';
import type { Change, Edit, Range } from '../types';
import { changesOf, forcedCutsOf, frontMatterOf, mergedChanges } from './changes';
import type { Flow } from './flow';
import type { Pipeline, Chunk } from './pipeline';
import type { Plan, PlannedMessage, Split } from './plan';

export function planOf(source: ParsedText, pipeline: Pipeline): Plan {
  const flow = pipeline.flow(source);
  const chunks = pipeline.cut(flow);
  const messages = chunks.map((chunk, index) => messageOf(chunk, index, chunks.length, flow, pipeline));
  const [frontMatter, { text }] = [frontMatterOf(source), source];
  let changes: Change[] | undefined;
  return {
    messages,
    splits: splitsOf(flow.cleaned.sourceMarkers, messages),
    changes: () =>
      (changes ??= [...frontMatter, ...forcedCutsOf(brokenIn(chunks, flow), text), ...changesOf(flow)].sort(
        byPosition,
      )),
    changesOf: (wanted) => changesOf(flow, wanted),
    cleanings: flow.cleaned.changes,
    cleaned: flow.cleaned.parsed,
  };
}

/** The edits that write what is sent into the source. */
export function editsOf(source: ParsedText, pipeline: Pipeline): Edit[] {
  return Array.from(mergedChanges(pipeline.flow(source)), ({ outer }) => replacement(outer, outer.text));
}

function messageOf(chunk: Chunk, index: number, count: number, flow: Flow, { builder }: Pipeline): PlannedMessage {
  const { from, slice, cause, start, end } = chunk;
  const built = builder.build(slice, index + 1, count);
  const { text, title, size, gauge, payload } = built;
  return {
    text,
    title,
    size,
    gauge,
    cause,
    start,
    end,
    payload,
    identity: built,
    passages: () =>
      builder
        .passages(slice, index === 0)
        .map((each) =>
          replacement(flow.inSource(from.index + each.first, each.start, from.index + each.last, each.end), each.text),
        ),
  };
}

const brokenIn = (chunks: Chunk[], flow: Flow): Range[] =>
  chunks.flatMap(({ from, slice }) =>
    slice.broken.map(({ index, start, end }) => flow.inSource(from.index + index, start, from.index + index, end)),
  );

function splitsOf(markers: MarkerEffect[], messages: PlannedMessage[]): Split[] {
  let [next, reached] = [0, 0];
  const byMarker = markers.map((marker): Split => {
    while ((messages[next]?.end ?? Infinity) <= marker.start) next++;
    // A piece that held only a comment makes no message.
    const isIdle = marker.kind === 'marker' && (next === reached || next === messages.length);
    if (marker.kind === 'marker') reached = next;
    return { start: marker.start, end: marker.end, kind: isIdle ? 'empty' : marker.kind, next };
  });
  const bySize: Split[] = [];
  messages.forEach(({ start }, next) => {
    if (messages[next - 1]?.cause === 'size') bySize.push({ kind: 'size', start, end: start, next });
  });
  return bySize.length > 0 ? byMarker.concat(bySize).sort(byPosition) : byMarker;
}
