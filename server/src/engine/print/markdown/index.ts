// Prints leaves as Markdown. What was not changed keeps its bytes.
import { fenceFor } from '../../markdown/code';
import { NO_BREAK_SPACE } from '../../markdown/escape';
import { runsBetween, textOf } from '../../message/spans';
import { NOWHERE, startOf, type Leaf, type Span } from '../../message/tree';
import type { MarkdownDialect } from '../../targets/target';
import { replacement } from '../../text/edits';
import { lineEnd, lineStart } from '../../text/lines';
import type { Edit } from '../../types';
import { indented, marginOf, withLinksOnOneLine, type Frame, type Printed, type Printer } from '../printer';
import { place, type Placement } from './frames';
import { printInline } from './inline';
import { withInertMentions, type Spelling } from './parts';

/** What a dialect may spell otherwise than the author did, must put a margin after, or must keep from starting a list. */
const RESPELLED = /[\\<&\r\n]|__|^(?:\d+[.)]|[-+*])(?!\S)/;

const madeUp = (text: string): Edit => replacement(NOWHERE, text);

export class MarkdownPrinter implements Printer {
  private readonly bodies = new WeakMap<Leaf, { parts: readonly Edit[]; text: string }>();
  private readonly keepsBytes: boolean;

  /** `markers`: those that split a reply. One that stood in code must not come out as one. */
  constructor(
    private readonly dialect: MarkdownDialect,
    private readonly markers: RegExp,
  ) {
    this.keepsBytes = dialect.lineBreak === undefined;
  }

  print(leaf: Leaf, previous?: Printed): Printed {
    const placement = place(leaf, previous, this.dialect);
    const { frames, shared } = placement;
    const isInPlace = this.keepsBytes && frames.every(isAsWritten);
    const margin = marginOf(frames);
    const body = isInPlace && leaf.written !== undefined ? leaf.written : indented(this.bodyOf(leaf).text, margin);
    const needsHeader = leaf.header && previous?.leaf !== leaf.header && previous?.leaf.header !== leaf.header;
    const header = leaf.header && needsHeader ? indented(`${this.bodyOf(leaf.header).text}\n`, margin) : '';

    const written = isInPlace ? writtenBefore(leaf, previous, placement) : undefined;
    const lead =
      written?.lead ?? frames.reduce((all, frame, depth) => all + (depth < shared ? frame.rest : frame.first), '');
    const gap = written?.gap ?? (previous ? gapBefore(leaf, previous, placement) : '');
    return {
      leaf,
      frames,
      gap,
      lead: body === '' && !written ? lead.replace(/ +$/, '') : lead,
      body: header + body,
      closing: '',
    };
  }

  /** The body of a leaf without its margins, in parts that each have the range they were made from, if any. */
  partsOf(leaf: Leaf): readonly Edit[] {
    return this.bodyOf(leaf).parts;
  }

  private bodyOf(leaf: Leaf): { parts: readonly Edit[]; text: string } {
    const { start, end, written, delimiter } = leaf;
    const { extraMarkup } = this.dialect;
    const line = delimiter === undefined ? written : written?.slice(0, lineEnd(written, 0));
    if (line !== undefined && !RESPELLED.test(line) && !(extraMarkup && line.search(extraMarkup) >= 0)) {
      const text = delimiter === undefined ? line : `${line}\n${delimiter}`;
      return { parts: [{ start, end, text }], text };
    }
    let body = this.bodies.get(leaf);
    if (!body) {
      const parts = this.printBody(leaf);
      this.bodies.set(leaf, (body = { parts, text: parts.reduce((all, { text }) => all + text, '') }));
    }
    return body;
  }

