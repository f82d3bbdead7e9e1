// Which runs of `*`, `_` and `~` are meant as emphasis. Each rule changes what a run may do, before runs are paired.
import type { Intent } from '../../markdown/deviation';
import { pairUp, type Delimiter, type Pair, type Pairing } from '../../markdown/inline/emphasis';
import type { InlineIntent, InlineReader } from '../../markdown/inline/reader';
import { literalOf, nodeOf } from '../../markdown/node';
import { insertion, removal, replacement } from '../../text/edits';
import type { Edit, Range } from '../../types';

export const literalSigns: Intent = { name: 'literal-signs', rule: 'accidental-emphasis', change: 'repair' };
export const boldByPunctuation: Intent = { name: 'bold-by-punctuation', rule: 'unclosed-emphasis', change: 'repair' };
export const paddedBold: Intent = { name: 'padded-bold', rule: 'unclosed-emphasis', change: 'repair' };

/** A run as it is meant, and the rule by which that differs from CommonMark. */
type Meant = Delimiter & { intent?: Intent; plain?: Delimiter };
type Flags = Partial<Pick<Delimiter, 'opens' | 'closes'>>;

const TEXT: Flags = { opens: false, closes: false };
/** How far a rule looks ahead of a run. */
const REACH = 80;
const LONGEST_PADDED = 400;
/** What a sentence may end with, and so no emphasis starts with. */
const STOPS = /[：:，,。.；;！!？?、]+$/;

