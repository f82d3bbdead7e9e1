// What the text above a line of hyphens says of itself: whether it reads as a title, or as a paragraph.
import type { Environment } from '../../markdown/parsed-text';
import { widthOf } from '../../text/width';

/** Each text is a reason, in the user's language. */
export interface Wording {
  /** Why it is a paragraph, wherever it stands. */
  prose?: string;
  /** Why it is a remark, which is a paragraph where titles have hashes. */
  remark?: string;
  /** Whether it is one phrase, no longer than a book's title can be. */
  mayBeTitle: boolean;
  /** Whether it is one short line, without the punctuation of a sentence or a field. */
  titleLike: boolean;
  isOneLine: boolean;
  /** Whether the hyphens were drawn to its length. */
  fitted: boolean;
  /** Whether they reach a little beyond it. */
  nearlyFitted: boolean;
  /** Whether it ends in a full stop or an exclamation mark. */
  stops: boolean;
  /** Whether it may be a row of a table. */
  piped: boolean;
  /** Whether it begins as YAML does. */
  keyed: boolean;
  hashed: boolean;
}

const FIT = 3;
const NEARLY = 1.25;
const WIDEST_TITLE = 60;
const MOST_TITLE_WORDS = 8;
const LONGEST_BOOK_TITLE = 120;
/** Enough to judge a line by, and it keeps the patterns below linear. */
const SAMPLE = 2000;

const TRAILING_CLOSERS = /[*_~`\p{Pe}\p{Pf}"'>]+$/u;
const UNESCAPED_PIPE = /(?<!\\)(?:\\\\)*\|/;
const IMAGE = String.raw`(?:!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])|<img\b[^>]*>)`;
const PICTURES = new RegExp(String.raw`^(?:(?:${IMAGE}|\[${IMAGE}\](?:\([^)]*\)|\[[^\]]*\])) *)+$`);
const ADDRESS = /[\s:：]<?https?:\/\/[^\s()]+$/;
/** As in a changelog's "[1.2.0](address) (2024-05-01)", which is short to its reader. */
const LINKED_NAME = /^\[([^\]\s]+)\]\([^\s)]*\)/;
const WIKI_LINKS = /^(?:!?\[\[[^[\]]+\]\][\s,，、|]*)+$/;
const FORMULA = /^\$[^$]+\$$|\$\$$/;
const ITALIC = /^(?:\*[^*\s][^*]*\*|_[^_\s][^_]*_)$/;
const FIELD = /^[^:：]{1,30}(?::[*_]* |：[*_]*) *[^\s*_]|^[^:：]{1,30}[:：][*_]* +[*_]+\S/;
/** "Step 2: Mix" and "第二章：出发" are titles. */
const NUMBERED_TITLE =
  /^[*_]*(?:\d+[.)]|\p{L}+ (?:\d{1,3}|[A-Z]|[IVX]+):|\p{sc=Han}{1,2} ?[\d一二三四五六七八九十A-Z]{1,3} ?\p{sc=Han}{0,2}：)/u;
const CHINESE_CLAUSE = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}][，；、。]./u;
const KEY = /^[a-z][\w-]*:(?:\s|$)/;

const codePoints = (text: string): number => Array.from(text).length;

/** `lines` are trimmed, and there is at least one. */
export function wordingOf(lines: string[], hyphens: number, env: Environment): Wording {
  const last = lines.at(-1) ?? '';
  const sample = last.slice(0, SAMPLE);
  // Only the end matters, and the pattern would be quadratic on a long run of closers.
  const ending = last.slice(-40).replace(TRAILING_CLOSERS, '');
  const width = widthOf(sample);
  const isItalic = ITALIC.test(sample);
  const isField = FIELD.test(sample) && !NUMBERED_TITLE.test(sample);
  const isPhrase = lines.length === 1 && !/[.!。！…,，;；]$/.test(ending);
  const isShort = width <= WIDEST_TITLE && sample.split(' ').length <= MOST_TITLE_WORDS;
  return {
    prose: whyProse(lines, ending, env) ?? (env.settings.separator.extended ? whyElse(lines, env) : undefined),
    remark: whyRemark(sample, isItalic, isField, env) ?? whySeveral(lines, env),
    mayBeTitle: isPhrase && last.length <= LONGEST_BOOK_TITLE && !PICTURES.test(sample),
    titleLike: isPhrase && isShort && !isItalic && !isField && !/[，；。|]|[a-z]{2}[.!?] /.test(sample),
    isOneLine: lines.length === 1,
    // Three hyphens are as near to any six Chinese characters, so only the width can tell.
    fitted: (hyphens > 3 ? [codePoints(last), width] : [width]).some((length) => Math.abs(hyphens - length) <= FIT),
    nearlyFitted: isPhrase && hyphens > width && hyphens <= NEARLY * width,
    stops: /[.!。！…]$/.test(ending),
    piped: UNESCAPED_PIPE.test(last) && !(isItalic && env.settings.separator.extended),
    // An opener with anything stuck to it is a line of the paragraph.
    keyed: lines.some((line, index) => KEY.test(line) && /^\uFEFF?---/.test(lines[index - 1] ?? '---')),
    hashed: lines[0]?.startsWith('#') ?? false,
  };
}

function whyProse(lines: string[], ending: string, { settings, say }: Environment): string | undefined {
  const { minLength, minSentenceLength, extended } = settings.separator;
  const last = lines.at(-1) ?? '';
  const length = codePoints(extended ? last.replace(LINKED_NAME, '$1') : last);
  const hasSpace = /\s/.test(last);
  const isChinese = extended && CHINESE_CLAUSE.test(last);
  if ((hasSpace || isChinese) && length >= minLength) {
    return say(`the line above is ${length} characters long`, `上一行长达 ${length} 个字符`);
  }
  const endsSentence =
    (hasSpace && length >= minSentenceLength && /[.!?]$/.test(ending)) ||
    (isChinese && 2 * length >= minSentenceLength && /[!?！？]$/.test(ending)) ||
    (extended && ending.endsWith('。'));
  return endsSentence ? say('the line above ends like a sentence', '上一行以句末标点结尾') : undefined;
}

function whyRemark(line: string, isItalic: boolean, isField: boolean, { say }: Environment): string | undefined {
  if (isItalic) return say('the line above is all italic', '上一行全是斜体');
  if (isField) return say('the line above is a label and its value', '上一行是“名称：值”');
  return ADDRESS.test(` ${line}`) ? say('the line above is only an address', '上一行只有网址') : undefined;
}

const whySeveral = ({ length }: string[], { say }: Environment): string | undefined =>
  length > 1 ? say(`the text above has ${length} lines`, `上方文字有 ${length} 行`) : undefined;

function whyElse(lines: string[], { settings, say }: Environment): string | undefined {
  if (lines.every((line) => PICTURES.test(line.slice(0, SAMPLE))))
    return say('the line above is only a picture', '上一行只有图片');
  const last = lines.at(-1)?.slice(-SAMPLE) ?? '';
  if (ADDRESS.test(lines.length > 1 ? ` ${last}` : last))
    return say('the line above ends in an address', '上一行以网址结尾');
  if (WIKI_LINKS.test(last)) return say('the line above is only a wiki link', '上一行只有维基链接');
  if (FORMULA.test(last)) return say('the line above is a formula', '上一行是公式');
  const total = lines.reduce((sum, line) => sum + codePoints(line), 0);
  if (lines.length < 2 || total < settings.separator.minLength) return undefined;
  return say(`the ${lines.length} lines above hold ${total} characters`, `上方 ${lines.length} 行共有 ${total} 个字符`);
}
