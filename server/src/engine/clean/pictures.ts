import { perSegment } from '../markdown/per-segment';
import type { Change } from '../types';

const EMBEDDED = /!\[((?:\\.|[^[\]\\]){0,1000})\]\(\s*<?data:[^()]*\)/gi;

/** A `data:` picture is larger than any message and no chat shows one, so its description stands for it. */
export const embeddedPictures = perSegment(/data:/i, (segment, { say }) =>
  Array.from(segment.masked.matchAll(EMBEDDED)).flatMap(({ index: start, 0: source, 1: alt = '' }): Change | [] => {
    if (segment.isCode(start)) return [];
    const description = segment.text.slice(start + 2, start + 2 + alt.length).trim();
    return { kind: 'image', start, end: start + source.length, text: description || say('(picture)', '（图片）') };
  }),
);
