// Reads blocks a line at a time, as CommonMark describes, until the text can be read afresh.
import type { Edit, Range } from '../../types';
import type { Deviation, Intent } from '../deviation';
import type { Node } from '../node';
import type { Silences } from '../silences';
import type { Line } from './line';
import type { Lines } from './lines';
import { OpenBlocks } from './open-blocks';
import { continuesContainer, continuesRaw, endsSegment } from './continuation';
import { startBlock, type Started } from './starts';
import { addRow, rangeOf, rowOf } from './table';

/** Each hook sees `reader.line` with the markers of its containers taken off. */
export interface BlockIntent extends Intent {
  /** Before Markdown's own blocks are tried. `markdown`: only those are to be. */
  start?: (reader: BlockReader) => Started | 'markdown' | undefined;
  /** For a line that starts no block. True if it has taken the line. */
  text?: (reader: BlockReader) => boolean;
  /** Once a line of a paragraph or a table has been added. */
  after?: (reader: BlockReader) => void;
  /** Once the segment has been read. */
  finish?: (reader: BlockReader) => void;
}

type Hook = 'start' | 'text' | 'after' | 'finish';
export type BlockHooks = { [Name in Hook]: NonNullable<BlockIntent[Name]>[] };

export class BlockReader extends OpenBlocks {
  readonly deviations: Deviation[] = [];
  /** Where a reading starts that more text could change, if this is all that has arrived. */
  undecided?: number;
  private readonly lateFixes: (() => void)[] = [];

  constructor(
    text: string,
    private readonly lines: Lines,
    private readonly hooks: BlockHooks,
    readonly silences: Silences,
    /** The text with its template tags, which `text` has letters for. */
    readonly source: string,
  ) {
    super(text);
  }

  /** Gives where the segment's text ends. */
  read(): number {
    const { lines, silences, text } = this;
    let end = text.length;
    for (let line = lines.after(); line; line = lines.after(this.line)) {
      this.enter(line, this.containers.length);
      if (!silences.pending && endsSegment(this, line)) {
        end = line.start;
        break;
      }
      this.line = line;
      const isCode = this.readLine();
      if (!line.isBlank) silences.read(this.source, line, isCode);
      end = this.line.marker?.start ?? end;
    }
    silences.pending = '';
    this.close(0);
    for (const finish of this.hooks.finish) finish(this);
    for (const make of this.lateFixes) make();
    return end;
  }

  /** The line after `line`, without the markers of the containers that the current one is in. */
  peek(line = this.line): Line | undefined {
    const next = this.lines.after(line);
    if (next) this.enter(next, this.line.depth);
    return next;
  }

  /** Whether a line ahead is in the containers of the current one. */
  holds(line?: Line): line is Line {
    return line?.depth === this.line.depth;
  }

  /** Records a deviation, and tells whether to follow it. A fix that is a function is made once the segment is read. */
  deviate(
    intent: Intent,
    { start, end }: Range,
    fix: Edit[] | (() => Edit[]) = [],
    details?: Deviation['details'],
  ): boolean {
    const sure = !this.silences.has(intent.rule, { start, end });
    const deviation = { intent, start, end, sure, fix: Array.isArray(fix) ? fix : [], details };
    if (!Array.isArray(fix)) this.lateFixes.push(() => (deviation.fix = fix()));
    this.deviations.push(deviation);
    return sure;
  }

  /** Records one that is too doubtful to follow. */
  doubt(intent: Intent, { start, end }: Range, fix: Edit[], details?: Deviation['details']): void {
    this.deviations.push({ intent, start, end, sure: false, fix, details });
  }

  private enter(line: Line, depth: number): void {
    for (let container; line.depth < depth && (container = this.containers[line.depth]); line.depth++) {
      if (!continuesContainer(container, line)) break;
    }
    this.lines.end(line);
  }

  /** True for a line of code. */
  private readLine(): boolean {
    const { line, lines, leaf, hooks } = this;
    this.stretchQuotes();
    const isInside = line.depth === this.containers.length;
    if (leaf?.type === 'code' ? isInside && (this.fence || line.indent >= 4) : line.indent >= 4 && !this.paragraph) {
      lines.passMarkers(line);
    }
    if (leaf?.type === 'html') lines.passMarkersInSpans(line, leaf.start, true);
    if (isInside && leaf && continuesRaw(this, leaf)) return leaf.type === 'code';
    lines.passMarkersInSpans(
      line,
      leaf?.type === 'paragraph' ? leaf.start : line.first,
      line.character === '<' && line.rest.startsWith('<!--'),
    );

    this.interrupts = isInside && (leaf?.type === 'paragraph' || leaf?.type === 'code');
    let started: Started | undefined = 'container';
    while (started === 'container' && !line.isBlank) started = this.start();
    if (line.isBlank && started === 'container') this.close(line.depth);
    else if (started !== 'leaf' && !hooks.text.some((hook) => hook(this))) this.addLine();
    const type: Node['type'] | undefined = this.leaf?.type;
    if (type === 'paragraph' || type === 'table') for (const hook of hooks.after) hook(this);
    return type === 'code';
  }

  /** For a line that starts no block. */
  private addLine(): void {
    const { line, leaf, text } = this;
    if (leaf?.type === 'table' && !this.isLazy) addRow(leaf, rowOf(text, rangeOf(line)));
    else this.addText(line);
  }

  private start(): Started {
    for (const hook of this.hooks.start) {
      const started = hook(this);
      if (started === 'markdown') break;
      if (started) return started;
    }
    return startBlock(this);
  }
}
