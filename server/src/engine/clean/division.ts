// What each marker does: split, nothing because it has no text beside it, or nothing because of merging.
import { withoutIgnoreComments } from '../markdown/silences';
import { replacement } from '../text/edits';
import type { Settings } from '../options/settings';
import type { Edit, Range } from '../types';

export interface MarkerEffect extends Range {
  /** `merged`: undone by `minChunkSize`. `empty`: no text between it and the marker before, or the end. */
  kind: 'marker' | 'merged' | 'empty';
}

export interface Division {
  markers: MarkerEffect[];
  /** The trimmed text between markers, where there is any, with the marker that comes first after the piece before. */
  pieces: (Range & { marker?: MarkerEffect })[];
}

const JOINT = '\n\n';
/** An ignore comment is not sent, and so adds nothing to a piece. A long piece is spared the search for one. */
const ROOM_FOR_COMMENTS = 500;

export function divide(
  text: string,
  start: number,
  found: Range[],
  { mode, minChunkSize }: Settings['chunking'],
): Division {
  const markers = found.map((marker): MarkerEffect => ({ start: marker.start, end: marker.end, kind: 'empty' }));
  const pieces: Division['pieces'] = [];
  let pending: MarkerEffect | undefined;
  let messageLength = 0;

  for (let index = 0, from = start; index <= markers.length; index++) {
    const next = markers[index];
    const piece = trimmed(text, { start: from, end: next?.start ?? text.length });
    from = next?.end ?? from;
    const source = text.slice(piece.start, piece.end);
    const isNearLimit = mode !== 'literal' && source.length < minChunkSize + ROOM_FOR_COMMENTS;
    const { length } = isNearLimit ? withoutIgnoreComments(source) : source;
    if (length > 0) {
      const joined = messageLength + JOINT.length + length;
      const merges = mode === 'literal' ? joined < minChunkSize : Math.min(length, messageLength) < minChunkSize;
      if (pending) pending.kind = merges ? 'merged' : 'marker';
      messageLength = pending && merges ? joined : length;
      pieces.push({ start: piece.start, end: piece.end, marker: pending });
      pending = undefined;
    }
    if (pieces.length > 0) pending ??= next;
  }
  return { markers, pieces };
}

/** Does to the text what a literal bot does, but leaves one marker between its messages. */
export function literalEdits(text: string, start: number, { pieces }: Division): Edit[] {
  const gaps = [...pieces, undefined].map((piece, index) => {
    const gap = { start: pieces[index - 1]?.end ?? start, end: piece?.start ?? text.length };
    const marker = piece?.marker;
    return replacement(gap, !marker ? '' : marker.kind === 'merged' ? JOINT : text.slice(marker.start, marker.end));
  });
  return gaps.filter((gap) => gap.text !== text.slice(gap.start, gap.end));
}

function trimmed(text: string, { start, end }: Range): Range {
  while (start < end && /\s/.test(text.charAt(start))) start++;
  while (end > start && /\s/.test(text.charAt(end - 1))) end--;
  return { start, end };
}
