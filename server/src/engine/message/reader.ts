// From the nodes of one segment to its part of the message tree.
import { marginAt, marginLength } from '../markdown/containers';
import { reachOf, type Deviation } from '../markdown/deviation';
import type { Node } from '../markdown/node';
import type { Segment } from '../markdown/segment';
import { findTags, isBlockTagLine } from '../markdown/tags';
import { byPosition, overlapping, overlaps, partitionPoint } from '../text/edits';
import { countLineEndings, lineAt, linesOf, type Line } from '../text/lines';
import { wrappedSpace } from '../text/wrapping';
import type { ChangeKind, Edit, Range } from '../types';
import { readCode } from './code';
import { readFootnote, readItem, readQuote } from './containers';
import { SpanReader } from './span-reader';
import { spansOfLines, textSpan, trimmed } from './spans';
import { NO_MARKS, type Block, type Container, type Leaf, type Span, type Table } from './tree';

const PREFORMATTED = /^\s*<(?:pre|script|style|textarea)\b[^\n]*\n/i;

export interface Reading {
  blocks: Block[];
  /** What was read otherwise than Markdown reads it, and so cannot be sent as it was written. */
  reread: (Range & { kind: ChangeKind; fix: Edit[] })[];
}

export function readBlocks(segment: Segment): Reading {
  const reader = new LeafReader(segment);
  for (const node of segment.blocks) {
    if (segment.tooDeep.some((line) => overlaps(line, node))) reader.addLiteral(node);
    else reader.add(node, []);
  }
  return reader;
}

class LeafReader implements Reading {
  readonly blocks: Block[] = [];
  readonly reread: Reading['reread'] = [];
  private readonly tags: Range[];
  /** The stretches in which blocks were read otherwise, in order. */
  private readonly rereadBlocks: Range[];
  /** Whether the content of the leaf that is being read was. */
  private isReread = false;
  /** How many containers have begun since the last leaf, and where that ended. */
  private opened = 0;
  private reached?: number;

  constructor(private readonly segment: Segment) {
    const { text, masked, grammar } = segment;
    this.tags = text === masked ? [] : findTags(text, grammar.tags).filter(({ start }) => masked[start] === 'x');
    this.record(segment.deviations);
    this.rereadBlocks = this.reread.length > 0 ? overlapping([...this.reread]).sort(byPosition) : [];
  }

  add(node: Node, outer: readonly Container[]): void {
    const { text, masked } = this.segment;
    if (node.type === 'list')
      for (const item of node.children) this.addContainer(item, outer, readItem(masked, item, outer));
    else if (node.type === 'blockquote') this.addContainer(node, outer, readQuote(node));
    else if (node.type === 'footnoteDefinition') this.addContainer(node, outer, readFootnote(text, node));
    else if (node.type === 'heading') this.addHeading(node, outer);
    else this.blocks.push(node.type === 'table' ? this.table(node, outer) : this.leafOf(node, outer));
  }

  addLiteral(node: Node): void {
    this.blocks.push({ ...this.leaf('raw', node, [], spansOfLines(this.linesOf(node))), origin: 'literal' });
  }

  private record(deviations: readonly Deviation[]): void {
    for (const deviation of deviations) {
      if (deviation.sure)
        this.reread.push({ ...reachOf(deviation), kind: deviation.intent.change, fix: deviation.fix });
    }
  }

  private addContainer(node: Node, outer: readonly Container[], container: Container): void {
    const path = outer.concat(container);
    this.opened++;
    for (const child of node.children) this.add(child, path);
    if (node.children.length === 0)
      this.blocks.push(this.leaf('paragraph', { start: node.end, end: node.end }, path, []));
  }

