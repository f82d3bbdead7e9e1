// Whether hyphens under a text were meant as a rule, judged by that text, its neighbours and the habits of the file.
import type { Node } from '../../markdown/node';
import type { ParsedText } from '../../markdown/parsed-text';
import { defineFact } from '../../markdown/segment';
import { lineAt, nextLineStart, skipSpace, skipSpaceBack } from '../../text/lines';
import { underlinesOf, type Underline } from './underlines';

export interface Verdict {
  underline: Underline;
  /** `open`: it stays a heading for want of evidence. */
  meant: 'rule' | 'heading' | 'open';
  /** Of a rule. */
  why?: string;
}

/** How a file writes its headings: `#` stands for any number of hashes. */
type Style = '#' | '##' | '===';

const PAGE_WIDE = 60;
/** One short line over hyphens may be a glued rule that nothing gives away. */
const TITLES_OF_A_HABIT = 2;

const headingsThat = (holds: (heading: Node, isUnderlined: boolean) => boolean) =>
  defineFact((segment) =>
    segment.blocks.filter((block) => block.type === 'heading' && holds(block, segment.isUnderlined(block))),
  );

const HEADINGS: Record<Style, ReturnType<typeof headingsThat>> = {
  '#': headingsThat((_, isUnderlined) => !isUnderlined),
  '##': headingsThat(({ number }, isUnderlined) => !isUnderlined && number === 2),
  '===': headingsThat(({ number }, isUnderlined) => isUnderlined && number === 1),
};

/** Where a style is first used, if it is. */
export const firstUseOf = (style: Style, { document }: ParsedText): number | undefined =>
  document.firstOf(HEADINGS[style], undefined);

/** Several rules ask this of one text. */
export const verdictsOf = (parsed: ParsedText): readonly Verdict[] =>
  parsed.once(verdictsOf, () => judged(parsed, parsed.document.grammar.isReply));

function judged(parsed: ParsedText, isReply: boolean): Verdict[] {
  const takesDouble = isReply && parsed.env.settings.separator.extended;
  const underlines = underlinesOf(parsed).filter(({ isDouble, nested }) => !isDouble || (takesDouble && !nested));
  if (underlines.length === 0) return [];
  const judge = new Judge(parsed, isReply, underlines);
  return underlines.map((underline) => {
    if (judge.isMeant(underline)) return { underline, meant: 'heading' };
    const why = judge.isLikeOtherTitles(underline) ? undefined : judge.whyRule(underline);
    if (why !== undefined) return { underline, meant: 'rule', why };
    const { fitted, piped } = underline.wording;
    return { underline, meant: fitted || piped || judge.isFirst(underline) ? 'heading' : 'open' };
  });
}

class Judge {
  private readonly text: string;
  private readonly firstBlock: number;
  private readonly extended: boolean;
  /** How many short titles the file has over each number of hyphens. */
  private readonly titleCounts = new Map<number, number>();

  constructor(
    private readonly parsed: ParsedText,
    private readonly isReply: boolean,
    underlines: Underline[],
  ) {
    this.text = parsed.document.text;
    this.firstBlock = skipSpace(this.text, Math.max(parsed.document.start, parsed.frontMatter?.end ?? 0));
    this.extended = parsed.env.settings.separator.extended;
    const titles = isReply ? [] : underlines.filter((each) => each.wording.titleLike && !this.whyRule(each));
    for (const { hyphens } of titles) this.titleCounts.set(hyphens, (this.titleCounts.get(hyphens) ?? 0) + 1);
  }

  isFirst({ start, lead }: Underline): boolean {
    return start - lead <= this.firstBlock;
  }

  /** Whether the hyphens belong to the text above, however much that reads as prose. */
  isMeant(underline: Underline): boolean {
    if (!this.extended) return false;
    const { hyphens, wording } = underline;
    // In a reply, a line as wide as the several above it is that of a sum.
    const isFitted = hyphens > 3 && wording.fitted && (wording.isOneLine || !this.isReply);
    if (isFitted || this.closesFrontMatter(underline)) return true;
    return wording.mayBeTitle && this.uses('===', underline) && (hyphens > 3 || !this.uses('#', underline));
  }

