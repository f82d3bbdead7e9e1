// From the inline nodes of a block to its spans.
import { decodeCharacters } from '../markdown/characters';
import { marginAt, marginLength } from '../markdown/containers';
import { destination } from '../markdown/escape';
import { wordsOf } from '../markdown/headings';
import type { Node } from '../markdown/node';
import type { Segment } from '../markdown/segment';
import { partitionPoint } from '../text/edits';
import { linesOf, skipSpaceBack } from '../text/lines';
import type { Range } from '../types';
import { closesFont, fontAttributes } from './tags';
import { breakSpan, textSpan } from './spans';
import { NO_MARKS, type Mark, type Span } from './tree';

const NOT_PLAIN = /\\?(?:\r\n?|\n)|\\[!-/:-@[-`{-~]|&#?\w{1,31};/g;
const STYLES: Partial<Record<Node['type'], { type: Mark['type']; delimiter: string }>> = {
  strong: { type: 'strong', delimiter: '**' },
  emphasis: { type: 'emphasis', delimiter: '*' },
  delete: { type: 'strike', delimiter: '~~' },
};
const MAX_FONT_DEPTH = 20;

/** Reads the content of one block. Text is what stands between the other nodes, so none can be passed over. */
export class SpanReader {
  /** Whether any of it was read otherwise than Markdown reads it. */
  hasGuessed = false;
  private readonly spans: Span[] = [];
  private knownMargin?: string;

  /** `tags`: the template tags of the segment. */
  constructor(
    private readonly segment: Segment,
    private readonly tags: readonly Range[],
    private readonly block: Node,
  ) {}

  /** What the block's containers put before each line. */
  private get margin(): string {
    return (this.knownMargin ??= marginAt(this.segment.text, this.block.start));
  }

  read(range: Range, nodes: readonly Node[]): Span[] {
    this.addAll(range, nodes, NO_MARKS);
    return this.spans;
  }

  private addAll(range: Range, nodes: readonly Node[], marks: readonly Mark[]): void {
    let reached = range.start;
    let closers: Map<Node, number> | undefined;
    for (let index = 0, node; (node = nodes[index]); index++) {
      this.addText(reached, node.start, marks);
      const last = node.type === 'html' ? (closers ??= this.fontClosers(nodes)).get(node) : undefined;
      const closer = nodes[last ?? -1];
      if (closer) this.addFont(node, closer, nodes.slice(index + 1, last), marks);
      else this.addNode(node, marks);
      reached = (closer ?? node).end;
      index = last ?? index;
    }
    this.addText(reached, range.end, marks);
  }

  private addNode(node: Node, marks: readonly Mark[]): void {
    const { type, content = node, guessed, value = '' } = node;
    const style = STYLES[type];
    this.hasGuessed ||= guessed === true;
    if (style) {
      const mark = this.mark(style.type, node, content);
      if (guessed) mark.opener = mark.closer = style.delimiter;
      this.addAll(content, node.children, [...marks, mark]);
    } else if (type === 'link') this.addLink(node, marks);
    else if (type === 'literal') this.spans.push(textSpan(node, value, marks));
    else if (type === 'break') this.spans.push(breakSpan(node, marks));
    else this.addWhole(node, marks);
  }

  private addWhole(node: Node, marks: readonly Mark[]): void {
    const { start, end } = node;
    const written = this.source(start, end);
    if (node.type === 'formula') {
      this.spans.push({
        type: 'formula',
        start,
        end,
        text: node.value ?? '',
        marks,
        written,
        isDisplay: node.label === 'display',
      });
    } else if (node.type === 'inlineCode' && node.value !== undefined) {
      if (node.value !== '')
        this.spans.push({ type: 'code', start, end, text: node.value.replace(/\s*\n\s*/g, ' '), marks });
    } else if (node.type === 'inlineCode') {
      const hasPipe = this.block.type === 'tableCell' && written.includes('|');
      const text = codeOf(hasPipe ? written.replaceAll('\\|', '|') : written);
      const isPortable = !hasPipe && !written.includes('\n');
      this.spans.push({ type: 'code', start, end, text, marks, written: isPortable ? written : undefined });
    } else if (node.type === 'image') {
      const joint = written.lastIndexOf('](');
      const hasTags = this.hasTags(node);
      const text = hasTags ? written.slice(2, joint) : wordsOf(this.segment.text, node.content ?? node, node.children);
      const url = hasTags ? addressIn(written.slice(joint)) : node.url;
      this.spans.push({
        type: 'image',
        start,
        end,
        text,
        marks,
        written: node.guessed ? `${written.slice(0, joint)}](${url ?? ''})` : written,
        url,
      });
    } else this.spans.push({ type: 'html', start, end, text: written, marks });
  }

  private addLink(node: Node, marks: readonly Mark[]): void {
    const { masked } = this.segment;
    const { start, content = node, children, guessed, url = '' } = node;
    const isBare = content.start === start || (masked[start] === '<' && !guessed);
    const mark = this.mark('link', node, content);
    const label = this.source(content.start, content.end);
    // The reader saw a template tag as letters.
    const hasTags = this.hasTags(node);
    mark.url = guessed || !hasTags ? url : isBare ? label : addressIn(mark.closer);
    if (guessed) [mark.opener, mark.closer] = ['[', `](${hasTags ? url : destination(url)})`];
    const inner = [...marks, mark];
    if (isBare) this.addPlain(content.start, content.end, inner);
    else if (/\S/.test(label)) this.addAll(content, children, inner);
    else this.spans.push(textSpan(content, mark.url, inner));
  }

  private addFont(opener: Node, closer: Node, nodes: readonly Node[], marks: readonly Mark[]): void {
    const mark = this.mark('font', { start: opener.start, end: closer.end }, { start: opener.end, end: closer.start });
    mark.attributes = fontAttributes(mark.opener);
    this.addAll(mark.content, nodes, [...marks, mark]);
  }

  /** For each `<font>` among `nodes` that is closed there, the index of its closer. */
  private fontClosers(nodes: readonly Node[]): Map<Node, number> {
    const closers = new Map<Node, number>();
    const open: Node[] = [];
    for (const [index, node] of nodes.entries()) {
      const tag = node.type === 'html' ? this.segment.source(node) : '';
      const opener = closesFont(tag) ? open.pop() : undefined;
      if (opener && open.length < MAX_FONT_DEPTH) closers.set(opener, index);
      else if (fontAttributes(tag)) open.push(node);
    }
    return closers;
  }

  private mark(type: Mark['type'], { start, end }: Range, content: Range): Mark {
    return {
      type,
      start,
      end,
      content,
      opener: this.source(start, content.start),
      closer: this.source(content.end, end),
    };
  }

  private addText(from: number, to: number, marks: readonly Mark[]): void {
    if (from >= to) return;
    const part = this.segment.masked.slice(from, to);
    let reached = from;
    NOT_PLAIN.lastIndex = 0;
    for (let match; (match = NOT_PLAIN.exec(part));) {
      const [start, written] = [from + match.index, match[0]];
      const end = start + written.length;
      if (/[\r\n]$/.test(written)) {
        reached = this.addBreak(reached, { start, end }, to, marks);
        continue;
      }
      const text = decodeCharacters(written);
      if (text === written) continue;
      this.addPlain(reached, start, marks);
      this.spans.push({ type: 'text', start, end, text, marks, written });
      reached = end;
    }
    this.addPlain(reached, to, marks);
  }

  /** Adds the text up to a line ending and its break, and gives where the next line's text starts. */
  private addBreak(from: number, ending: Range, limit: number, marks: readonly Mark[]): number {
    const { masked } = this.segment;
    const byBackslash = masked[ending.start] === '\\';
    const start = byBackslash ? ending.start : skipSpaceBack(masked, ending.start, from);
    const written = byBackslash ? '\\\n' : `${masked.slice(start, ending.start)}\n`;
    const next = masked.slice(ending.end, limit);
    const margin = marginLength(next, this.margin);
    const indent = /^[ \t]*/.exec(next.slice(margin))?.[0] ?? '';
    const end = ending.end + margin + indent.length;
    const isHard = byBackslash || /^ {2,}\n$/.test(written);
    this.addPlain(from, start, marks);
    this.spans.push({ type: 'break', start, end, text: isHard ? '\n' : ' ', marks, written, indent });
    return end;
  }

  private addPlain(from: number, to: number, marks: readonly Mark[]): void {
    const add = (type: Span['type'], start: number, end: number) => {
      if (start >= end) return;
      const text = type === 'atom' ? this.source(start, end) : this.segment.text.slice(start, end);
      this.spans.push({ type, start, end, text, marks, written: text });
    };
    let index = partitionPoint(this.tags, ({ start }) => start < from);
    for (let tag; (tag = this.tags[index]) && tag.end <= to; index++) {
      add('text', from, tag.start);
      add('atom', tag.start, (from = tag.end));
    }
    add('text', from, to);
  }

  private hasTags(range: Range): boolean {
    return this.tags.length > 0 && this.segment.source(range) !== this.segment.masked.slice(range.start, range.end);
  }

  /** Without the margins of its lines. */
  private source(start: number, end: number): string {
    const source = this.segment.text.slice(start, end);
    if (!/[\r\n]/.test(source)) return source;
    return linesOf(source)
      .map(({ text }, index) => (index === 0 ? text : text.slice(marginLength(text, this.margin))))
      .join('\n');
  }
}

function codeOf(span: string): string {
  const ticks = span.search(/[^`]/);
  const code = span.slice(ticks, -ticks).replace(/\n[ \t]*/g, ' ');
  return code.startsWith(' ') && code.endsWith(' ') && /[^ ]/.test(code) ? code.slice(1, -1) : code;
}

/** Of the `](address "title")` that ends a link. */
const addressIn = (closer: string): string =>
  closer
    .slice(2, -1)
    .trim()
    .replace(/\s"[^"]*"$/, '');
