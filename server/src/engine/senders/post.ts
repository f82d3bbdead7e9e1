// One text as a direct sender posts it: the request, the platform's answer, and what becomes of a long one.
import type { Gauge, Plan, PlannedMessage } from '../deliver/plan';
import type { Settings } from '../options/settings';
import { receiveRequest, receiveText, type RequestFault } from '../receive';
import { languageOf, type TemplateLanguage } from '../templates/language';
import { disjoint, overlaps, partitionPoint } from '../text/edits';
import { sizeOf } from '../text/units';
import type { Payload, Range } from '../types';
import { payloadOf, routeOf, type Route } from './routes';
import { sketchesOf, type Sketch, type Trimming } from './sketch';
import { tagsOf, type Tag } from './tags';

/** What is known of a template beyond its text. */
export interface Written {
  type: 'template';
  language: TemplateLanguage;
  /** Where the template begins, after any line that sets its engine up. */
  start: number;
  trimming: Trimming;
  /** The texts and tags that take part in the message, where the file holds others too. */
  parts?: Range[];
  /** It makes a request's JSON, and not the text of a message. */
  isBody?: boolean;
}

/** What is known of a text that a template has made. */
export interface Rendered {
  type: 'rendering';
  /** The turns of its main loop. */
  items: readonly Range[];
  /** Whether the character at an offset is of a printed value, which the template's author cannot rewrite. */
  isValue?: (offset: number) => boolean;
  /** The request that the text was found in. */
  body?: unknown;
  /** Its size and its limit in a request that was logged. */
  gauge?: Gauge;
}

export type Origin = Written | Rendered;

