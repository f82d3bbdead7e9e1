// What a model did not mean for its reader. A tag is judged by its place alone, never by the words around it.
import type { ParsedText } from '../../markdown/parsed-text';
import { perSegment } from '../../markdown/per-segment';
import { partitionPoint } from '../../text/edits';
import { skipSpace, skipSpaceBack } from '../../text/lines';
import type { Edit, Range } from '../../types';
import { mayBeWrapped } from '../wrapper';
import { codeAround, mayBecomeQuoted, placeOf, type Code, type Place } from './places';
import { removalsOf } from './removals';
import { MAY_HOLD_TOKEN, tokensIn, type Token } from './tokens';

type Placed = Token & { code?: Code };

export interface Leaks {
  removals: Edit[];
  /** In a text that is still being written: where a tag stands whose reach more text could change. */
  undecided?: number;
}

const tokensOf = perSegment(MAY_HOLD_TOKEN, (segment): Placed[] =>
  tokensIn(segment.masked).map((token) => ({ ...token, code: codeAround(segment, token) })),
);

/** Two words, a word and a figure, or three characters in a script without spaces. A comma first goes on with the sentence around it. */
const PROSE =
  /^(?!\s*[,，、])[^]*?(?:\p{L}{2}\P{L}*\s\p{L}|[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]{3}|(?:\p{L}{2}|\p{sc=Han})[ =:：]?\p{Sc}?\d)/u;
