// Writes a piece of markup in the platform's own form. Only delimiters change, so the tags between them stay.
import { decodeCharacters } from '../../markdown/characters';
import type { Sketch } from '../../senders/sketch';
import { byPosition, insertion, removal, replacement } from '../../text/edits';
import { lineEndingAt, linesOf } from '../../text/lines';
import { speakerOf } from '../../text/locale';
import type { Edit, Range } from '../../types';
import type { Forms, Pair } from './forms';
import { LineEnds, untrimmed } from './line-ends';
import { markupIn, type Markup } from './markup';

const NOTHING: Pair = ['', ''];
/** What must stay of an element that is removed. */
const BARE_ELEMENTS: Partial<Record<string, Pair>> = { td: ['', ' '], th: ['', ' '], sup: ['^(', ')'] };
const ENTITIES: Partial<Record<string, string>> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' };
const WORD = /[\p{L}\p{N}]/u;

export class Rewriter {
  readonly markup: Markup[];
  /** The sketch without its code, addresses and delimiters. */
  readonly prose: string;
  private readonly text: string;
  private readonly ending: string;
  private readonly lineEnds: LineEnds;

  constructor(
    private readonly sketch: Sketch,
    private readonly forms: Forms,
  ) {
    this.text = sketch.text;
    this.ending = lineEndingAt(sketch.source, 0);
    ({ all: this.markup, prose: this.prose } = markupIn(sketch.text));
    this.lineEnds = new LineEnds(sketch, this.markup);
  }

  /** As edits of the template. None where it is in that form already, and nothing where its blocks leave no safe way. */
  editsFor(markup: Markup): Edit[] | undefined {
    return this.rewritten(markup)
      ?.map((edit) => (markup.isHtml ? untrimmed(edit, this.sketch) : edit))
      .map((edit) => replacement(edit, edit.text.replace(/\r?\n/g, this.ending)))
      .filter(({ start, end, text }) => this.sketch.source.slice(start, end) !== text);
  }

  private rewritten(markup: Markup): Edit[] | undefined {
    const { kind, open } = markup;
    const { forms, sketch } = this;
    switch (kind) {
      case 'table':
        return this.table(markup);
      case 'heading':
        return this.heading(markup);
      case 'entity':
        return sketch.placed([replacement(open, this.character(open))]);
      case 'quote':
        return sketch.placed([replacement(open, this.written(open) === '>' ? '' : '│ ')]);
      case 'comment':
        return sketch.placed([removal(open)]);
      case 'break':
        return sketch.placed([replacement(open, this.lineBreakAt(open.end))]);
      case 'item':
      case 'line':
        return this.swapped(markup, this.onItsOwnLine(markup, [kind === 'item' ? forms.bullet : '', '']));
      case 'other':
        return this.swapped(markup, BARE_ELEMENTS[/\w+/.exec(this.written(open).toLowerCase())?.[0] ?? ''] ?? NOTHING);
      case 'strikethrough':
        // As plain text, it would state what the author took back.
        return forms.styles.strikethrough && this.styled(markup, forms.styles.strikethrough);
      case 'link':
      case 'image':
        return this.link(markup);
      case 'italic':
        // One star is bold where the platform says so, and its author most likely knows.
        return this.styled(
          markup,
          this.written(open) === forms.styles.bold?.[0] ? forms.styles.bold : (forms.styles.italic ?? NOTHING),
        );
      default:
        return this.styled(markup, forms.styles[kind] ?? NOTHING);
    }
  }

  private written({ start, end }: Range): string {
    return this.text.slice(start, end);
  }

  private character(entity: Range): string {
    const character = decodeCharacters(this.written(entity));
    return (this.forms.hasEntities ? ENTITIES[character] : undefined) ?? character;
  }

  private lineBreakAt(offset: number): string {
    return this.forms.lineEnd + (this.lineEnds.isEnd(offset) ? '' : '\n');
  }

  private onItsOwnLine({ open, close }: Markup, [opener, closer]: Pair): Pair {
    const { lineEnds, forms } = this;
    const lead = lineEnds.isStart(open.start) ? '' : opener ? `${forms.lineEnd}\n` : this.lineBreakAt(open.end);
    const isEnded = !opener && !closer && lineEnds.isStart(close.start);
    return [lead + opener, closer + (isEnded ? '' : this.lineBreakAt(close.end))];
  }

  private swapped({ open, close }: Markup, [opener, closer]: Pair, ...inner: Edit[]): Edit[] | undefined {
    const { sketch } = this;
    if (close.end === close.start) return sketch.placed([replacement(open, opener)]);
    if (sketch.between(open, close) === undefined) return undefined;
    return sketch.placed([replacement(open, opener), ...inner, replacement(close, closer)]);
  }

