import { insertion, lineAt, lineEndingAt, lineStart, skipSpace, type Edit, type Parting } from '../engine/service';

/** Puts `block` between blank lines, so that it joins no paragraph, list or table. The edit ends where typing goes on. */
export function blockInsertion(text: string, { offset, closing, reopening }: Parting, block: string): Edit {
  const line = lineAt(text, offset);
  const hasTextLeft = /\S/.test(text.slice(line.start, offset));
  const hasTextAbove = /\S[ \t]*\r?\n$/.test(text.slice(0, line.start));
  const before = closing ? `\n${closing}\n\n` : hasTextLeft ? '\n\n' : hasTextAbove ? '\n' : '';
  const next = skipSpace(text, offset);
  // A line keeps its indent, but the second half of one loses the space that parted it from the first.
  const end = hasTextLeft && next <= line.end ? next : Math.max(offset, lineStart(text, next));
  return {
    start: offset,
    end: reopening ? offset : end,
    text: `${before}${block}\n\n${reopening ?? ''}`.replaceAll('\n', lineEndingAt(text, offset)),
  };
}

/** For a string in YAML, which a line with less indentation would end. */
export function indentedInsertion(text: string, offset: number, block: string): Edit {
  const [indent = ''] = /^[ \t]*/.exec(lineAt(text, offset).text) ?? [];
  return insertion(offset, block.replace(/\n(?=.)/g, `\n${indent}`).replaceAll('\n', lineEndingAt(text, offset)));
}