  /** In a file that underlines its titles, a question or a label over the same hyphens may be one more. */
  isLikeOtherTitles(underline: Underline): boolean {
    const isHabit = this.extended && (this.titleCounts.get(underline.hyphens) ?? 0) >= TITLES_OF_A_HABIT;
    return isHabit && (underline.wording.mayBeTitle || this.isFramed(underline));
  }

  whyRule(underline: Underline): string | undefined {
    const { prose, piped } = underline.wording;
    if (prose !== undefined && !piped) return prose;
    if (!this.extended || underline.nested) return undefined;
    return (
      (piped ? undefined : this.whyAmongHashes(underline)) ?? this.whyInReply(underline) ?? this.whyClosing(underline)
    );
  }

  /** Of front matter that is slightly broken, and so not known as such. */
  private closesFrontMatter(underline: Underline): boolean {
    const { frontMatter } = this.parsed;
    const top = underline.start - underline.lead;
    if (!underline.wording.keyed || (frontMatter?.closed && top < frontMatter.end)) return false;
    const opensItself = /^\uFEFF?---/.test(this.text.slice(top, top + 4));
    const lacksOpener = !this.isReply && underline.lead > 0 && this.isFirst(underline);
    return opensItself || lacksOpener || /^\uFEFF?---(?!-)/.test(this.lineAbove(underline));
  }

  /** A reply may be sent as it is written, so nothing in it counts that comes after the next line. */
  private uses(style: Style, { end }: Underline): boolean {
    const first = firstUseOf(style, this.parsed);
    return first !== undefined && (!this.isReply || first <= skipSpace(this.text, end));
  }

  /** Who writes titles with hashes means a rule by three hyphens. */
  private whyAmongHashes(underline: Underline): string | undefined {
    const { text } = this;
    const { say } = this.parsed.env;
    const isAmongHashes = this.uses('#', underline) && !this.uses('===', underline);
    if (underline.hyphens > 3 || !isAmongHashes || this.isFirst(underline)) return undefined;
    if (underline.wording.remark !== undefined) return underline.wording.remark;
    const next = skipSpace(text, underline.end);
    if (next === text.length) return say('nothing follows it', '它下面没有内容');
    // A section may well open with a subsection, unless its title reads as none or would leave the one above empty.
    const isDoubtful = !underline.wording.titleLike || /^#{2,6}[ \t]/.test(this.lineAbove(underline));
    return (isDoubtful ? /^#{1,6}[ \t]/ : /^##?[ \t]/).test(text.slice(next, next + 7))
      ? say('another heading follows it', '后面紧接着就是下一个标题')
      : undefined;
  }

  /** Models hardly ever underline. They do set a title between two long lines. */
  private whyInReply(underline: Underline): string | undefined {
    const { text } = this;
    const { end, hyphens, wording } = underline;
    if (!this.isReply || wording.titleLike || (hyphens > 3 && wording.nearlyFitted)) return undefined;
    const mayBeRow = wording.piped && (hyphens > 3 || lineAt(text, nextLineStart(text, end)).text.includes('|'));
    if (this.isFramed(underline) || mayBeRow) return undefined;
    return wording.remark ?? this.parsed.env.say('the text above reads like a sentence', '上方文字读起来像句子');
  }

  /** A line across the page closes an article, unless the file underlines its titles so. */
  private whyClosing(underline: Underline): string | undefined {
    const { hyphens, wording } = underline;
    if (hyphens < PAGE_WIDE || !wording.stops || this.titleCounts.has(hyphens) || this.isFirst(underline))
      return undefined;
    return this.parsed.env.say('it is a page-wide line under a sentence', '一句话下面是一条通栏的横线');
  }

  private isFramed(underline: Underline): boolean {
    return underline.hyphens > 3 && underline.wording.isOneLine && this.lineAbove(underline).startsWith('----');
  }

  /** The nearest that is not empty. */
  private lineAbove({ start, lead }: Underline): string {
    const end = skipSpaceBack(this.text, start - lead);
    return end === 0 ? '' : lineAt(this.text, end).text;
  }
}