/** As in `2**3`, `x**n` and `zh**g`. Not where a plain closer follows, as in `CPU**95%**，`. */
const isPower = (before: string, after: string): boolean =>
  /[A-Za-z\d)\]]$/.test(before) &&
  /^(?:-?[\d(]|[a-z])/.test(after) &&
  !/^[^*\r\n]*[^\s*]\*\*(?![-A-Za-z\d(])/.test(after);

/** As in `9~~12`, and in `3天~~5天` where a second range would close it. `~~$9~~$7` and `7元~~9元~~` strike a price. */
const isRange = (before: string, after: string): boolean =>
  /^\d/.test(after) &&
  (/\d$/.test(before) || (/\d[\p{L}%℃°]{1,3}$/u.test(before) && /^[^~]*\d[\p{L}%℃°]{0,3}~~\d/u.test(after)));

/** A run that is part of the text: of a product, a mask, a name, a pattern or a range. */
function asLiteral(run: string, before: string, after: string): Flags | undefined {
  if (run === '~~') return isRange(before, after) ? { opens: false } : undefined;
  if (run.startsWith('_')) {
    if (run.length > 3 || (run === '__' && /(?<!\w)__\w+$/.test(before))) return TEXT;
    const isName = run === '__' ? /^\w+(?:__(?!\w)|\()/.test(after) : /^[\w.-]+_\//.test(after) && before.endsWith('/');
    const isBlank = /^[/.:-]_/.test(after) || (run !== '_' && /^[,;)，。；、）]/.test(after));
    return isName || isBlank ? { opens: false } : undefined;
  }
  if (run === '***' && /^[,;&)，。；、）]/.test(after)) return { opens: false };
  if (run.length > 3) return /^\s/.test(after) && /\s$/.test(before) ? undefined : TEXT;
  if (run === '**') {
    if ((before.endsWith('/') && after.startsWith('/')) || (/\d$/.test(before) && /^\d/.test(after))) return TEXT;
    const isMask = /[\d*][.:-]$/.test(before) && /^(?:[.:-]\*\*|[,;，。；、)）])/.test(after);
    const isGlob = /^\/(?:\*(?!\*)|[^\s*]+\/\*\*)/.test(after);
    return isPower(before, after) || isMask || isGlob ? { opens: false } : undefined;
  }
  if (run === '*' && before.endsWith('\\') && after.startsWith('\\')) return TEXT;
  if (run === '*' && /(?:^|[\s^(])\.$/.test(before)) return TEXT;
  if (/[\p{L}\p{N})）\]%]$/u.test(before) && /^(?:[\p{L}\p{N}(（√\p{Sc}@]|[-−.]\d)/u.test(after)) return TEXT;
  return run === '*' && /^(?:[/:,"')]|\.(?!\.))/.test(after) && !/^["']\p{L}/u.test(after)
    ? { opens: false }
    : undefined;
}

/** CommonMark lets no run between punctuation and a letter open or close, which Chinese, having no spaces, needs. */
function besidePunctuation(
  run: string,
  { opens, closes }: Delimiter,
  before: string,
  after: string,
): Flags | undefined {
  if (run === '*' || run === '***') return !closes && /\p{L}[：。！？]$/u.test(before) ? { closes: true } : undefined;
  // Tildes are also a tone of voice, and a range.
  if (run === '~~') return !opens && /^\p{Sc}/u.test(after) ? { opens: true } : undefined;
  if (run !== '**') return undefined;
  if (!closes && /(?:[\p{Pe}\p{Pf}\p{So}%"`:.!?：。！？，；、…]|[\ud800-\udfff]{2})$/u.test(before))
    return { closes: true };
  return !opens && /^(?:[\p{Ps}\p{Pi}\p{Sc}\p{So}"`]|[-+−±]\d)/u.test(after) ? { opens: true } : undefined;
}

function meantRuns({ text, options }: InlineReader, runs: Delimiter[], intents: Intent[], isSilenced = false): Meant[] {
  return runs.map((run) => {
    const { start, end } = run;
    const [own, before, after] = [
      text.slice(start, end),
      text.slice(Math.max(0, start - (text[start] === '_' ? REACH : 4)), start),
      text.slice(end, end + REACH),
    ];
    for (const intent of intents) {
      const flags =
        intent === literalSigns ? asLiteral(own, before, after) : besidePunctuation(own, run, before, after);
      const meant = flags && { ...run, ...flags, intent, plain: run };
      if (!meant || (isSilenced && options.isSilenced?.(intent.rule, run))) continue;
      return meant.opens === run.opens && meant.closes === run.closes ? run : meant;
    }
    return run;
  });
}

const cannotOpen = ({ intent, plain }: Meant): boolean => intent === boldByPunctuation && !plain?.opens;
const cannotClose = ({ intent, plain }: Meant): boolean => intent === boldByPunctuation && !plain?.closes;

/** Two runs with the same bracket after them, or the same colon before them in two clauses, each hide a part of a name. */
function isMasks(text: string, { opener, closer }: Pair<Meant>): boolean {
  if (cannotOpen(opener) && text[opener.end] === text[closer.end]) return true;
  const isAlike = cannotClose(closer) && text[opener.start - 1] === text[closer.start - 1];
  return isAlike && /[，,；;]/.test(text.slice(opener.end, Math.min(closer.start, opener.end + REACH)));
}

const keyOf = ({ node }: Pair<Delimiter>): string => `${node.start} ${node.end}`;

/** The pairs of one pairing that another lacks. */
function without<Run extends Delimiter>({ pairs }: Pairing<Run>, other: Pairing<Delimiter>): Pair<Run>[] {
  const keys = new Set(other.pairs.map(keyOf));
  return pairs.filter((pair) => !keys.has(keyOf(pair)));
}

/** Pairs the runs as they are meant, and reports each pair that CommonMark makes or misses against that. */
function pairAsMeant(reader: InlineReader, runs: Delimiter[], intents: Intent[]): Pairing<Delimiter> {
  let meant = meantRuns(reader, runs, intents);
  const plain = pairUp(runs);
  if (meant.every(({ intent }) => !intent)) return plain;

  let pairing = pairUp(meant);
  const masks = new Set(
    pairing.pairs.filter((pair) => isMasks(reader.text, pair)).flatMap(({ opener, closer }) => [opener, closer]),
  );
  if (masks.size > 0)
    pairing = pairUp((meant = meant.map((run, index) => (masks.has(run) ? (runs[index] ?? run) : run))));
  if (!report(reader, plain, pairing, meant)) pairing = pairUp((meant = meantRuns(reader, runs, intents, true)));
  const hasAccidents = without(plain, pairing).length > 0;
  for (const pair of without(pairing, plain)) setApart(reader, pair);
  if (hasAccidents) {
    const used = new Set(pairing.pairs.flatMap(({ opener, closer }) => [opener, closer]));
    const paired = new Set(plain.pairs.flatMap(({ opener, closer }) => [opener.start, closer.start]));
    for (const run of meant.filter((each) => !used.has(each) && (each.intent ?? paired.has(each.start)))) {
      reader.showAsText(run);
    }
  }
  return pairing;
}

/** The punctuation at the end of a pair that is to stand after it, so that its closer follows a letter. */
function movedStops(text: string, { opener, closer }: Pair<Meant>): string {
  const tail = text.slice(Math.max(opener.end, closer.start - 10), closer.start);
  const stops = cannotOpen(opener) || !cannotClose(closer) ? null : STOPS.exec(tail);
  return stops && /[\p{L}\p{N}]/u.test(tail.charAt(stops.index - 1)) ? stops[0] : '';
}

/** Reads a pair as its fix would write it, which is how it must be sent. */
function setApart(reader: InlineReader, pair: Pair<Meant>): void {
  const { node, opener, closer } = pair;
  const stops = movedStops(reader.text, pair);
  node.guessed = true;
  if (opener.end - opener.start !== closer.end - closer.start || (!cannotOpen(opener) && !cannotClose(closer))) return;
  if (node.start === opener.start) {
    reader.nodes.push(
      literalOf(opener, cannotOpen(opener) ? ' ' : ''),
      literalOf(closer, cannotClose(closer) && !stops ? ' ' : ''),
    );
  }
  node.content = { start: (node.start = opener.end), end: (node.end = closer.start - stops.length) };
}

/** False if an ignore comment silences any. */
function report(reader: InlineReader, plain: Pairing<Delimiter>, pairing: Pairing<Meant>, meant: Meant[]): boolean {
  const { text } = reader;
  const literal = new Set(meant.flatMap(({ intent, start }) => (intent === literalSigns ? start : [])));
  const used = new Set(pairing.pairs.flatMap(({ opener, closer }) => [opener.start, closer.start]));
  let isSure = true;
  for (const { opener, closer } of without(plain, pairing)) {
    const runs = [opener, closer].filter(({ start }) => !used.has(start));
    if (!runs.some(({ start }) => literal.has(start))) continue;
    for (const { start } of runs) used.add(start);
    const escapes = runs.map((run) => replacement(run, text.slice(run.start, run.end).replace(/./g, '\\$&')));
    if (!reader.deviate(literalSigns, { start: opener.start, end: closer.end }, escapes, [opener.character]))
      isSure = false;
  }
  for (const pair of without(pairing, plain)) {
    const { node, opener, closer } = pair;
    const [failsToOpen, failsToClose] = [cannotOpen(opener), cannotClose(closer)];
    // Of the two nodes of `***`, the outer one is reported.
    if (!(failsToOpen || failsToClose) || (node.start > opener.start && node.end < closer.end)) continue;
    const delimiter = text.slice(closer.start, closer.end);
    const stops = movedStops(text, pair);
    const fix = stops
      ? [replacement({ start: closer.start - stops.length, end: closer.end }, delimiter + stops)]
      : [...(failsToOpen ? [insertion(opener.start, ' ')] : []), ...(failsToClose ? [insertion(closer.end, ' ')] : [])];
    if (!reader.deviate(boldByPunctuation, node, fix, [delimiter, stops])) isSure = false;
  }
  return isSure;
}

/** A label or a title with a space inside its `**`. In `**kwargs and **opts` or `a ** b`, neither begins as one does. */
const PADDED = /^[ \t]*(?=[^\r\n|=*]*$)(?:[\p{Lu}\p{Lo}\p{Ps}\p{Pi}\p{So}]|\d+[.、)]|\p{L}.*[:：][ \t]*$)/u;

/** Pairs the `**` that are left over, two on a line at a time. */
function withPadded(
  reader: InlineReader,
  { pairs, unpaired }: Pairing<Delimiter>,
  runs: Delimiter[],
): Pairing<Delimiter> {
  const { text } = reader;
  if (2 * pairs.length >= runs.length) return { pairs, unpaired };
  const used = new Set(pairs.flatMap(({ opener, closer }) => [opener.start, closer.start]));
  for (let index = 0, opener, closer; (opener = runs[index]) && (closer = runs[index + 1]); index++) {
    const content = { start: opener.end, end: closer.start };
    const inside = text.slice(content.start, Math.min(content.end, content.start + LONGEST_PADDED));
    const isFree = (run: Range) => text.slice(run.start, run.end) === '**' && !used.has(run.start);
    const isWhole = inside.length === content.end - content.start && inside !== inside.trim();
    if (!isFree(opener) || !isFree(closer) || !isWhole || !PADDED.test(inside)) continue;
    if (/[\w)\]/]/.test(text.charAt(opener.start - 1)) || (/^\s/.test(inside) && /^\d/.test(text.charAt(closer.end))))
      continue;
    const node = nodeOf('strong', opener.start, closer.end, { content, guessed: true });
    if (!reader.deviate(paddedBold, node, unpadding(text, node, inside))) continue;
    pairs.push({ node, opener, closer });
    for (const { start } of [opener, closer]) used.add(start);
  }
  return { pairs, unpaired: unpaired.filter(({ run }) => run.end - run.start !== 2 || !used.has(run.start)) };
}

function unpadding(text: string, { start, end }: Range, inside: string): Edit[] {
  const words = inside.trim();
  const from = start + 2 + inside.indexOf(words);
  const space = (outside: string, inner: string) =>
    /[\p{L}\p{N}]/u.test(outside) && /[\s\p{P}]/u.test(inner) ? ' ' : '';
  return [
    insertion(start, space(text.charAt(start - 1), inside.charAt(0))),
    removal({ start: start + 2, end: from }),
    removal({ start: from + words.length, end: end - 2 }),
    insertion(end, space(text.charAt(end), inside.slice(-1))),
  ].filter((edit) => edit.text !== '' || edit.start < edit.end);
}

/** `intents`: those of the three above that are on. */
export const emphasis = (intents: Intent[]): InlineIntent => ({
  name: 'emphasis',
  change: 'repair',
  pair(reader, runs) {
    const pairing = pairAsMeant(
      reader,
      runs,
      intents.filter((intent) => intent !== paddedBold),
    );
    return intents.includes(paddedBold) ? withPadded(reader, pairing, runs) : pairing;
  },
});
