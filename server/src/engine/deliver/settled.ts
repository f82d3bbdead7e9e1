// The beginning of a message that more text will not change.
import { COMMITTED_FILL } from '../cut/cutter';
import { shownBy, sliceOf } from '../cut/slice';
import { kindOfLine } from '../intent/programs/code-lines';
import { textOf } from '../message/spans';
import type { Leaf } from '../message/tree';
import type { Printed, Printer } from '../print/printer';
import { TARGETS } from '../targets';
import { commonEnds } from '../text/common-ends';
import { lineEnd, linesOf } from '../text/lines';
import type { Flow } from './flow';
import type { Chunk, Pipeline } from './pipeline';

/** A cut within a paragraph only estimates how full the message is, so drafts stop a little short. */
const MOST_SHOWN = COMMITTED_FILL - 0.05;
/** A later character may pair up with one of these, and so change how it is sent. */
const MAY_PAIR = /[*_~`$|<[\\]/;
/** A definition further down would make a link or a footnote of it. */
const REFERENCE = /\[\^[^\s\]]+\]|\[(?!\d*\])[^[\]]*\]\[[^[\]]*\]/;
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
/** Four lower-case words in a row. A line without them may yet be a title, a table's header or a line of a program. */
const PROSE = new RegExp(String.raw`(?: [\p{Ll}\p{Lo}][\p{L}'’,]{0,30}){4}|${UNSPACED}{6}`, 'u');
/** Up to the last place where a word ends. */
const WHOLE_WORDS = new RegExp(String.raw`^[^]*(?:\S(?= )|${UNSPACED}(?=${UNSPACED}))`, 'u');

/** How far a text that is still being written has come. Offsets are in the cleaned text. */
interface Progress {
  /** Where the block starts that may go on. */
  open: number;
  /** Where a formula or a frame starts that more text may close. */
  unclosed: number;
  /** Whether no message has been sent yet. */
  isFirst: boolean;
}

/** The chunk's text as far as it is sure to stay, and to stay in this message. */
export function settledText(
  { from, slice }: Chunk,
  flow: Flow,
  { budget, builder }: Pipeline,
  { open, unclosed, isFirst }: Progress,
): string {
  const takesUnclosed = TARGETS[flow.cleaned.parsed.env.settings.target].dialect.printer === 'markdown';
  let [text, sure, sizes, isInProgram] = ['', '', builder.overhead(isFirst), false];
  for (const [index, printed] of slice.printed.entries()) {
    const { leaf, gap, lead, body, closing } = printed;
    const end = flow.baseOf(from.index + index) + leaf.end;
    if (end > unclosed) break;
    // The last row may turn out to head another table.
    const isWhole = (end <= open || (leaf.type === 'row' && index + 1 < slice.printed.length)) && !holdsReference(leaf);
    const part = isWhole
      ? gap + lead + body
      : settledPart(printed, slice.printed[index - 1], builder.printer, takesUnclosed);
    sizes = budget.plus(sizes, part);
    if (budget.share(sizes) > MOST_SHOWN) break;
    text += part;
    // Code without a fence may go on past empty lines, until a whole sentence ends it.
    if (isCode(leaf)) isInProgram = !leaf.fence;
    else if (mayBeProgram(leaf)) isInProgram = true;
    else if (isWhole && PROSE.test(textOf(leaf.spans)) && leaf.type !== 'heading') isInProgram = false;
    // Telegram refuses a quote that is not closed.
    if (closing === '' && !isInProgram) sure = text;
    if (!isWhole) break;
  }
  return sure;
}

const isCode = ({ type, origin }: Leaf): boolean => type === 'code' || origin === 'literal';

/** More lines may make a program of it. The opening of JSON is judged as prose until its first string ends. */
const mayBeProgram = (leaf: Leaf): boolean =>
  leaf.type === 'paragraph' &&
  linesOf(shownBy(leaf).text).some(({ text }) => kindOfLine(text) === 'code' || /^\[?\{/.test(text));

const holdsReference = (leaf: Leaf): boolean =>
  !isCode(leaf) && REFERENCE.test(textOf(leaf.spans.filter((span) => span.type === 'text')));

/** As much of a leaf that may go on as is sure to stay. */
function settledPart(
  printed: Printed,
  previous: Printed | undefined,
  printer: Printer,
  takesUnclosed: boolean,
): string {
  const { leaf } = printed;
  const end = leaf.type === 'code' ? (takesUnclosed && leaf.fence ? lastLineEnd(leaf) : 0) : lastWordEnd(leaf);
  if (end <= 0) return '';
  const { gap, lead, body } = printer.print(sliceOf(leaf, 0, end), previous);
  // What the part has and the whole lacks, such as a closing fence, is left out.
  const shared = body.slice(0, commonEnds(body, printed.body).prefix);
  return gap + lead + (leaf.type === 'code' ? shared.slice(0, shared.lastIndexOf('\n')) : shared).trimEnd();
}

const lastLineEnd = (leaf: Leaf): number => shownBy(leaf).text.lastIndexOf('\n');

/** Of the plain words in a paragraph's lines of prose, before any character that could become markup. */
function lastWordEnd(leaf: Leaf): number {
  const { text, starts } = shownBy(leaf);
  const item = leaf.containers.at(-1);
  const isFromTable = leaf.heads !== undefined || (item?.type === 'item' && item.table !== undefined);
  if (leaf.type !== 'paragraph' || isFromTable) return 0;
  let [end, isProse] = [0, false];
  for (const [index, { type, text: own, marks }] of leaf.spans.entries()) {
    const start = starts[index] ?? 0;
    if (index === 0 || leaf.spans[index - 1]?.type === 'break')
      isProse = PROSE.test(text.slice(start, lineEnd(text, start)));
    if (type !== 'text') continue;
    const risk = own.search(MAY_PAIR);
    const words =
      isProse && marks.length === 0 ? WHOLE_WORDS.exec(risk < 0 ? own : own.slice(0, risk))?.[0] : undefined;
    if (words) end = start + words.length;
    // A blank before a break is dropped if anything else in the paragraph changes.
    if (risk >= 0 || (/\s$/.test(own) && leaf.spans[index + 1]?.type === 'break')) break;
  }
  return end;
}
