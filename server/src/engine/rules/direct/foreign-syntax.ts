import type { Settings } from '../../options/settings';
import { isOver, type Post } from '../../senders/post';
import { isVerbatim, platformName, TARGETS } from '../../targets';
import { overlaps, partitionPoint } from '../../text/edits';
import { closedUp, speaker, type Say } from '../../text/locale';
import type { Range } from '../../types';
import type { Rule } from '../rule';
import { firstLineOf } from '../sent';
import type { Markup } from './markup';
import { perSketch, type Found, type Reading } from './reading';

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

function fateOf(markup: Markup, { sketch, literal }: Reading, settings: Settings): 'raw' | 'lost' | undefined {
  const { kind, open, isHtml } = markup;
  const { target, parseMode } = settings;
  const { dialect, font } = TARGETS[target];
  const opener = sketch.text.slice(open.start, open.end);
  const isTelegramMarkdown = dialect.printer === 'telegram' && parseMode.startsWith('Markdown');
  // Telegram reads a doubled sign as two styles with nothing in them.
  if (isTelegramMarkdown && /^(?:\*\*|~~)/.test(opener))
    return opener === '~~' && parseMode === 'Markdown' ? 'raw' : 'lost';
  if (/^(?:slack|whatsapp)$/.test(dialect.printer) && kind === 'fence' && /^```\w/.test(opener)) return 'raw';
  if (isHtml && /^<font/i.test(opener) && font && parseMode !== 'none') return undefined;
  if (kind === 'entity' && dialect.printer === 'markdown' && parseMode !== 'none') return undefined;
  // Backticks read well enough in a text that has no markup at all.
  if ((parseMode === 'none' || dialect.printer === 'text') && !isHtml && (kind === 'code' || kind === 'italic'))
    return undefined;
  const signs =
    kind === 'table' ? [{ start: open.start, end: open.start + 1 }] : kind === 'link' ? [open] : signsOf(markup);
  const isTyped = ({ start, end }: Range) => {
    const sign = { start: start + (/^\s*/.exec(sketch.text.slice(start, end))?.[0].length ?? 0), end };
    const nearest = literal[partitionPoint(literal, (each) => each.end <= sign.start)];
    return nearest !== undefined && sign.start < end && nearest.start <= sign.start;
  };
  return signs.some(isTyped) ? 'raw' : undefined;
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

function inSketch(reading: Reading, post: Post): Found[] {
  const { settings } = post;
  const { sketch, rewriter, faults } = reading;
  const say = speaker(settings.locale);
  const refusals = faults.filter(({ kind, refused }) => kind === 'syntax' && refused);
  const isTooLong = () => post.isTemplate || post.cutOf() !== undefined || isOver(post.answerTo(post.text).gauge);
  const losses = faults
    .filter(
      ({ kind, refused }) =>
        !refused && (kind === 'syntax' || (kind === 'size' && settings.target === 'telegram' && !isTooLong())),
    )
    // An address that a value fills in is not known yet.
    .filter(
      (fault) =>
        fault.syntax !== 'address' ||
        sketch.isCopy(fault) ||
        /^\[[^\]]*\]$/.test(sketch.text.slice(fault.start, fault.end)),
    );
  const foreign = rewriter.markup.flatMap((markup) => {
    const fate = fateOf(markup, reading, settings);
    if (!fate || post.isValue(sketch.toSource(markup.open).start)) return [];
    // Where it gets the message refused, that finding has the fix.
    if (signsOf(markup).some((sign) => refusals.some((refusal) => overlaps(refusal, sign)))) return [];
    const fix = ownFormFix(markup, reading, settings);
    if (fix?.edits?.every(({ start, end, text }) => sketch.source.slice(start, end) === text)) return [];
    const range = firstLineOf(sketch.text, { start: markup.open.start, end: markup.close.end });
    return { ...range, message: messageOf(markup, fate, settings, say), fix };
  });
  return [...foreign, ...losses.map((loss) => lossOf(loss, reading, say))];
}

/** In Telegram's Markdown, "[FIRING]" is a link to nowhere, and loses its brackets. */
function lossOf({ start, end, message }: Found, { sketch }: Reading, say: Say): Found {
  const isBracketed = sketch.text[start] === '[' && sketch.text[end - 1] === ']';
  const edits = isBracketed ? sketch.placed([{ start, end: start + 1, text: '\\[' }]) : undefined;
  return { ...firstLineOf(sketch.text, { start, end }), message, fix: { title: say('Escape it', '转义'), edits } };
}

export const foreignSyntax: Rule<'foreign-syntax'> = {
  id: 'foreign-syntax',
  summary: 'Markup that a direct sender posts, and that the reader sees raw or loses.',
  severity: 'warning',
  scope: 'reply',
  check: perSketch((reading, post) => (isVerbatim(post.settings) ? [] : inSketch(reading, post))),
};
