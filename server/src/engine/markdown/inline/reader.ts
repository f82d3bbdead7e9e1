// Reads the markup in the content of one block. All its offsets are in that content.
import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import { forwardSearch } from '../../text/search';
import type { Edit, Range } from '../../types';
import { TAG } from '../blocks/html';
import type { Deviation, Intent } from '../deviation';
import { PUNCTUATION } from '../escape';
import { flanksOf } from '../flanks';
import { literalOf, nodeOf, type Node } from '../node';
import { angledLinkAt, mailLinkAt, webLinkAt } from './addresses';
import { pairUp, type Delimiter, type Pairing } from './emphasis';
import { nested } from './nesting';
import { resourceAt, type Resource } from './resource';

export interface InlineIntent extends Intent {
  /** The first characters of the tokens at which `span` is asked. */
  at?: string;
  /** Before Markdown's own markup is tried: the nodes that start at `start`, if it reads any. */
  span?: (reader: InlineReader, start: number, token: string) => Node[] | undefined;
  /** Where a link of `label` leads. `resource` is what CommonMark finds. */
  link?: (reader: InlineReader, label: Range, resource?: Resource) => Resource | undefined;
  /** Pairs the runs of a block or a link, in place of CommonMark. */
  pair?: (reader: InlineReader, runs: Delimiter[]) => Pairing<Delimiter>;
  /** Once all nodes are nested. */
  finish?: (reader: InlineReader, nodes: Node[]) => Node[];
}

export interface InlineHooks {
  span: ReadonlyMap<string, NonNullable<InlineIntent['span']>[]>;
  link: NonNullable<InlineIntent['link']>[];
  pair?: InlineIntent['pair'];
  finish: NonNullable<InlineIntent['finish']>[];
}

/** Markup that has begun and not ended, so that it is text for now. */
export interface Opener extends Range {
  kind: 'style' | 'code' | 'link' | 'formula';
}

export interface InlineOptions {
  hooks?: InlineHooks;
  isSilenced?: (rule: string | undefined, range: Range) => boolean;
  /** The labels that the text defines. A footnote's starts with `^`. */
  labels?: ReadonlySet<string>;
  /** The content with its template tags, which the reader sees as letters. */
  source?: string;
  /** What the content is that of. */
  block?: Node['type'];
}

