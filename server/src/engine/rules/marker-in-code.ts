import { matchRanges } from '../markdown/markers';
import { removeMarkerFix } from './remove-marker';
import { unwrapping } from '../clean/wrapper';
import { perSegment } from '../markdown/per-segment';
import { problem } from './problem';
import type { Rule } from './rule';

const markersInCode = perSegment(
  ({ markers }) => markers,
  (segment, { settings, markers, say }) =>
    Array.from(matchRanges(segment.text, markers)).flatMap((marker) => {
      const literal = settings.chunking.mode === 'literal';
      const node = segment.pathTo(marker.start).at(-1);
      if (node?.type !== 'code' && node?.type !== 'inlineCode') return [];
      // A span that only names the marker, or hyphens that are the code's own, say what the author meant.
      if (
        !literal &&
        ((node.type === 'inlineCode' && segment.source(node.content ?? node).trim() === segment.source(marker)) ||
          /^-+$/.test(segment.source(marker)))
      )
        return [];
      const message = literal
        ? say(
            'This bot splits at every marker, so it will cut this code in two. Move the marker out of the code.',
            '这个机器人遇到标记就会分条，这段代码会被切成两半。请把标记移到代码之外。',
          )
        : say(
            'A marker in code does not split the reply, and the reader sees it. To split, put it outside the code.',
            '代码中的标记不会分条，读者会看到它。如需分条，请把它放在代码之外。',
          );
      return problem(marker, message, removeMarkerFix(segment.text, marker, say));
    }),
);

export const markerInCode: Rule<'marker-in-code'> = {
  id: 'marker-in-code',
  summary: 'A marker inside code.',
  severity: 'info',
  literalSeverity: 'warning',
  scope: 'markers',
  check(parsed, sending) {
    const found = markersInCode(parsed);
    const { chunking, rules } = parsed.env.settings;
    const mayUnwrap = sending.isReply && chunking.mode === 'markdown' && rules['wrapped-reply'] !== 'off';
    // Once a reply is out of its wrapper, its markers do split.
    return found.length > 0 && mayUnwrap && unwrapping(parsed).length > 0 ? [] : found;
  },
};