const PAYLOAD = /^\s*(?:\{\s*["'\w]|\[\s*\{|<[\w|｜]|[\w.:-]+ ?[({[<])/;
/** Enough of what a tag holds to judge it by. */
const SAMPLE = 200;
const FENCE_LINE = /^[ \t>]*(?:```|~~~)/gm;

/** `hasAnswer`: whether reasoning has been taken out of the text already. */
export function leaksIn(parsed: ParsedText, hasAnswer = false): Leaks {
  const { kind, rules } = parsed.env.settings;
  // A prompt may well ask for reasoning, and show its form.
  const tokens = kind === 'prompt' || rules['leaked-reasoning'] === 'off' ? [] : tokensOf(parsed);
  return tokens.length > 0 ? new LeakFinder(parsed, tokens, hasAnswer).find() : { removals: [] };
}

class LeakFinder {
  private readonly text: string;
  private readonly first: number;
  private readonly leaks: Range[] = [];
  private undecided?: number;
  /** The names of the openers that stay as text, and whose closers therefore do. */
  private readonly shown = new Set<string>();
  /** The names that have stood between backticks so far. */
  private readonly quoted = new Set<string>();
  private readonly closers = new Map<string, Placed[]>();
  private fenceLines?: number[];

  constructor(
    private readonly parsed: ParsedText,
    private readonly tokens: Placed[],
    /** Whether reasoning has ended, after which a closer takes only itself. */
    private hasAnswer: boolean,
  ) {
    ({ text: this.text, start: this.first } = parsed.document);
    // A fence around the whole reply makes nothing in it a sample.
    if (mayBeWrapped(parsed)) for (const token of tokens) if (token.code !== 'quoted') token.code = undefined;
    for (const token of tokens.filter(({ role, code }) => /^(?:closes|ends)$/.test(role) && code !== 'quoted')) {
      if (!this.closers.get(token.name)?.push(token)) this.closers.set(token.name, [token]);
    }
  }

  find(): Leaks {
    for (const [index, token] of this.tokens.entries()) {
      if (token.code === 'quoted') this.quoted.add(token.name);
      if (token.start < this.reached || token.code === 'quoted' || token.role === 'ends') continue;
      const place = this.placeOf(token);
      if (token.role === 'opens' && token.leak !== 'answer') this.opener(token, place, index);
      else if (token.role === 'closes' && token.leak !== 'answer') this.closer(token, place);
      else if (!token.code && (token.leak === 'citation' || !place.isWord)) this.alone(token, place);
    }
    return { removals: removalsOf(this.text, this.leaks, this.first), undecided: this.undecided };
  }

  private get reached(): number {
    return this.leaks.at(-1)?.end ?? this.first;
  }

  private placeOf(token: Range, floor = this.reached): Place {
    return placeOf(this.text, token, floor, this.parsed.env.markers);
  }

  private nextCloser({ name, end }: Token): Placed | undefined {
    const closers = this.closers.get(name) ?? [];
    return closers[partitionPoint(closers, ({ start }) => start < end)];
  }

  private alone(token: Placed, { inSentence, endsLine }: Place): void {
    if (token.leak === 'answer') {
      // Without its partner, one inside a sentence is a placeholder.
      const isPaired = token.role === 'opens' ? this.nextCloser(token) : !this.shown.delete(token.name);
      if (inSentence && !endsLine && !isPaired) return;
      this.hasAnswer = true;
    }
    this.leaks.push(token);
  }

  private opener(token: Placed, place: Place, index: number): void {
    const { start, end, leak, code } = token;
    const next = this.nextCloser(token);
    const held = this.text.slice(end, Math.min(next?.start ?? Infinity, end + SAMPLE));
    const hasPayload = leak === 'tool' && PAYLOAD.test(held);
    if (code === 'open fence' || (!code && !next)) this.undecided ??= start;

    if (code) this.shown.add(token.name);
    else if (next && place.inSentence && !place.endsLine) {
      const closing = this.placeOf(next, end);
      // In "the <think> tag. So…\n</think>", the closer is that of reasoning which the chat template opened.
      if (leak === 'reasoning' && closing.startsLine && !this.hasAnswer && !place.followsColon) return;
      const isNamed = (place.isWord && closing.isWord) || this.haveSameWordAfter(token, next);
      if ((hasPayload || PROSE.test(held)) && !isNamed) this.take(token, next.end);
      else this.shown.add(token.name);
      if (closing.endsLine && next.end === this.text.length) this.undecided ??= start;
    } else if (next) this.take(token, this.endOfBlock(index, place));
    else {
      const isLabel = this.text[start] === '[' && /^\s|^$/.test(held);
      const isSubject = !place.startsLine && this.text[start - 1] === ' ' && /^ \p{Ll}/u.test(held);
      const opensBlock = place.inSentence ? place.endsLine && place.followsColon : !isSubject;
      if (hasPayload || (opensBlock && !isLabel)) this.take(token, this.startOfAnswer(index));
    }
  }

  /** As in 输出<think>标签，再输出</think>标签, where no space can show that they are named. */
  private haveSameWordAfter(opener: Range, closer: Range): boolean {
    const [first = '', second] = [opener, closer].map(({ end }) => this.text.slice(end, end + 3));
    return /^\p{sc=Han}{2}\p{P}/u.test(first) && second?.startsWith(first.slice(0, 2)) === true;
  }

  private take({ start, leak }: Token, end: number): void {
    this.leaks.push({ start, end });
    this.hasAnswer ||= leak === 'reasoning';
  }

  /** The end of the first closer that is not named by a sentence, in a fence or that of an inner block, or else of the last. */
  private endOfBlock(index: number, { endsLine }: Place): number {
    const { tokens, text } = this;
    const { name = '', start = 0, end: from = 0 } = tokens[index] ?? {};
    let [depth, last] = [1, from];
    for (let at = index + 1, token; (token = tokens[at]); at++) {
      if (token.name !== name || token.code === 'quoted') continue;
      const place = this.placeOf(token, from);
      if (token.role === 'opens') {
        if (!place.isWord && skipSpace(text, from) < token.start) depth++;
        continue;
      }
      last = token.end;
      const following = tokens[at + 1];
      const endsBeforeNext =
        following?.name === name && following.role === 'opens' && !this.placeOf(following, last).inSentence;
      // Chinese sets off no word by spaces, so only a later closer can show that this one was named.
      const isInChinese =
        following?.role !== 'opens' && /^\p{sc=Han}{2}$/u.test(text.charAt(token.start - 1) + text.charAt(last));
      const isInText = place.isWord || isInChinese || (endsLine && place.inSentence && !place.endsLine);
      const isNamed =
        !endsBeforeNext && (isInText || (this.fencesBefore(token.start) - this.fencesBefore(start)) % 2 === 1);
      if (isNamed || --depth > 0) continue;
      if (mayBecomeQuoted(text, token)) this.undecided ??= start;
      return last;
    }
    this.undecided ??= start;
    return last;
  }

  /** Reasoning may speak of the tag or try it out, so the answer is the last that starts a sentence or ends the text. */
  private startOfAnswer(index: number): number {
    const { tokens, text } = this;
    const isAnswer = (token: Placed) =>
      !this.placeOf(token).inSentence || this.nextCloser(token)?.end === skipSpaceBack(text, this.endOfText);
    const answer = tokens.findLast(
      (token, at) => at > index && token.leak === 'answer' && token.role === 'opens' && !token.code && isAnswer(token),
    );
    return answer?.start ?? text.length;
  }

  /** Before a token that ends the turn. */
  private get endOfText(): number {
    const last = this.tokens.at(-1);
    return last?.leak === 'end' ? last.start : this.text.length;
  }

  private closer(token: Placed, { startsLine, endsLine, inSentence }: Place): void {
    const { start, end, leak, name, code } = token;
    if (this.shown.delete(name) && (code || !startsLine)) return;
    if (inSentence && !endsLine && this.isNamed(token)) return;
    // Some chat templates write the opener themselves.
    const takesAll = leak === 'reasoning' && !this.hasAnswer;
    if (code && !(takesAll && this.isLeftOpen(token))) return;
    if (takesAll) this.leaks.length = 0;
    this.take({ ...token, start: takesAll ? this.first : start }, end);
  }

  /** Of a lone closer inside a sentence: whether a space or a quote sets it off, or it is all that its sentence speaks of. */
  private isNamed({ start, end, name }: Placed): boolean {
    const [before, after] = [
      this.text.slice(Math.max(this.reached, start - SAMPLE), start),
      this.text.slice(end, end + 2),
    ];
    if (/(?:(?<![A-Za-z\d.!?])["']|[“‘「(（])$/.test(before)) return /^[\p{Pe}\p{Pf}"']/u.test(after);
    // In Chinese, spaces around a tag are a matter of taste.
    const isInChinese = /\p{sc=Han} ?$/u.test(before) && /^ ?[\p{sc=Han}\p{Po}]/u.test(after);
    if (isInChinese) return this.quoted.has(name) || !/[\p{P}\d\r\n]/u.test(before);
    return before.endsWith(' ') && !(/[a-z\d] $/.test(before) && /^ ?\p{Lu}/u.test(after));
  }

  /** Whether the fence around a token was never closed: the fences after it pair up among themselves. */
  private isLeftOpen({ start }: Range): boolean {
    return (this.fencesBefore(Infinity) - this.fencesBefore(start)) % 2 === 0;
  }

  private fencesBefore(offset: number): number {
    this.fenceLines ??= Array.from(this.text.matchAll(FENCE_LINE), ({ index }) => index);
    return partitionPoint(this.fenceLines, (line) => line < offset);
  }
}