const TOKEN = /[\\$<\]@]|`+|\*+|_+|~~+|!?\[|[hH][tT][tT][pP][sS]?:\/\/|[wW]{3}\./g;
const HTML_TAG = new RegExp(TAG, 'iy');
const HTML_CLOSERS = [
  [/^<!--/, '-->'],
  [/^<\?/, '?>'],
  [/^<!\[CDATA\[/, ']]>'],
  [/^<![a-z]/i, '>'],
] as const;
const REFERENCE = /\[((?:\\[^]|[^[\]\\]){0,999})\]/y;

export const hasMarkup = (text: string): boolean => ((TOKEN.lastIndex = 0), TOKEN.test(text));

export class InlineReader {
  readonly nodes: Node[] = [];
  readonly deviations: Deviation[] = [];
  readonly open: Opener[] = [];
  private readonly runs: Delimiter[] = [];
  /** Each `[` that is still open, with how many runs stood before it. */
  private readonly brackets: (Range & { runs: number })[] = [];
  /** A link holds no other, so a `[` before this offset opens none. */
  private lastLink = -1;
  /** The end of the last token that was not text. */
  private reached = 0;
  private search?: ReturnType<typeof forwardSearch>;
  private unclosedTicks?: Set<string>;

  constructor(
    readonly text: string,
    readonly options: InlineOptions = {},
  ) {}

  get isInLabel(): boolean {
    return this.brackets.length > 0;
  }

  /** Whether a run of `character` may be waiting for its closer. */
  isOpen(character: string): boolean {
    return this.runs.findLast((run) => run.character === character && (run.opens || run.closes))?.opens ?? false;
  }

  showAsText(range: Range): void {
    this.nodes.push(literalOf(range, this.text.slice(range.start, range.end)));
  }

  read(): Node[] {
    const { text, nodes, open } = this;
    for (let at = 0, match; (TOKEN.lastIndex = at), (match = TOKEN.exec(text));) at = this.token(match.index, match[0]);
    for (const { start, end, run } of this.pair(this.runs)) if (run.opens) open.push({ kind: 'style', start, end });
    for (const { start, end } of this.brackets) open.push({ kind: 'link', start, end });
    return (this.options.hooks?.finish ?? []).reduce((all, finish) => finish(this, all), nested(nodes));
  }

  /** Records a deviation, and tells whether to follow it. */
  deviate(intent: Intent, { start, end }: Range, fix: Edit[] = [], details?: Deviation['details']): boolean {
    const sure = !this.options.isSilenced?.(intent.rule, { start, end });
    this.deviations.push({ intent, start, end, sure, fix, details });
    return sure;
  }

  /** Gives where to go on. */
  private token(start: number, token: string): number {
    const { text } = this;
    const character = token.charAt(0);
    const end = start + token.length;
    for (const hook of this.options.hooks?.span.get(character) ?? []) {
      const nodes = hook(this, start, token);
      if (nodes) return nodes.reduce((reached, node) => Math.max(reached, this.add(node)), end);
    }
    switch (character) {
      case '\\':
        return (this.reached = PUNCTUATION.test(text.charAt(end)) ? end + 1 : end);
      case '`':
        return this.codeSpan(start, token);
      case '*':
      case '_':
      case '~': {
        const { opens, closes } = flanksOf(character, text[start - 1], text[end]);
        if (character !== '~' || token.length === 2) this.runs.push({ start, end, character, opens, closes });
        return end;
      }
      case '!':
      case '[':
        this.brackets.push({ start, end, runs: this.runs.length });
        return end;
      case ']':
        return this.closeBracket(start);
      case '<':
        return this.add(angledLinkAt(text, start) ?? this.html(start)) || end;
      case '@':
        return (!this.isInLabel && this.mail(start)) || end;
      case '$':
        return end;
      default:
        return (!this.isInLabel && this.add(webLinkAt(text, start, token))) || end;
    }
  }

  /** Gives the end of the node, or 0 for none. */
  private add(node?: Node): number {
    if (!node) return 0;
    this.nodes.push(node);
    return (this.reached = node.end);
  }

  private mail(at: number): number {
    const link = mailLinkAt(this.text, at, this.reached);
    // Its underscores were taken for runs.
    while (link && (this.runs.at(-1)?.start ?? -1) >= link.start) this.runs.pop();
    return this.add(link);
  }

  private codeSpan(start: number, ticks: string): number {
    const { text } = this;
    const from = start + ticks.length;
    for (let to = this.unclosedTicks?.has(ticks) ? -1 : text.indexOf(ticks, from); to >= 0;) {
      let end = to + ticks.length;
      if (text[end] !== '`') return this.add(nodeOf('inlineCode', start, end, { content: { start: from, end: to } }));
      while (text[end] === '`') end++;
      to = text.indexOf(ticks, end);
    }
    (this.unclosedTicks ??= new Set()).add(ticks);
    this.open.push({ kind: 'code', start, end: from });
    return from;
  }

  private html(start: number): Node | undefined {
    const { text } = this;
    HTML_TAG.lastIndex = start;
    if (HTML_TAG.test(text)) return nodeOf('html', start, HTML_TAG.lastIndex);
    const closer = HTML_CLOSERS.find(([opener]) => opener.test(text.slice(start, start + 9)))?.[1];
    const end = closer ? (this.search ??= forwardSearch(text))(closer, start + 2) + closer.length : Infinity;
    return end < Infinity ? nodeOf('html', start, end) : undefined;
  }

  private closeBracket(at: number): number {
    const bracket = this.brackets.pop();
    const isImage = bracket !== undefined && this.text[bracket.start] === '!';
    if (!bracket || (!isImage && bracket.start < this.lastLink)) return at + 1;
    const content = { start: bracket.end, end: at };
    const resource = (this.options.hooks?.link ?? []).reduce(
      (found, hook) => hook(this, content, found),
      resourceAt(this.text, at + 1),
    );
    const node = resource
      ? nodeOf(isImage ? 'image' : 'link', bracket.start, resource.end, { ...resource, content })
      : this.reference(bracket.start, content, isImage);
    if (!node) return at + 1;
    this.pair(this.runs.splice(bracket.runs));
    if (node.type.startsWith('link')) this.lastLink = node.start;
    return this.add(node);
  }

  private reference(start: number, content: Range, isImage: boolean): Node | undefined {
    const { text } = this;
    const { labels } = this.options;
    if (!labels || content.end - content.start > 999) return undefined;
    const own = normalizeIdentifier(text.slice(content.start, content.end));
    if (own.startsWith('^') && labels.has(own))
      return nodeOf('footnoteReference', content.start - 1, content.end + 1, { label: own.slice(1), content });
    REFERENCE.lastIndex = content.end + 1;
    const [second = '', name = ''] = REFERENCE.exec(text) ?? [];
    const label = name === '' ? own : normalizeIdentifier(name);
    if (!labels.has(label) || label.startsWith('^')) return undefined;
    return nodeOf(isImage ? 'imageReference' : 'linkReference', start, content.end + 1 + second.length, {
      label,
      content,
    });
  }

  private pair(runs: Delimiter[]): Pairing<Delimiter>['unpaired'] {
    if (runs.length === 0) return [];
    const { pairs, unpaired } = this.options.hooks?.pair?.(this, runs) ?? pairUp(runs);
    for (const { node } of pairs) this.nodes.push(node);
    return unpaired;
  }
}
