// Slack's mrkdwn, and WhatsApp's markup, which is nearly the same. Neither has an escape, and their styles need a
// word's edge on the outside and cannot span lines.
import { ZERO_WIDTH_SPACE } from '../../markdown/escape';
import { isLinked, joinedText, runsBetween, walk } from '../../message/spans';
import type { Mark, Span } from '../../message/tree';
import { withLinksOnOneLine } from '../printer';
import { withWordsAsCode } from '../words';
import { asEntities, withoutFences } from './characters';
import { typedItem, type LineStyle } from './line-printer';

const DELIMITERS: Partial<Record<Mark['type'], string>> = { strong: '*', emphasis: '_', strike: '~' };
const MAY_PAIR = /[*_~`]/g;
const MAY_OPEN = /(?<![\p{L}\p{N}])[*_~](?! )/gu;
const MAY_CLOSE = /(?<! )[*_~](?![\p{L}\p{N}])/gu;
const BEFORE_OPENER = /[\s\u200b([-]$/;
const AFTER_CLOSER = /^[\s\u200b.,!?)\]-]/;
const AFTER_BOLD = /^[:;"'/]/;
/** Invisible, but no word's edge: a style may start or end with it, and a backtick beside it opens nothing. */
const WORD_JOINER = '\u2060';
const ASCII = /[\0-\x7f]/;
/** The two neighbours of a delimiter that neither opens nor closes. */
const CANNOT_PAIR = /^(?: {2}|[\p{L}\p{N}]{2})$/u;

interface Token {
  text: string;
  /** `open` and `close` need a word's edge outside them; code needs one on both sides. */
  role: 'text' | 'open' | 'close' | 'code';
}

/** What the two platforms spell differently. */
interface Flavour {
  escape: (text: string) => string;
  /** `disarm` makes a label safe. */
  link: (url: string, label: string, disarm: (text: string) => string) => string;
  /** A `>` at the start of a line, as it is sent. */
  quoteMarker: RegExp;
}

/** A link's label takes no style, and code no backtick. */
function plainer(span: Span): Span {
  const link = span.marks.findIndex(({ type }) => type === 'link');
  if (link >= 0) return { ...span, type: 'text', marks: span.marks.slice(0, link + 1) };
  return span.type === 'code' && span.text.includes('`') ? { ...span, type: 'text' } : span;
}

/** A struck price must not be read as the true one, so a tilde in it becomes its look-alike. */
const withoutTildes = (span: Span): Span =>
  span.marks.some(({ type }) => type === 'strike') ? { ...span, text: span.text.replaceAll('~', '∼') } : span;

/** The address of the link that starts at this span, if one does. */
function addressAt(spans: readonly Span[], index: number): string {
  const mark = spans[index]?.marks.at(-1);
  return mark === spans[index - 1]?.marks.at(-1) ? '' : (mark?.url ?? '');
}

/** Bold and italic would end at their own delimiter in the text, so they give way to it. */
function withoutClashes(spans: Span[]): Span[] {
  const clashing = new Set<Mark>();
  for (const [index, { text, marks }] of spans.entries()) {
    const all = text + addressAt(spans, index);
    for (const mark of marks) {
      const delimiter = DELIMITERS[mark.type];
      if (delimiter && mark.type !== 'strike' && all.includes(delimiter)) clashing.add(mark);
    }
  }
  if (clashing.size === 0) return spans;
  return spans.map((span) => ({ ...span, marks: span.marks.filter((mark) => !clashing.has(mark)) }));
}

/** The delimiters of which the text of a line has one that could pair up, with another or with a style's. */
function pairingIn(spans: readonly Span[]): Set<string> {
  const [open, pairing] = [new Set<string>(), new Set<string>()];
  for (const [index, { text, marks }] of spans.entries()) {
    for (const { type } of marks) pairing.add(DELIMITERS[type] ?? '');
    const all = addressAt(spans, index) + text;
    const openers = Array.from(all.matchAll(MAY_OPEN));
    let next = 0;
    for (const { index: offset, 0: closer } of all.matchAll(MAY_CLOSE)) {
      for (let opener; (opener = openers[next]) && opener.index < offset; next++) open.add(opener[0]);
      if (open.has(closer)) pairing.add(closer);
    }
    for (const [opener] of openers) open.add(opener);
  }
  return pairing;
}

/** Whether the delimiter at `offset` of `text` could be read as markup. */
type RiskTest = (text: string, offset: number) => boolean;

/** With invisible characters around each backtick and each risky delimiter. */
const disarmed = (text: string, isRisky: RiskTest): string =>
  text.replace(MAY_PAIR, (character, offset: number) => {
    if (character === '`') return WORD_JOINER + character + WORD_JOINER;
    return isRisky(text, offset) ? ZERO_WIDTH_SPACE + character + ZERO_WIDTH_SPACE : character;
  });

