import type { Settings } from '../options/settings';
import { lineStart } from '../text/lines';
import { speaker, type Say } from '../text/locale';
import type { Range } from '../types';
import { Document, type Pace } from './document';
import { keysOfMapping, leadingFrontMatter, type FrontMatter } from './front-matter';
import type { Grammar } from './grammar';
import { SizeCheck, type Excess } from './limits';
import { markerPattern, matchRanges } from './markers';
import { nearMissPattern } from './near-misses';

/** What does not change while a text is edited, and so may go into the facts of its segments. */
export interface Environment {
  settings: Settings;
  say: Say;
  /** Every occurrence of a marker. Global. */
  markers: RegExp;
  /** For each marker that can be mistyped, and for all of them. Global. */
  nearMisses: { marker: string; pattern: RegExp }[];
  anyNearMiss: RegExp;
  pace: Pace;
}

const derived = new WeakMap<Settings, Omit<Environment, 'pace'>>();

export function environmentOf(settings: Settings, pace: Pace = () => undefined): Environment {
  const known = derived.get(settings) ?? derivedFrom(settings);
  derived.set(settings, known);
  return { ...known, pace };
}

function derivedFrom(settings: Settings): Omit<Environment, 'pace'> {
  const { enabled, markers, mode } = settings.chunking;
  const pattern = markerPattern({ markers: enabled ? markers : [], literal: mode === 'literal' });
  const nearMisses = (enabled ? markers : []).flatMap((marker) => {
    const pattern = nearMissPattern(marker);
    return pattern ? { marker, pattern } : [];
  });
  const anyNearMiss = new RegExp(nearMisses.map(({ pattern }) => pattern.source).join('|') || '(?!)', 'g');
  return { settings, say: speaker(settings.locale), markers: pattern, nearMisses, anyNearMiss };
}

/** One version of a text, read as Markdown from the end of its front matter. */
export class ParsedText {
  text = '';
  /** What has the shape of front matter, whether or not it is held back. */
  frontMatter?: FrontMatter;
  /** The limit of size that the text is past. The document ends there. */
  excess?: Excess;
  /** What has been worked out about this version of the text as a whole. */
  private readonly results = new Map<object, unknown>();
  private readonly size: SizeCheck;

  constructor(
    readonly env: Environment,
    readonly document: Document,
  ) {
    this.size = new SizeCheck(document.grammar.isReply ? env.markers : undefined);
  }

  static empty(env: Environment, grammar: Grammar): ParsedText {
    return new ParsedText(env, new Document(grammar, env.pace));
  }

  /** For a revision of this text. It starts out knowing what this one does. */
  fork(): ParsedText {
    const { text, frontMatter } = this;
    return Object.assign(new ParsedText(this.env, this.document.fork()), { text, frontMatter });
  }

  /** `start` is where the Markdown begins, for a revision of a text in which that is known. */
  update(text: string, start?: number): this {
    if (text === this.text && (start ?? this.document.start) === this.document.start) return this;
    this.results.clear();
    this.text = text;
    this.frontMatter = leadingFrontMatter(text);
    this.excess = start === undefined ? this.size.excessOf(text) : undefined;
    const end = this.excess ? lineStart(text, this.excess.start) : text.length;
    this.document.update(text.slice(0, end), Math.min(end, start ?? this.bodyStart()));
    return this;
  }

  /** What `compute` gives for this version of the text. `key` stands for the question. */
  once<Result>(key: object, compute: () => Result): Result {
    if (!this.results.has(key)) this.results.set(key, compute());
    return this.results.get(key) as Result;
  }

  /** The markers that a bot would split at. */
  markers(): Range[] {
    const { document, env } = this;
    if (env.settings.chunking.mode === 'markdown') return document.markers();
    return Array.from(matchRanges(document.text, env.markers)).filter(({ start }) => start >= document.start);
  }

  private bodyStart(): number {
    const { text, frontMatter } = this;
    const isHeldBack =
      this.env.settings.frontMatter &&
      frontMatter?.closed &&
      keysOfMapping(text.slice(frontMatter.body.start, frontMatter.body.end));
    return isHeldBack ? frontMatter.end : Number(text.startsWith('\uFEFF'));
  }
}
