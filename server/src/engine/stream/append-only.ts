// What a draft may show when drafts may only grow.
import { mayBeWrapped } from '../clean/wrapper';
import type { Flow } from '../deliver/flow';
import type { Chunk, Pipeline } from '../deliver/pipeline';
import { settledText } from '../deliver/settled';
import { lastBlockOf } from '../markdown/node';
import type { ParsedText } from '../markdown/parsed-text';
import { undecided } from './finality';
import { hasEmptyLine } from './open-markup';

/** Where the block starts that is still being written, in the cleaned text. */
function openFrom({ cleaned: { parsed } }: Flow): number {
  const { segment, base } = parsed.document.segmentAt(parsed.text.length);
  const block = segment && !segment.marker ? lastBlockOf(segment.blocks) : undefined;
  // Code and tables may go on after an empty line.
  const hasEnded =
    !block || (!/^(?:code|table)$/.test(block.type) && hasEmptyLine(segment?.text.slice(block.end) ?? ''));
  return hasEnded ? Infinity : base + block.start;
}

export function sureText(chunk: Chunk, flow: Flow, source: ParsedText, pipeline: Pipeline, isFirst: boolean): string {
  const { parsed } = flow.cleaned;
  if (mayBeWrapped(source) || mayBeWrapped(parsed)) return '';
  const unclosed = parsed.document.collect(undecided, undefined)[0]?.start ?? Infinity;
  return settledText(chunk, flow, pipeline, { open: openFrom(flow), unclosed, isFirst });
}