const LOOP = /^(?:range|for|#each)\b/;
const TITLE_LENGTH = 20;
const TITLE_REACH = 400;
const MOST_ITEMS = 10_000;

export class Post {
  readonly route: Route;
  readonly tags: Tag[];
  /** Absent for a rendering, whose only tags are placeholders. */
  readonly language?: TemplateLanguage;
  /** Without any front matter. */
  readonly text: string;
  private planned?: Plan;
  private drawn?: Sketch[];
  private titled?: string;

  constructor(
    readonly source: string,
    readonly start: number,
    readonly settings: Settings,
    readonly origin?: Origin,
  ) {
    this.text = source.slice(start);
    this.route = this.body === undefined ? routeOf(settings) : {};
    if (origin?.type !== 'rendering') this.language = origin?.language ?? languageOf(this.text) ?? 'jinja';
    this.tags = tagsOf(source, settings.tags, this.language).filter((tag) => tag.start >= start);
  }

  /** Whether its size and its emptiness are still open. */
  get isTemplate(): boolean {
    return this.language !== undefined && this.tags.length > 0;
  }

  isValue(offset: number): boolean {
    return this.origin?.type === 'rendering' && this.origin.isValue?.(offset) === true;
  }

  get items(): readonly Range[] {
    return this.origin?.type === 'rendering' ? this.origin.items : [];
  }

  /** The tag of the loop whose text begins at `offset`. */
  loopBefore(offset: number): Range | undefined {
    const tag = this.tags.findLast(({ end, role, content }) => {
      return (
        end <= offset &&
        (role === 'close' || (role === 'open' && LOOP.test(this.source.slice(content.start, content.end))))
      );
    });
    return tag?.role === 'open' ? { start: tag.start, end: tag.end } : undefined;
  }

  /** A text with no branches is its own one sketch. */
  sketches(): Sketch[] {
    const { source, tags, settings, origin } = this;
    const { start, trimming } = origin?.type === 'template' ? origin : { start: this.start, trimming: settings.jinja };
    const parts = origin?.type === 'template' && origin.parts && disjoint(origin.parts);
    const isUsed = (range: Range) => {
      const part = parts ? parts[partitionPoint(parts, ({ end }) => end <= range.start)] : range;
      return part !== undefined && overlaps(part, range);
    };
    return (this.drawn ??= sketchesOf(source, { start, end: source.length }, tags, trimming, isUsed));
  }

  /** How much of `text` the sender keeps, if it cuts it. */
  cutOf(text = this.text): number | undefined {
    const { cutsAt } = this.route;
    if (cutsAt === undefined || sizeOf(text, 'codepoints') <= cutsAt) return undefined;
    return Array.from(text.slice(0, 2 * cutsAt))
      .slice(0, cutsAt - 1)
      .join('').length;
  }

  /** What the platform is sent. */
  get posted(): string {
    const cut = this.isTemplate ? undefined : this.cutOf();
    return cut === undefined ? this.text : `${this.text.slice(0, cut)}…`;
  }

  /** The request that would hold `text`, and what the platform makes of it. */
  answerTo(text: string): { payload: unknown; gauge: Gauge; faults: RequestFault[] } {
    const { target, locale, envelope, chunking } = this.settings;
    const payload = this.body ?? payloadOf(text, this.title, this.settings);
    const json = JSON.stringify(payload ?? null);
    const size = sizeOf(envelope.ascii ? json.replace(/[^\0-~]/g, '\\u0000') : json, 'utf8') + envelope.reserve;
    const request = receiveRequest(payload, { locale, platform: target, size });
    const gauges = request?.texts.map(({ gauge }) => gauge) ?? [];
    const share = (gauge: Gauge) => gauge.size / (gauge.limit ?? Infinity);
    const [gauge = { size: sizeOf(text, chunking.unit), unit: chunking.unit }] = gauges.sort(
      (a, b) => share(b) - share(a),
    );
    return { payload, gauge, faults: request?.faults ?? [] };
  }

  /** How many items like its own make a message that arrives whole. Nothing where there is no loop, or no limit. */
  itemsThatFit(): number | undefined {
    const { source, items } = this;
    const [first, last] = [items[0], items.at(-1)];
    if (!first || !last) return undefined;
    const texts = items.map(({ start, end }) => source.slice(start, end));
    const fits = (count: number) => {
      const turns = Array.from({ length: count }, (_, index) => texts[index % texts.length]).join('');
      const text = source.slice(this.start, first.start) + turns + source.slice(last.end);
      return this.cutOf(text) === undefined && !isOver(this.answerTo(text).gauge);
    };
    let most = 1;
    while (fits(most)) if ((most *= 2) > MOST_ITEMS) return undefined;
    return partitionPoint(
      Array.from({ length: most }, (_, index) => index + 1),
      fits,
    );
  }

  get plan(): Plan {
    return (this.planned ??= this.planOf());
  }

  private planOf(): Plan {
    const { posted: text, title, start, route, origin } = this;
    const range = { start, end: this.source.length };
    const { payload, gauge: own } = this.answerTo(text);
    // A program that cuts counts the markup too, so its limit is met first.
    const gauge: Gauge = route.cutsAt
      ? { size: sizeOf(this.text, 'codepoints'), limit: route.cutsAt, unit: 'codepoints' }
      : ((origin?.type === 'rendering' ? origin.gauge : undefined) ?? own);
    const message: PlannedMessage = {
      ...range,
      text,
      title,
      size: own.size,
      gauge,
      cause: 'end',
      payload: payload as Payload,
      request: this.body,
      identity: this,
      passages: () => [{ ...range, text }],
    };
    return {
      messages: text.trim() ? [message] : [],
      splits: [],
      changes: () => [],
      changesOf: () => [],
      cleanings: [],
    };
  }

  private get body(): unknown {
    return this.origin?.type === 'rendering' ? this.origin.body : undefined;
  }

  /** The sender has a title of its own, which we know only from the option. The first line stands in for it. */
  private get title(): string {
    return (this.titled ??= this.settings.title ?? titleOf(this.text, this.settings));
  }
}

/** A title has no styles, so it leaves out what is struck or hidden. */
function titleOf(text: string, { target, parseMode, locale }: Settings): string {
  const line = /^.*[\p{L}\p{N}\p{Extended_Pictographic}].*/mu.exec(text)?.[0] ?? '';
  const stated = line.slice(0, TITLE_REACH).replace(/(~~|\|\|).*?\1|^[\s#>]+/g, '');
  const { shown } = receiveText(stated, { target, parseMode, locale });
  return (/\S.*/.exec(shown)?.[0] ?? '-').slice(0, TITLE_LENGTH).trimEnd().toWellFormed();
}

export const isOver = ({ size, limit = Infinity }: Gauge): boolean => size > limit;
