import { codeSpan } from '../markdown/code';
import type { Settings } from '../options/settings';
import { draws, isVerbatim, TARGETS } from '../targets';
import type { Construct, Limit } from '../targets/target';
import { closedUp, figure, speaker, type Say } from '../text/locale';
import { isUnit } from '../text/units';

type Line = string | false | undefined;

/** What to tell a model where the target does not draw a construct. */
const ADVICE: [Construct, english: string, chinese: string][] = [
  ['table', 'Do not use tables. Write a list, with one item for each row.', '不要使用表格。请改用列表，每行一项。'],
  ['code', 'Code blocks are shown as ordinary lines, so keep code short.', '代码块会显示为普通文字，代码请尽量简短。'],
  ['heading', 'Do not use headings. Write a line in bold.', '不要使用标题。请改用一行加粗文字。'],
  ['image', 'Do not embed images. Link to them.', '不要嵌入图片。请改用链接。'],
  ['link', 'Write a link as its bare address, with no label.', '链接请直接写网址，不要加链接文字。'],
  ['quote', 'Do not use block quotes.', '不要使用引用块。'],
  ['rule', 'Do not use horizontal rules (`---`).', '不要使用分隔线（`---`）。'],
  ['emphasis', 'Do not use italics.', '不要使用斜体。'],
  ['strikethrough', 'Do not use strikethrough.', '不要使用删除线。'],
  ['inline-code', 'Do not use inline code.', '不要使用行内代码。'],
];

/** Of a limit on the whole request, the share that is left for text beside the title and the JSON around it. */
const TEXT_SHARE = 0.9;

/**
 * A section for a system prompt that teaches a model the markers, unless chunking is off. `forTarget` adds one on how
 * long a message may be there, and what it cannot show.
 */
export function chunkingInstructions(settings: Settings, forTarget = false): string {
  const say = speaker(settings.locale);
  return [...markerSection(settings, say), ...(forTarget ? targetSection(settings, say) : [])].join('\n\n');
}

const bullets = (lines: Line[]): string => lines.flatMap((line) => (line ? `- ${line}` : [])).join('\n');

function markerSection({ chunking, maxMessages }: Settings, say: Say): string[] {
  const [marker, ...others] = chunking.markers.map((each) => codeSpan(each));
  if (!chunking.enabled || marker === undefined) return [];
  const lines = [
    say(
      `Write ${marker} on a line of its own where one message should end and the next begin. The reader never sees it.`,
      `在一条消息结束、下一条开始的位置，单独一行写 ${marker}。读者不会看到它。`,
    ),
    others.length > 0 && say(`${others.join(', ')} does the same.`, `${others.join('、')} 的作用相同。`),
    say(
      'Split between separate thoughts. A short reply needs no marker.',
      '在不同的意思之间分条。简短的回复不需要标记。',
    ),
    say(
      'Never put a marker inside code, a table, a link or bold text, or at the very start or end of a reply.',
      '不要把标记放在代码、表格、链接或加粗文字中，也不要放在回复的开头或结尾。',
    ),
    chunking.minChunkSize > 0 &&
      say(
        `Messages of fewer than ${chunking.minChunkSize} characters may be joined together.`,
        `少于 ${chunking.minChunkSize} 个字符的消息可能会被合并。`,
      ),
    maxMessages !== undefined &&
      say(
        `Send at most ${maxMessages} ${maxMessages === 1 ? 'message' : 'messages'} in one reply.`,
        `一次回复最多发送 ${maxMessages} 条消息。`,
      ),
  ];
  return [
    '## Message Chunking',
    say('You can send one reply as several chat messages.', '你可以把一次回复分成多条聊天消息发送。'),
    bullets(lines),
  ];
}

function targetSection(settings: Settings, say: Say): string[] {
  const tables = TARGETS[settings.target].limits.find(({ unit }) => unit === 'tables')?.max;
  const lines = bullets([
    lengthAdvice(settings, say),
    tables !== undefined && say(`Put at most ${tables} tables in a message.`, `每条消息最多包含 ${tables} 个表格。`),
    ...syntaxAdvice(settings, say),
  ]);
  if (lines === '') return [];
  const { platform, payload } = TARGETS[settings.target];
  const name = payload ? say(...platform) : say('a chat app', '聊天工具');
  return [
    '## Message Format',
    say(`Your replies are shown in ${name}.`, closedUp(`你的回复显示在 ${name} 中。`)),
    lines,
  ];
}

function syntaxAdvice(settings: Settings, say: Say): Line[] {
  if (!draws(settings, 'bold'))
    return [
      say('Write plain text, with no Markdown, tables or LaTeX.', '请使用纯文本，不要使用 Markdown、表格或 LaTeX。'),
    ];
  return [
    ...ADVICE.map(([construct, ...wording]) => !draws(settings, construct) && say(...wording)),
    !isVerbatim(settings) && say('Do not use HTML, footnotes or LaTeX.', '不要使用 HTML、脚注或 LaTeX。'),
  ];
}

/** In characters, since a model cannot count bytes. */
function lengthAdvice({ target, envelope, chunking: { maxSize, unit } }: Settings, say: Say): Line {
  const all: Limit[] = [...TARGETS[target].limits, ...(maxSize === undefined ? [] : [{ max: maxSize, unit }])];
  const sizes = all
    .map((limit, index) => (index === 0 ? { ...limit, max: limit.max - envelope.reserve } : limit))
    .filter((limit) => isUnit(limit.unit));
  if (sizes.length === 0) return undefined;
  const most = (widthIn: (limit: Limit) => number) =>
    figure(Math.floor(Math.min(...sizes.map((limit) => (limit.max * (limit.json ? TEXT_SHARE : 1)) / widthIn(limit)))));
  const english = most(() => 1);
  const chinese = most((limit) => (limit.isBody && envelope.ascii ? '\\u4e2d'.length : limit.unit === 'utf8' ? 3 : 1));
  const length =
    english === chinese
      ? say(`${english} characters`, `${english} 个字符`)
      : say(`${english} characters, or ${chinese} in Chinese`, `${chinese} 个汉字（英文为 ${english} 个字符）`);
  return say(
    `Keep each message within ${length}. A longer one is cut into several.`,
    `每条消息不要超过 ${length}，更长的消息会被切成多条。`,
  );
}
