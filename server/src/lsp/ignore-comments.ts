// The quick fixes that silence a rule. A comment only ever goes between blocks, where it changes nothing else.
import { insertion } from '../engine/edits';
import { speaker } from '../engine/locale';
import { leadingFrontMatter } from '../engine/markdown/front-matter';
import type { Edit, Finding, Fix } from '../engine/types';
import type { OpenDocument } from './open-document';

export function ignoreFixes(finding: Finding, document: OpenDocument): Omit<Fix, 'safe'>[] {
  // A log records what a model wrote, and that never configures anything.
  if (!document.isMarkdown) return [];
  const { rule } = finding;
  const say = speaker(document.settings.locale);
  const here = ignoreHere(finding, document);
  const inFile = commentAbove(bodyStart(document), `disable ${rule}`, document);
  return [
    ...(here ? [{ title: say(`Ignore ${rule} here`, `在此处忽略 ${rule}`), edits: here }] : []),
    { title: say(`Ignore ${rule} in this file`, `在此文件中忽略 ${rule}`), edits: [inFile] },
  ];
}

function ignoreHere({ rule, start }: Finding, document: OpenDocument): Edit[] | undefined {
  const { text } = document;
  const block = document.analysis.blockAt(start) ?? { start, end: start };
  if (block.start < bodyStart(document)) return undefined;
  const lines = document.rangeOf(block);
  const top = text.offsetAt({ line: lines.start.line, character: 0 });
  if (lines.start.line === text.positionAt(start).line)
    return [commentAbove(top, `disable-next-line ${rule}`, document)];

  const above = commentAbove(top, `disable ${rule}`, document);
  // The last block may be a fence that never closes, and after it there is nothing to turn the rule on for.
  if (!/\S/.test(text.getText().slice(block.end))) return [above];
  const bottom = text.offsetAt({ line: lines.end.line + 1, character: 0 });
  return [above, commentAbove(bottom, `enable ${rule}`, document)];
}

function bodyStart({ text }: OpenDocument): number {
  const frontMatter = leadingFrontMatter(text.getText());
  return frontMatter?.closed ? frontMatter.end : Number(text.getText().startsWith('\uFEFF'));
}

function commentAbove(lineStart: number, directive: string, { text }: OpenDocument): Edit {
  const [lineEnding = '\n'] = /\r\n?|\n/.exec(text.getText()) ?? [];
  const start = Math.max(lineStart, Number(text.getText().startsWith('\uFEFF')));
  return insertion(start, `<!-- chatmd-${directive} -->${lineEnding}`);
}
