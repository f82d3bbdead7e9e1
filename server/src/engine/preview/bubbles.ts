// What stands around a message: its number, its title, its size, and why it ends where it does.
import { figure, speaker, type Say } from '../text/locale';
import type { Settings } from '../options/settings';
import type { Gauge } from '../deliver/plan';
import { sizeLabel } from '../deliver/size-label';
import type { Cause } from '../types';
import { markup, type Html } from './html';
import { section, SLOT, type Section } from './section';

export interface Bubble {
  cause: Cause;
  gauge: Gauge;
  /** Absent where the payload has none. */
  title?: string;
  /** What may be copied from it. */
  copies: Copy[];
  /** Where it holds more than the slot. */
  content?: Html[];
}

export type Copy = 'text' | 'payload';

export const nothingSent = ({ locale }: Settings): Section =>
  section(markup`<p class="empty">${speaker(locale)('Nothing would be sent.', '不会发送任何消息。')}</p>`);

/** With a slot for its blocks. */
export function bubble(
  { cause, gauge, title, copies, content }: Bubble,
  index: number,
  count: number,
  settings: Settings,
): Html {
  const say = speaker(settings.locale);
  const name = say(`Message ${index + 1} of ${count}`, `第 ${index + 1} 条，共 ${count} 条`);
  return markup`<article class="message" tabindex="0" aria-label="${name}" data-target="${settings.target}">
        <header><b>${name}</b>${title !== undefined && chatListLine(title, say)}</header>
        <div class="bubble">${content ?? SLOT}</div>
        <footer>${size(gauge, settings)}${copies.map((copy) => copyButton(copy, say))}</footer>
        ${cause !== 'end' && markup`<p class="cut ${cause}">${whyCut(cause, say)}</p>`}
      </article>`;
}

function chatListLine(title: string, say: Say): Html {
  const hint = say('The title shows in the chat list and in notifications', '标题显示在会话列表和通知中');
  return markup`<span class="chat-list" title="${hint}">${say('Chat list: ', '会话列表：')}<bdi>${title}</bdi></span>`;
}

function size(gauge: Gauge, settings: Settings): Html {
  const { size, limit } = gauge;
  const label = sizeLabel(gauge, settings);
  if (limit === undefined) return markup`<span class="size">${label}</span>`;
  const bar = markup`<progress aria-hidden="true" max="${limit}" value="${size}"></progress>`;
  return size > limit
    ? markup`<span class="size over">${bar}${label}${speaker(settings.locale)(', over the limit', '，超出上限')}</span>`
    : markup`<span class="size">${bar}${label}</span>`;
}

function copyButton(copy: Copy, say: Say): Html {
  const label = copy === 'text' ? say('Copy', '复制') : say('Copy JSON', '复制 JSON');
  return markup`<button data-copy="${copy}" data-done="${say('Copied', '已复制')}">${label}</button>`;
}

export const messageCount = (count: number, say: Say): string =>
  say(count === 1 ? '1 message' : `${figure(count)} messages`, `${figure(count)} 条消息`);

export function whyCut(cause: 'marker' | 'size', say: Say): string {
  return cause === 'marker'
    ? say('Split at a marker', '在标记处分条')
    : say('Cut to fit the size limit', '因超过大小上限而切分');
}
