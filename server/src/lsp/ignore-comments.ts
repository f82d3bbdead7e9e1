// The quick fixes that silence a rule. A comment only ever goes between blocks, where it changes nothing else.
import { insertion, isDirect, lineAt, lineEndingAt, lineStart, nextLineStart, speaker } from '../engine/service';
import type { Analysis, Edit, Finding, Fix, Range } from '../engine/service';
import { ignoreComment } from '../inputs/templates/ignore-comment';
import type { OpenDocument } from './open-document';

const MISREAD_FENCES = ['nested-fence', 'glued-fence'];

/** `all` are the document's findings. */
export function ignoreFixes(finding: Finding, all: Finding[], document: OpenDocument): Omit<Fix, 'safe'>[] {
  // A log records what a model wrote, and that never configures anything.
  if (!document.isMarkdown) return [];
  const { rule } = finding;
  const say = speaker(document.settings.locale);
  const inFile = commentAbove(document.analysis.bodyStart, `disable ${rule}`, document);
  const here = ignoreHere(finding, document);
  // Below a fence that is read otherwise than it was meant, a comment might be sent as code.
  const last = here.at(-1)?.start ?? 0;
  const mayShow = all.some(({ rule: other, start }) => MISREAD_FENCES.includes(other) && start < last);
  return [
    { title: say(`Ignore ${rule} here`, `在此处忽略 ${rule}`), edits: mayShow ? [] : here },
    { title: say(`Ignore ${rule} in this file`, `在此文件中忽略 ${rule}`), edits: inFile },
  ].filter(({ edits }) => edits.length > 0);
}

function ignoreHere({ rule, start }: Finding, document: OpenDocument): Edit[] {
  const { analysis, settings } = document;
  const { text } = analysis;
  if (start < analysis.bodyStart) return [];
  const line = lineStart(text, start);
  const { top, bottom } = wholeLinesAround(start, analysis);
  // A template's own comment leaves no trace, so it may stand anywhere.
  if (top === line || isDirect(settings)) return commentAbove(line, `disable-next-line ${rule}`, document);

  const above = commentAbove(top, `disable ${rule}`, document);
  // The last block may be a fence that never closes, and after it there is nothing to turn the rule on for.
  return /\S/.test(text.slice(bottom)) ? [...above, ...commentAbove(bottom, `enable ${rule}`, document)] : above;
}

/** The lines of the block at `offset`, with those that a comment must not part from it. */
function wholeLinesAround(offset: number, analysis: Analysis): { top: number; bottom: number } {
  const { text } = analysis;
  const blockAt = (at: number) => analysis.blockAt(at) ?? { type: 'text', start: at, end: at + 1 };
  const isItem = ({ type }: { type: string }) => type.startsWith('list');

  /** Goes on over the items of a list, and over blocks that share a line, as those beside a marker do. */
  function outermost(step: 1 | -1): Range {
    for (let block = blockAt(offset); ;) {
      const edge = step > 0 ? block.end - 1 : block.start;
      let at = edge + step;
      while (/\s/.test(text.charAt(at))) at += step;
      if (at < 0 || at >= text.length) return block;
      const neighbour = blockAt(at);
      if (lineStart(text, at) !== lineStart(text, edge) && !(isItem(block) && isItem(neighbour))) return block;
      block = neighbour;
    }
  }
  return { top: lineStart(text, outermost(-1).start), bottom: nextLineStart(text, outermost(1).end - 1) };
}

/** Nothing where any comment would reach the reader. */
function commentAbove(offset: number, directive: string, document: OpenDocument): Edit[] {
  const text = document.text.getText();
  const start = Math.max(offset, Number(text.startsWith('\uFEFF')));
  const ending = lineEndingAt(text, start);
  if (document.config.settings.isMdx) {
    // MDX has no HTML comments, and its own must stand apart from an import.
    const gapAt = (at: number) => (lineAt(text, at).text.trim() ? ending : '');
    const above = start > 1 ? gapAt(start - ending.length) : '';
    return [insertion(start, `${above}{/* chatmd-${directive} */}${ending}${gapAt(start)}`)];
  }
  const comment = isDirect(document.settings)
    ? ignoreComment(directive, document.template)
    : `<!-- chatmd-${directive} -->`;
  return comment ? [insertion(start, comment + ending)] : [];
}