/** A name or a command is sent as code, since an invisible character would be copied with it. */
function withRiskyWordsAsCode(span: Span, isRisky: RiskTest): Span[] {
  if (span.type !== 'text' || isLinked(span)) return [span];
  return withWordsAsCode(
    span,
    (word, start) =>
      !word.includes('`') &&
      /[a-z\d]/i.test(word) &&
      Array.from(word.matchAll(MAY_PAIR)).some(({ index }) => isRisky(span.text, start + index)),
  );
}

function tokensOf(written: readonly Span[], flavour: Flavour): Token[] {
  let spans = joinedText(written.map(plainer).map(withoutTildes));
  let inert = flavour.escape;
  if (spans.some(({ text }, index) => /[*_~`]/.test(text + addressAt(spans, index)))) {
    spans = joinedText(withoutClashes(spans));
    const pairing = pairingIn(spans);
    const isRisky: RiskTest = (text, offset) =>
      pairing.has(text.charAt(offset)) && !CANNOT_PAIR.test(text.charAt(offset - 1) + text.charAt(offset + 1));
    spans = spans.flatMap((span) => withRiskyWordsAsCode(span, isRisky));
    inert = (text) => flavour.escape(disarmed(text, isRisky));
  }
  const tokens: Token[] = [];
  let label: string | undefined;
  const edge = (role: 'open' | 'close') => (mark: Mark, isRepeat: boolean) => {
    const delimiter = DELIMITERS[mark.type];
    if (isRepeat) return;
    if (delimiter) tokens.push({ text: delimiter, role });
    else if (role === 'open') label = '';
    else {
      tokens.push({ text: flavour.link(mark.url ?? '', label ?? '', inert), role: 'text' });
      label = undefined;
    }
  };
  walk(spans, {
    open: edge('open'),
    close: edge('close'),
    span({ type, text }) {
      if (label !== undefined) label += text;
      else if (type === 'code') tokens.push({ text: `\`${flavour.escape(text)}\``, role: 'code' });
      else tokens.push({ text: type === 'text' ? inert(text) : text, role: 'text' });
    },
  });
  return tokens;
}

/** What must go between two tokens for a style to open or close there. */
function edgeBetween(previous: Token, { role, text }: Token): string {
  const [left, right] = [previous.text.slice(-1), text.charAt(0)];
  if (previous.role === 'open' ? right === ZERO_WIDTH_SPACE : role === 'close' && left === ZERO_WIDTH_SPACE)
    return WORD_JOINER;
  const cannotOpen = (role === 'open' || role === 'code') && previous.role !== 'open' && !BEFORE_OPENER.test(left);
  const mayFollow = role === 'close' || AFTER_CLOSER.test(right) || (left === '*' && AFTER_BOLD.test(right));
  const cannotClose = (previous.role === 'close' || previous.role === 'code') && !mayFollow;
  if (!cannotOpen && !cannotClose) return '';
  // A real space is the surer edge, and beside Chinese it splits no word.
  return ASCII.test(cannotOpen ? left : right) ? ZERO_WIDTH_SPACE : ' ';
}

function line(spans: readonly Span[], flavour: Flavour): string {
  let result = '';
  let previous: Token | undefined;
  for (const token of tokensOf(spans, flavour)) {
    result += (previous ? edgeBetween(previous, token) : '') + token.text;
    previous = token;
  }
  return flavour.quoteMarker.test(result) ? ZERO_WIDTH_SPACE + result : result;
}

function inline(written: readonly Span[], flavour: Flavour): string {
  const spans = withLinksOnOneLine(written);
  const breaks = spans.filter(({ type }) => type === 'break');
  return runsBetween('break', spans)
    .map((run, index) => (breaks[index - 1]?.indent ?? '') + line(run, flavour))
    .join('\n');
}

const styleOf = (flavour: Flavour): LineStyle => ({
  inline: (spans) => inline(spans, flavour),
  // A language would show as the first line.
  code: (code) => `\`\`\`\n${withoutFences(flavour.escape(code))}\n\`\`\``,
  quote: { prefix: '> ' },
  item: typedItem,
});

export const slackStyle = styleOf({
  escape: asEntities,
  link(url, label, disarm) {
    const address = asEntities(url.replace(/[ |<>]/g, encodeURIComponent).replaceAll('~', '%7E'));
    return asEntities(label) === address ? `<${address}>` : `<${address}|${disarm(label)}>`;
  },
  quoteMarker: /^&gt;/,
});

/** Its only links are bare addresses, which it finds by itself. */
export const whatsappStyle = styleOf({ escape: (text) => text, link: (_, label) => label, quoteMarker: /^>/ });