  private leafOf(node: Node, outer: readonly Container[]): Leaf {
    const { segment } = this;
    if (node.type === 'paragraph') return this.leaf('paragraph', node, outer, this.spansOf(node));
    if (node.type === 'thematicBreak') return this.leaf('rule', node, outer, []);
    if (node.type === 'code') return Object.assign(this.leaf('code', node, outer, []), readCode(segment.text, node));
    if (node.type === 'definition')
      return { ...this.leaf('raw', node, outer, spansOfLines(this.linesOf(node))), origin: 'reference' };
    if (PREFORMATTED.test(segment.source(node)))
      return this.leaf('code', node, outer, spansOfLines(this.linesOf(node)));
    return { ...this.leaf('raw', node, outer, this.spansOf(node)), origin: 'html' };
  }

  private addHeading(node: Node, outer: readonly Container[]): void {
    const { segment, blocks } = this;
    const { content = node, number: depth } = node;
    const spans = this.spansOf(node);
    // Under a line such as `{% endif %}`, which renders as nothing, hyphens are a rule.
    const isRule = depth === 2 && this.tags.length > 0 && segment.isUnderlined(node);
    if (isRule && isBlockTagLine(lineAt(segment.text, content.end).text, segment.grammar.tags)) {
      const rule = { start: segment.text.indexOf('-', content.end), end: node.end };
      blocks.push(this.leaf('paragraph', content, outer, spans), this.leaf('rule', rule, outer, []));
    } else blocks.push(Object.assign(this.leaf('heading', node, outer, spans), { depth, heads: true }));
  }

  private table(node: Node, outer: readonly Container[]): Table {
    const [header, ...rows] = node.children.map((row) => {
      const spans: Span[] = [];
      let edge: number | undefined;
      for (const cell of row.children) {
        if (edge !== undefined) spans.push({ type: 'cell', start: edge, end: cell.start, text: '\t', marks: NO_MARKS });
        for (const span of this.cell(cell)) spans.push(span);
        edge = cell.end;
      }
      this.isReread ||= node.guessed === true;
      return this.leaf('row', row, outer, spans);
    }) as [Leaf, ...Leaf[]];
    Object.assign(header, { delimiter: node.value, heads: true });
    return { type: 'table', start: node.start, end: node.end, header, rows };
  }

  /** A cell that was wrapped, or that has two names over it, has its parts for children. */
  private cell(cell: Node): Span[] {
    if (cell.value !== undefined) return cell.value === '' ? [] : [textSpan(cell, cell.value)];
    if (cell.children.length === 0) return this.spansOf(cell);
    return cell.children.reduce<Span[]>((spans, part) => {
      const own = this.cell(part);
      const space = wrappedSpace(spans.at(-1)?.text ?? '', own[0]?.text ?? '');
      return spans.concat(space === '' ? [] : textSpan({ start: part.start, end: part.start }, space), own);
    }, []);
  }

  private spansOf(block: Node): Span[] {
    const { nodes, deviations } = this.segment.inline(block);
    const reader = new SpanReader(this.segment, this.tags, block);
    const spans = reader.read(block.content ?? block, nodes);
    // Markdown hides nothing in an HTML block, so nothing there is mended.
    if (block.type !== 'html') this.record(deviations);
    this.isReread ||= reader.hasGuessed && block.type !== 'html';
    return reader.hasGuessed ? trimmed(spans) : spans;
  }

  private leaf(type: Leaf['type'], { start, end }: Range, containers: readonly Container[], spans: Span[]): Leaf {
    const { segment, rereadBlocks, reached } = this;
    const { text } = segment;
    const tight = reached !== undefined && (reached + 1 === start || countLineEndings(text.slice(reached, start)) <= 1);
    const nearest = rereadBlocks[partitionPoint(rereadBlocks, (range) => range.end <= start)];
    const written = this.isReread || (nearest && nearest.start < end) ? undefined : text.slice(start, end);
    const leaf = { type, start, end, spans: spans.slice(), containers, opens: this.opened, tight, written };
    [this.opened, this.reached, this.isReread] = [0, end, false];
    return leaf;
  }

  private linesOf(node: Node): Line[] {
    const margin = marginAt(this.segment.text, node.start);
    return linesOf(this.segment.text, node).map(({ start, end, text }, index) => {
      const skipped = index === 0 ? 0 : marginLength(text, margin);
      return { start: start + skipped, end, text: text.slice(skipped) };
    });
  }
}
