import type { Settings } from '../../options/settings';
import { readsMarkdown } from '../../receive/read';
import { isOver, type Post } from '../../senders/post';
import type { Sketch } from '../../senders/sketch';
import { draws, isVerbatim, platformName, TARGETS } from '../../targets';
import { overlaps, partitionPoint } from '../../text/edits';
import { lineEndingAt, skipSpace } from '../../text/lines';
import { closedUp, speaker, type Say } from '../../text/locale';
import type { Range } from '../../types';
import type { Rule } from '../rule';
import { firstLineOf } from '../sent';
import { formsOf } from './forms';
import type { Markup } from './markup';
import { perSketch, type Found, type Reading } from './reading';

const SIGN_IN_WORD = /(?<=[a-z\d])_(?=[a-z\d])|(?<=\d)\*(?=\d)/gi;

const NAMES: Partial<Record<Markup['kind'], [english: string, chinese: string]>> = {
  bold: ['bold', '粗体'],
  italic: ['emphasis', '强调'],
  'bold-italic': ['emphasis', '强调'],
  strikethrough: ['strikethrough', '删除线'],
  code: ['inline code', '行内代码'],
  fence: ['code block', '代码块'],
  link: ['link', '链接'],
  image: ['image', '图片'],
  heading: ['heading', '标题'],
  table: ['table', '表格'],
  quote: ['quote', '引用'],
  comment: ['comment', '注释'],
  entity: ['entity', '字符实体'],
};

/** The quick fix that writes `markup` in the platform's own form. */
export function ownFormFix(markup: Markup, { rewriter }: Reading, { target, locale }: Settings): Found['fix'] {
  const say = speaker(locale);
  const label = platformName(target, say);
  return { title: say(`Write it for ${label}`, closedUp(`改写为 ${label} 的写法`)), edits: rewriter.editsFor(markup) };
}

/** The parts of it that are markup, and not content. */
export const signsOf = ({ kind, open, close }: Markup): Range[] =>
  kind === 'table' ? [{ start: open.start, end: close.end }] : [open, close];

function isTyped({ start, end }: Range, { sketch, literal }: Reading): boolean {
  const first = skipSpace(sketch.text, start, end);
  const nearest = literal[partitionPoint(literal, (each) => each.end <= first)];
  return first < end && nearest !== undefined && nearest.start <= first;
}

