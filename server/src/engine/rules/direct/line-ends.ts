// Where a rewritten element needs a newline, and how to keep the engine from trimming it away.
import type { Sketch, Stretch } from '../../senders/sketch';
import type { Edit, Range } from '../../types';
import type { Markup } from './markup';

const BREAKS_LINE = /^(?:break|item|line|heading)$/;
/** How far to look for a newline. */
const REACH = 200;

export class LineEnds {
  /** The sketch, with newlines for the tags that break a line, and spaces for other tags. */
  private readonly outline: string;

  constructor(
    private readonly sketch: Sketch,
    markup: Markup[],
  ) {
    const characters = sketch.text.split('');
    for (const { kind, open, close } of markup.filter(({ isHtml }) => isHtml))
      for (const { start, end } of [open, close]) characters.fill(BREAKS_LINE.test(kind) ? '\n' : ' ', start, end);
    this.outline = characters.join('');
  }

  /** Whether `offset` starts a line, whichever blocks run and however often. */
  isStart(offset: number): boolean {
    return this.onEveryPath(offset, 'start', (end) => {
      const blank = /(?<=^|\n)[ \t]*$/.exec(this.outline.slice(Math.max(0, end - REACH), end))?.[0];
      return blank === undefined ? undefined : { start: end - blank.length, end };
    });
  }

  /** Whether a newline of the template's own follows `offset`, whichever blocks run and however often. */
  isEnd(offset: number): boolean {
    return this.onEveryPath(offset, 'end', (start) => {
      const end = start + this.sketch.text.slice(start, start + REACH).search(/[^ \t\r]|$/);
      return this.sketch.text[end] === '\n' && this.sketch.isCopy({ start: end, end: end + 1 })
        ? { start, end }
        : undefined;
    });
  }

  /** `blankAt` gives the stretch from a place to the newline on that `side` of it. */
  private onEveryPath(offset: number, side: keyof Range, blankAt: (place: number) => Range | undefined): boolean {
    const entry = side === 'start' ? 'end' : 'start';
    const places = new Set([offset]);
    for (const place of places) {
      const blank = blankAt(place);
      if (!blank) return false;
      const meets = (block: Stretch, edge: keyof Range) => blank.start <= block[edge] && block[edge] <= blank.end;
      for (const block of this.sketch.blocks) {
        if (meets(block, side) && block.repeats) places.add(block[entry]);
        else if (meets(block, entry) && block.hasElse) return false;
        // It may not run at all.
        if (meets(block, entry)) places.add(block[side]);
      }
    }
    return true;
  }
}

/** An edit of the template, widened to take off a trim mark that would eat a newline in it or beside it. */
export function untrimmed(edit: Edit, { source, trimming }: Sketch): Edit {
  const [before, after] = [
    source.slice(Math.max(0, edit.start - REACH), edit.start),
    source.slice(edit.end, edit.end + REACH),
  ];
  let { start, end, text } = edit;
  // A comment of Go's has a space only beside a mark.
  const [left = '', closer = ''] = /(?:(?<=\*\/) )?[-~]([%#}]\})\s*$/.exec(before) ?? [];
  const [right = '', opener = ''] = /^\s*(\{[{%#])[-~](?!\d)(?: (?=\/\*))?/.exec(after) ?? [];
  if (/^\s*\n/.test(edit.text + after)) {
    const eatsNewline = trimming.trimBlocks && /(?<!\+)[%#]\}$/.test(left ? closer : before);
    [start, text] = [start - left.length, closer + (eatsNewline && /^\r?\n/.test(text + after) ? '\n' : '') + text];
  }
  if (/\n\s*$/.test(before + edit.text)) [end, text] = [end + right.length, text + opener];
  return { start, end, text };
}
