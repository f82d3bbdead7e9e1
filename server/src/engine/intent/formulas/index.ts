// Markdown knows no formulas, so it would read `a*b*c` in one as emphasis and a line `- b` as a list.
import type { Line } from '../../markdown/blocks/line';
import type { BlockIntent, BlockReader } from '../../markdown/blocks/reader';
import { opensFence } from '../../markdown/blocks/starts';
import { withoutQuoteMarkers } from '../../markdown/containers';
import type { InlineIntent } from '../../markdown/inline/reader';
import { nodeOf } from '../../markdown/node';
import { closerOf, formulaAt, MAX_FORMULA_LENGTH, nextOpener, openerAt } from './delimited';

export const formula: InlineIntent = {
  name: 'formula',
  change: 'math',
  at: '$\\',
  span(reader, start) {
    const { text, options } = reader;
    const opener = openerAt(text, start);
    const found = opener === undefined ? undefined : formulaAt(text, start, options.source);
    if (!found) {
      if (opener && opener !== '$' && !text.includes(closerOf(opener), start + opener.length))
        reader.open.push({ kind: 'formula', start, end: start + opener.length });
      return undefined;
    }
    const value = options.block === 'tableCell' ? found.tex.replaceAll('\\|', '|') : found.tex;
    return [nodeOf('formula', start, found.end, { value, label: found.isDisplay ? 'display' : undefined })];
  },
};

/** The line on which the formula at `start` ends, and where, if that is a later one than the current. */
function lastLineOf(reader: BlockReader, start: number, opener: string): { line: Line; end: number } | undefined {
  const { text, source } = reader;
  const closer = closerOf(opener);
  // Only an opener that ends its line may have empty lines after it.
  const isBlock = start + opener.length >= reader.line.last || opener.startsWith('\\begin');
  let line = reader.peek();
  for (; line && line.start - start < MAX_FORMULA_LENGTH && !line.rest.includes(closer); line = reader.peek(line)) {
    if (line.isBlank ? !isBlock : opensFence(line)) return undefined;
  }
  if (!line && isBlock) reader.undecided ??= start;
  if (!line?.rest.includes(closer)) return undefined;
  const quotes = reader.containers.filter(({ node }) => node.type === 'blockquote').length;
  const upTo = (whole: string) => withoutQuoteMarkers(whole.slice(reader.line.first, line.end), quotes);
  const found = formulaAt(upTo(text), start - reader.line.first, upTo(source));
  return found && { line, end: reader.line.first + found.end };
}

/** All the lines of a formula are of one paragraph, however they are indented. */
export const displayFormula: BlockIntent = {
  name: 'display-formula',
  change: 'math',
  start({ line, leaf }) {
    const isSetOff = line.indent >= 4 && leaf?.type !== 'code' && /^(?:\$\$|\\\[)/.test(line.rest);
    return isSetOff ? 'text' : undefined;
  },
  after(reader) {
    for (let from = reader.line.first, { paragraph } = reader; paragraph && from < reader.line.end;) {
      const { first, rest } = reader.line;
      if (!rest.includes('\\') && !rest.includes('$$')) return;
      const { index = 0, 0: opener } = nextOpener(rest, from - first) ?? {};
      if (opener === undefined) return;
      const isInCode = rest.includes('`') && (rest.slice(0, index).match(/`+/g)?.length ?? 0) % 2 === 1;
      const closes = opener === '$' ? 0 : rest.indexOf(closerOf(opener), index + opener.length);
      const last = closes < 0 && !isInCode ? lastLineOf(reader, first + index, opener) : undefined;
      from = last?.end ?? first + Math.max(index, closes) + Math.min(opener.length, 2);
      if (last) reader.addText(last.line);
    }
  },
};