/** The receiver says what is shown as typed. The first cases are those where it reads some other markup instead. */
function fateOf(markup: Markup, reading: Reading, settings: Settings): 'raw' | 'lost' | undefined {
  const { kind, open, isHtml } = markup;
  const { dialect, font } = TARGETS[settings.target];
  const opener = reading.sketch.text.slice(open.start, open.end);
  const { bold, strikethrough } = formsOf(settings).styles;
  const isDoubled = (opener.startsWith('**') && bold?.[0] === '*') || (opener === '~~' && strikethrough?.[0] === '~');
  // Telegram reads a doubled sign as two styles with nothing in them.
  if (isDoubled) return dialect.printer === 'telegram' ? 'lost' : 'raw';
  if (kind === 'fence' && /^```\w/.test(opener) && /^(?:slack|whatsapp)$/.test(dialect.printer)) return 'raw';
  // Markdown takes Slack's link for one long address.
  if (kind === 'link' && !isHtml && opener.startsWith('<') && !settings.target.startsWith('slack')) return 'raw';
  if (kind === 'quote') return readsMarkdown(settings) && !draws(settings, 'quote') ? 'raw' : undefined;
  // A block of HTML is shown as typed, but for these.
  if (readsMarkdown(settings) && (kind === 'entity' || (font && /^<font/i.test(opener)))) return undefined;
  // These read well enough in a text that has no markup at all.
  if (!bold && !isHtml && (kind === 'code' || kind === 'italic')) return undefined;
  const signs = kind === 'table' || kind === 'link' ? [open] : signsOf(markup);
  return signs.some((sign) => isTyped(sign, reading)) ? 'raw' : undefined;
}

function messageOf({ kind, isHtml }: Markup, fate: 'raw' | 'lost', { target }: Settings, say: Say): string {
  const label = platformName(target, say);
  const name = say(...((isHtml ? undefined : NAMES[kind]) ?? ['HTML', ' HTML ']));
  return fate === 'lost'
    ? say(
        `${label} drops this ${name}: it takes one sign on each side.`,
        closedUp(`${label} 会丢掉这处${name}：每侧只应写一个符号。`),
      )
    : say(
        `${label} does not read this ${name} as it is written, so the reader sees its markup.`,
        closedUp(`${label} 不识别这处${name}的写法，读者会看到原始标记。`),
      );
}

function foreignMarkup(reading: Reading, post: Post): Found[] {
  const { settings } = post;
  const { sketch, rewriter } = reading;
  return rewriter.markup.flatMap((markup) => {
    const fate = fateOf(markup, reading, settings);
    if (!fate || post.isValue(sketch.toSource(markup.open).start)) return [];
    if (markup.kind === 'comment' && post.route.escapesHtml && post.language === 'go') return [];
    // Where it gets the message refused, that finding has the fix.
    if (signsOf(markup).some((sign) => isRefused(sign, reading))) return [];
    const fix = ownFormFix(markup, reading, settings);
    if (fix?.edits?.length === 0) return [];
    const range = firstLineOf(sketch.text, { start: markup.open.start, end: markup.close.end });
    return { ...range, message: messageOf(markup, fate, settings, speaker(settings.locale)), fix };
  });
}

const isRefused = (range: Range, { faults }: Reading): boolean =>
  faults.some((fault) => fault.kind === 'syntax' && fault.refused && overlaps(fault, range));

/** What Telegram accepts and then drops: a link that it cannot open, the brackets of "[FIRING]", and styles past its limit. */
function dropped({ sketch, faults }: Reading, post: Post): Found[] {
  const say = speaker(post.settings.locale);
  const losesStyles = () =>
    post.settings.target === 'telegram' &&
    !post.isTemplate &&
    post.cutOf() === undefined &&
    !isOver(post.answerTo(post.text).gauge);
  return faults.flatMap((fault) => {
    const { kind, refused, message, start, end } = fault;
    const isBracketed = sketch.text[start] === '[' && sketch.text[end - 1] === ']';
    // An address that a value fills in is not known yet.
    const isCertain = kind === 'syntax' ? isBracketed || sketch.isCopy(fault) : kind === 'size' && losesStyles();
    if (refused || !isCertain) return [];
    const fix = kind === 'syntax' && isBracketed ? escapeFix(start, sketch, say) : undefined;
    return { ...firstLineOf(sketch.text, fault), message, fix };
  });
}

/** Two names such as `node_exporter` get past Telegram's Markdown, as one stretch of italics. */
function swallowedSigns(reading: Reading, post: Post): Found[] {
  const { target, parseMode, locale } = post.settings;
  if (target !== 'telegram' || !parseMode.startsWith('Markdown')) return [];
  const say = speaker(locale);
  return Array.from(reading.rewriter.prose.matchAll(SIGN_IN_WORD)).flatMap(({ index: start, 0: sign }) => {
    const range = { start, end: start + 1 };
    if (isTyped(range, reading) || isRefused(range, reading) || post.isValue(reading.sketch.toSource(range).start))
      return [];
    const message = say(
      `Telegram takes this "${sign}" for markup, and drops it.`,
      `Telegram 会把这个 "${sign}" 当作格式符号丢掉。`,
    );
    return { ...range, message, fix: escapeFix(start, reading.sketch, say) };
  });
}

/** Only our own sender splits at a marker. */
function markers({ sketch, rewriter: { prose } }: Reading, post: Post): Found[] {
  const { locale, chunking } = post.settings;
  const say = speaker(locale);
  const message = say(
    'Nothing splits this message, so the reader sees the marker.',
    '这条消息不会被分条，读者会看到这个标记。',
  );
  const emptyLine = lineEndingAt(sketch.text, 0).repeat(2);
  return (chunking.enabled ? chunking.markers : []).flatMap((marker) => {
    const found: Found[] = [];
    for (let start = -1; (start = prose.indexOf(marker, start + 1)) >= 0;) {
      const range = { start, end: start + marker.length };
      const edits = sketch.placed([{ ...range, text: emptyLine }]);
      found.push({ ...range, message, fix: { title: say('Leave an empty line instead', '改为空行'), edits } });
    }
    return found;
  });
}

const escapeFix = (start: number, sketch: Sketch, say: Say): Found['fix'] => ({
  title: say('Escape it', '转义'),
  edits: sketch.placed([{ start, end: start + 1, text: `\\${sketch.text.charAt(start)}` }]),
});

export const foreignSyntax: Rule<'foreign-syntax'> = {
  id: 'foreign-syntax',
  summary: 'Markup that a direct sender posts, and that the reader sees raw or loses.',
  severity: 'warning',
  scope: 'reply',
  check: perSketch((reading, post) =>
    isVerbatim(post.settings)
      ? []
      : [foreignMarkup, markers, dropped, swallowedSigns].flatMap((find) => find(reading, post)),
  ),
};
