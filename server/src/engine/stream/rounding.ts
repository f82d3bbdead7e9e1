// A text that breaks off anywhere, rounded off so that no half of anything shows.
import { leaksIn } from '../clean/leaks';
import { HALF_TOKEN, tokensIn } from '../clean/leaks/tokens';
import { lastBlockOf } from '../markdown/node';
import type { ParsedText } from '../markdown/parsed-text';
import { draws } from '../targets';
import { lineStart } from '../text/lines';
import { hasEmptyLine, openersIn, type Opener } from './open-markup';

/** How much of the end is searched for halves. */
const REACH = 400;
const HALF = new RegExp(
  `(?:${[
    String.raw`[\ud800-\udbff]|(?:\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?\u200d)+`,
    String.raw`(?<=(?<!\p{RI})(?:\p{RI}{2})*)\p{RI}`,
    String.raw`<(?:[^\s<>\d=][^<>\r\n]*)?|&#?\w{0,9}|[【◁\ue200][^】▷\ue201\r\n]{0,60}`,
    String.raw`(?<![\w$\\})])\$(?:[a-zA-Z\\(][^$\r\n]{0,60})?`,
    // A formula that starts with a number is a price until some TeX follows.
    String.raw`(?<![\w$\\})])\$-?\d(?:[-\d .+*/=()]|[a-z](?![a-z])){0,20}(?:\^|_\{|\\[a-z])[^$\r\n]{0,60}`,
    HALF_TOKEN.source,
    // What follows a comment decides whether it is a word of its sentence.
    String.raw`<!--(?:(?!-->)[^\r\n])*-->`,
    String.raw`\b(?:https?:|www\.)[!-'*-~]*`,
    String.raw`[\s*_~\x60\\]|!?\[`,
    // A line of nothing but syntax, which may yet be a rule, an underline, an item, a fence or a table's hyphens.
    String.raw`(?<![^\r\n])[ \t>]*(?:[-+#=|:>][-+#=|: ]*|\d+[.)]|(?:\x60{3,}|~{3,})[\w+#.-]*)`,
  ].join('|')})$`,
  'u',
);

/** Leaves `source` updated to some beginning of `text`. */
export function roundedOff(text: string, source: ParsedText): string {
  const { enabled, markers } = source.env.settings.chunking;
  const whole = withoutHalves(text, enabled ? markers : []);
  const { segments, offsets } = source.update(whole).document.layout();
  const [segment, base = 0] = [segments.at(-1), offsets.at(-2)];
  const { undecided, removals } = leaksIn(source);
  if (undecided !== undefined) return whole.slice(0, undecided);
  const block = segment && lastBlockOf(segment.blocks);
  if (!block || segment.marker) return whole;

  const rest = text.slice(whole.length);
  if (block.type === 'table') return /[\r\n]/.test(rest) ? whole : whole.slice(0, lineStart(whole, whole.length));
  if (hasEmptyLine(rest) && block.type !== 'code') return text.slice(0, whole.length + rest.lastIndexOf('\n'));
  const lastLine = lineStart(whole, whole.length);
  if (block.type === 'paragraph' && /^[ \t>]*\|/.test(whole.slice(lastLine))) return whole.slice(0, lastLine);
  // A backtick that was added here would put a tag in code, where it is sent.
  const openers = openersIn(segment, block).filter(({ start }) => base + start >= (removals.at(-1)?.end ?? 0));
  // A draft that may only grow cannot guess how markup will end.
  if (source.env.settings.appendOnly && openers[0]) return roundedOff(whole.slice(0, base + openers[0].start), source);
  const rounded = openers.reduceRight((so, opener) => closed(so, opener, base), whole);
  return draws(source.env.settings, 'spoiler') ? beforeOpenSpoiler(rounded, segment.source(block)) : rounded;
}

/** `block`: the one that `text` ends in. */
function beforeOpenSpoiler(text: string, block: string): string {
  const hasOpenTag = block.lastIndexOf('<tg-spoiler>') > block.lastIndexOf('</tg-spoiler>');
  const opener = hasOpenTag ? '<tg-spoiler>' : (block.match(/\|\|/g)?.length ?? 0) % 2 === 1 ? '||' : undefined;
  const start = opener ? text.lastIndexOf(opener) : -1;
  return start < 0 ? text : text.slice(0, start);
}

function withoutHalves(text: string, markers: readonly string[]): string {
  const floor = Math.max(0, text.length - REACH);
  // An address may follow a closing bracket.
  let end = text.slice(floor).replace(/\]$/, '');
  for (let length = Infinity; end.length < length;) {
    length = end.length;
    const half = Math.max(...markers.map((marker) => halfOf(marker, end)), 0);
    end = end.slice(0, half > 0 ? -half : HALF.exec(end)?.index);
  }
  return text.slice(0, floor + end.length);
}

/** How much of `marker`, short of all, `text` ends with. */
function halfOf(marker: string, text: string): number {
  let length = text.endsWith(marker) ? 0 : marker.length - 1;
  while (length > 0 && !text.endsWith(marker.slice(0, length))) length--;
  return length;
}

function closed(text: string, opener: Opener, base: number): string {
  const start = base + opener.start;
  const [before, inside] = [text.slice(0, start), text.slice(start + opener.text.length).trimEnd()];
  // If the backtick stays alone, a comment or reasoning after it is not sent.
  if (opener.kind === 'code' && (inside.includes('<!--') || tokensIn(inside).length > 0)) return before;
  if (opener.kind === 'style' || opener.kind === 'code')
    return inside ? before + opener.text + inside + opener.text : before;
  // A link shows its words while its address is written. Until then it may be no link, and `a[1` is not `a1`.
  const label = opener.text === '[' ? inside.slice(0, Math.max(0, inside.indexOf(']('))) : '';
  return before + label;
}
