// What Telegram's three parsers write: a text, the entities over it, and the faults that they met.
import type { ElementContent } from 'hast';
import type { Say } from '../../text/locale';
import { sizeOf } from '../../text/units';
import type { Range } from '../../types';
import { anchor, element, notifying, text } from '../elements';
import { extend, type Fault } from '../fault';

export type Style = 'strong' | 'em' | 'u' | 'del' | 'spoiler' | 'code' | 'pre' | 'blockquote' | 'link' | 'plain';

export interface Cause {
  syntax: Fault['syntax'];
  /** Follows "Telegram refuses the message: ". */
  why: string;
  /** TDLib's words. */
  description: string;
}

interface Entity {
  style: Style;
  children: ElementContent[];
  /** In the text that is shown. */
  offset: number;
}

const MAX_DEPTH = 16;
const MAX_FAULTS = 100;
const OWN_ADDRESS = /^(?:tg|ton|tonsite):/i;
/** Its scheme may be missing, but its host needs a dot. */
const WEB_ADDRESS =
  /^(https?:\/\/)?(?:[^\s/?#]*@)?(?:\[[\da-f:.]+\]|[^\s/?#:@.]*\.[^\s/?#:@]*)(?::\d{1,5})?(?:[/?#]|$)/i;

const isCode = ({ style }: Entity) => style === 'code' || style === 'pre';

export class FormattedText {
  shown = '';
  entityCount = 0;
  readonly nodes: ElementContent[] = [];
  readonly literal: Range[] = [];
  readonly faults: Fault[] = [];
  private readonly entities: Entity[] = [];
  private openCode = 0;

  constructor(
    readonly source: string,
    readonly say: Say,
  ) {}

  /** Telegram stops at the first fault. We go on, to name them all, but not without end. */
  get isHopeless(): boolean {
    return this.faults.length >= MAX_FAULTS;
  }

  /** Whether the innermost entity holds any text yet. */
  get hasContent(): boolean {
    return this.shown.length > (this.entities.at(-1)?.offset ?? 0);
  }

  /** TDLib gives places in bytes. */
  byteOffset(offset: number): number {
    return sizeOf(this.source.slice(0, offset), 'utf8');
  }

  /** Shows a stretch of the source as it was typed. */
  copy(start: number, end: number): void {
    if (end <= start) return;
    this.write(this.source.slice(start, end));
    if (this.openCode === 0) extend(this.literal, start, end);
  }

  write(value: string): void {
    this.shown += value;
    const last = this.siblings.at(-1);
    if (last?.type === 'text') last.value += value;
    else this.siblings.push(text(value));
  }

  open(style: Style): void {
    const children = this.entities.length < MAX_DEPTH ? [] : this.siblings;
    const entity = { style, children, offset: this.shown.length };
    this.entities.push(entity);
    if (isCode(entity)) this.openCode++;
  }

  /** Ends the innermost entity. A link without an `address` takes its label for one. `range` is where it is written. */
  close(link?: { address: string; range: Range }): void {
    const { hasContent } = this;
    const entity = this.entities.pop();
    if (!entity) return;
    if (isCode(entity)) this.openCode--;
    if (!hasContent || entity.children === this.siblings) return;
    if (this.openCode === 0) this.entityCount++;
    const label = () => this.shown.slice(entity.offset);
    const drawn = link ? this.link(link.address || label(), link.range, entity.children) : this.styled(entity);
    for (const node of drawn) this.siblings.push(node);
  }

  refuse(range: Range, { syntax, why, description }: Cause): void {
    const message = this.say(`Telegram refuses the message: ${why}`, `Telegram 会拒收这条消息：${why}`);
    this.faults.push({ ...range, kind: 'syntax', syntax, refused: true, message, description });
  }

  /** As `refuse`, for markup that is then shown as it was typed, and flagged. */
  reject(range: Range, cause: Cause): void {
    this.refuse(range, cause);
    const typed = this.source.slice(range.start, range.end);
    const title = this.say('Telegram refuses the whole message for this', 'Telegram 会因此拒收整条消息');
    this.shown += typed;
    this.siblings.push(element('span', [text(typed)], { className: ['undrawn'], title }));
    if (this.openCode === 0) extend(this.literal, range.start, range.end);
  }

  private get siblings(): ElementContent[] {
    return this.entities.at(-1)?.children ?? this.nodes;
  }

  private styled({ style, children }: Entity): ElementContent[] {
    if (style === 'plain' || style === 'link' || this.openCode > 0) return children;
    if (style === 'pre') return [element('pre', [element('code', children)])];
    return [style === 'spoiler' ? element('span', children, { className: ['spoiler'] }) : element(style, children)];
  }

  private link(address: string, range: Range, label: ElementContent[]): ElementContent[] {
    const { say } = this;
    if (/^tg:\/\/user\?id=\d/i.test(address)) return [element('span', label, notifying(say))];
    if (OWN_ADDRESS.test(address)) return [anchor(address, label, say)];
    const web = WEB_ADDRESS.exec(address);
    if (web) return [anchor(web[1] ? address : `http://${address}`, label, say)];
    const message = say(
      'Telegram drops this link and shows only its label. It needs an http(s) address with a dot in its host.',
      'Telegram 会丢弃这个链接，只显示其文字。地址须为 http(s)，且主机名中带点。',
    );
    this.faults.push({ ...range, kind: 'syntax', syntax: 'address', refused: false, message });
    return label;
  }
}

/** What `pattern`, which is sticky, matches at `offset`. */
export function matchAt(pattern: RegExp, source: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(source)?.[0] ?? '';
}

/** Of a custom emoji. */
export const isEmojiId = (id: string): boolean => /^-?[1-9]\d{0,18}$/.test(id);

/** Of a time that each reader sees in their own zone. */
export const isTimeFormat = (format: string): boolean => /^(?:[rR]|[wWdDtT]*)$/.test(format);