  private styled(markup: Markup, [opener, closer]: Pair): Edit[] | undefined {
    const { kind, open, close, isHtml } = markup;
    const { hasEntities, needsSpaces } = this.forms;
    const isCode = kind === 'code' || kind === 'fence';
    const content = this.text.slice(open.end, close.start);
    // A sign must touch its content, and HTML's tags need not.
    const [lead, tail] = isCode
      ? [0, 0]
      : [content.length - content.trimStart().length, content.length - content.trimEnd().length];
    if (!content.trim()) return this.swapped(markup, NOTHING);
    const gap = (offset: number) => (needsSpaces && !isCode && WORD.test(this.text.charAt(offset)) ? ' ' : '');
    const signs = isCode && hasEntities && !isHtml ? Array.from(content.matchAll(/<|&(?!#?\w+;)/g)) : [];
    return this.swapped(
      { ...markup, open: { ...open, end: open.end + lead }, close: { ...close, start: close.start - tail } },
      [
        (content.slice(0, lead) || gap(open.start - 1)) + opener,
        closer + (content.slice(content.length - tail) || gap(close.end)),
      ],
      ...signs.map(({ index, 0: sign }) =>
        replacement({ start: open.end + index, end: open.end + index + 1 }, ENTITIES[sign] ?? sign),
      ),
    );
  }

  private link(markup: Markup): Edit[] | undefined {
    const { open, close, address } = markup;
    if (!address) return this.swapped(markup, NOTHING);
    const { start, end } = address;
    const written = this.sketch.between({ start: start - 1, end: start }, { start: end, end: end + 1 });
    if (written === undefined) return undefined;
    return this.swapped(markup, open.end === close.start ? [written, ''] : this.forms.link(written));
  }

  /** A platform without headings gets a bold line, which cannot hold more bold. */
  private heading(markup: Markup): Edit[] | undefined {
    const { open, close, isHtml } = markup;
    const { forms, sketch } = this;
    const level = isHtml ? Number(this.written(open).charAt(2)) : this.written(open).trim().length;
    const isDrawn = level <= forms.headings;
    const [opener, closer] = isDrawn ? [`${'#'.repeat(level)} `, ''] : (forms.styles.bold ?? NOTHING);
    const inner = this.markup
      .filter(
        (each) => !isDrawn && each.kind === 'bold' && open.end <= each.open.start && each.close.end <= close.start,
      )
      .flatMap((each) => [removal(each.open), removal(each.close)]);
    if (isHtml) return this.swapped(markup, this.onItsOwnLine(markup, [opener, closer]), ...inner);
    const place = sketch.closingPlace(open, close.start);
    const edits = sketch.placed([replacement(open, opener), ...inner]);
    return edits && place !== undefined ? [...edits, insertion(place, closer)] : undefined;
  }

  /** Each row becomes a line, and each cell follows its column's name. A loop around the rows stays as it is. */
  private table({ open, close }: Markup): Edit[] | undefined {
    const { sketch, forms } = this;
    const [header = [], , ...rows] = linesOf(this.prose.slice(open.start, close.end)).flatMap(({ text, start }) => {
      const pipes = Array.from(text.matchAll(/(?<!\\)\|/g), ({ index }) => open.start + start + index);
      return pipes.length > 0 ? [pipes.map((at) => ({ start: at, end: at + 1 }))] : [];
    });
    const names = header.slice(1).map((pipe, index) => sketch.between(header[index] ?? pipe, pipe)?.trim());
    if (names.includes(undefined)) return undefined;
    const say = speakerOf(names.join(''));
    const edits = rows.flatMap((pipes) =>
      pipes.map((pipe, index) => {
        const name = names[index] ? `${names[index]}${say(': ', '：')}` : '';
        const isLast =
          index > 0 && index === pipes.length - 1 && !/^[ \t]*\S/.test(this.text.slice(pipe.end, pipe.end + 80));
        return replacement(
          this.withSpaces(pipe, index > 0),
          isLast ? '' : (index === 0 ? forms.bullet : say(', ', '，')) + name,
        );
      }),
    );
    const withEnding = {
      start: open.start,
      end: open.end + (/^[ \t]*\r?\n/.exec(this.text.slice(open.end))?.[0].length ?? 0),
    };
    const endsItself = sketch.isCopy({ start: open.end - 1, end: withEnding.end });
    return sketch.placed([removal(endsItself ? withEnding : open), ...edits].sort(byPosition));
  }

  private withSpaces(pipe: Range, before: boolean): Range {
    const isSpace = (start: number, end: number, at: number) =>
      this.text[at] === ' ' && this.sketch.isCopy({ start, end });
    let { start, end } = pipe;
    while (
      before &&
      isSpace(start - 1, end, start - 1) &&
      !/\| *$/.test(this.text.slice(Math.max(0, start - 80), start))
    )
      start--;
    while (isSpace(start, end + 1, end)) end++;
    return { start, end };
  }
}