  private printBody(leaf: Leaf): Edit[] {
    const { start, end, type, spans } = leaf;
    const { dialect, markers, keepsBytes } = this;
    // The spans of a whole block as it was written parse as they did.
    const isIntact = leaf.written !== undefined && spans.every((span) => span.type !== 'code' || span.written);
    const isDivided = dialect.lineBreak === '\n\n' && spans.some(isBreak);
    const isTrusted = leaf.isRough === true || (isIntact && !isDivided && dialect.escapes === 'backslash');
    const inline = (context: Spelling['context'], content = spans) =>
      printInline(content, { dialect, markers: keepsBytes ? undefined : markers, context }, isTrusted);
    switch (type) {
      case 'paragraph':
        if (!isDivided) return inline('paragraph');
        return runsBetween('break', withLinksOnOneLine(spans)).flatMap((line, index) => [
          madeUp(index > 0 ? '\n\n' : ''),
          ...inline('paragraph', line),
        ]);
      case 'raw':
        return inline('raw');
      case 'heading':
        return [madeUp(`${'#'.repeat(leaf.depth ?? 1)} `), ...inline('heading')];
      case 'rule':
        return [{ start, end, text: dialect.rule ?? '***' }];
      case 'code':
        return [{ start, end, text: withInertMentions(printCode(leaf, keepsBytes), dialect) }];
      case 'row': {
        const cells = runsBetween('cell', spans).flatMap((cell, column) => [
          madeUp(column > 0 ? ' | ' : '| '),
          ...inline('cell', cell),
        ]);
        return [...cells, madeUp(leaf.delimiter === undefined ? ' |' : ` |\n${leaf.delimiter}`)];
      }
    }
  }
}

const isBreak = ({ type }: Span): boolean => type === 'break';

const isAsWritten = ({ state }: Frame): boolean => state === 'as written';

/** What the author put before a leaf, as far as it still holds in this message. */
function writtenBefore(
  leaf: Leaf,
  previous: Printed | undefined,
  { relation }: Placement,
): { gap?: string; lead: string } | undefined {
  const { before, containers, type } = leaf;
  if (before === undefined) return undefined;
  const lead = before.slice(lineStart(before, before.length - (leaf.start - startOf(leaf))));
  const after = previous?.frames.every(isAsWritten) && relation !== 'clash' ? previous.leaf.after : undefined;
  if (after !== undefined) return { gap: after + before.slice(0, before.length - lead.length), lead };
  return { lead: containers.length > 0 || type === 'code' ? lead : '' };
}

function gapBefore(leaf: Leaf, previous: Printed, { frames, shared, relation }: Placement): string {
  const opened = frames[shared];
  const item = opened?.state !== 'typed' && opened?.container.type === 'item' ? opened.container : undefined;
  const isSublist =
    leaf.tight &&
    item !== undefined &&
    (item.number ?? 1) === 1 &&
    leaf.spans.length > 0 &&
    previous.frames.length === shared &&
    previous.frames.at(-1)?.container.type === 'item' &&
    previous.frames.at(-1)?.rest !== '' &&
    previous.leaf.type === 'paragraph';
  const isNextRow = leaf.header !== undefined && (previous.leaf.header ?? previous.leaf) === leaf.header;
  if (relation === 'sibling' || isSublist || isNextRow) return '\n';
  const margin = marginOf(frames.slice(0, shared));
  const emptyLine = `\n${margin.trimEnd()}\n`;
  // Only a paragraph between two lists keeps them apart.
  return relation === 'clash' ? emptyLine + margin + NO_BREAK_SPACE + emptyLine : emptyLine;
}

function printCode({ spans, fence, written }: Leaf, keepsBytes: boolean): string {
  const code = textOf(spans);
  if (!fence && written !== undefined && !keepsBytes) return code.replace(/^(?=.)/gm, '    ');
  const isSafe = fence && !new RegExp(`^ *${fence.run}`, 'm').test(code);
  const run = isSafe ? fence.run : fenceFor(code);
  return `${run}${(isSafe ? fence.info : fence?.language) ?? ''}\n${code}\n${run}`;
}
