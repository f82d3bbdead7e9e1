// What quotes and list items put before each line of the blocks inside them.
import { lineStart } from '../text/lines';

const TAB_STOP = 4;

/** What a new line needs, to stay in the containers of what starts at `offset` and line up with it. */
export function marginAt(text: string, offset: number): string {
  return expandTabs(text.slice(lineStart(text, offset), offset)).replace(/[^>]/g, ' ');
}

/** How many characters of `line` are taken by `margin`. A lazy or blank line may hold only part of it. */
export function marginLength(line: string, margin: string): number {
  let [length, column] = [0, 0];
  for (const [index, part] of margin.split('>').entries()) {
    if (index > 0) {
      const marker = /^[ \t]*>/.exec(line.slice(length))?.[0];
      if (marker === undefined) break;
      length += marker.length;
      column = expandTabs(line.slice(0, length)).length;
    }
    for (const goal = column + part.length; column < goal && /[ \t]/.test(line.charAt(length)); length++) {
      column += line[length] === '\t' ? TAB_STOP - (column % TAB_STOP) : 1;
    }
  }
  return length;
}

export function expandTabs(line: string): string {
  if (!line.includes('\t')) return line;
  let added = 0;
  return line.replaceAll('\t', (_, index: number) => {
    const width = TAB_STOP - ((index + added) % TAB_STOP);
    added += width - 1;
    return ' '.repeat(width);
  });
}

/** The content of a block in so many quotes, with blanks for their markers. */
export function withoutQuoteMarkers(content: string, quotes: number): string {
  if (quotes === 0) return content;
  return content.replace(new RegExp(`(?<=[\\r\\n])(?:[ \\t]*>){1,${quotes}}`, 'g'), (markers) =>
    ' '.repeat(markers.length),
  );
}
