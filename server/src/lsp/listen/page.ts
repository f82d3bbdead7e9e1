// What stands around the live conversation. client/src/listen reads the buttons' names.
import { markup, note, section, speaker, type Locale, type Say, type Section } from '../../engine/service';
import { addressesOf, DEFAULT_PORT } from '../../listen';
import { MAX_ENTRIES, type Conversation } from './conversation';

const button = (name: string, label: string, value = '') =>
  markup`<button name="${name}" value="${value}">${label}</button>`;

const copyButton = (address: string, say: Say) =>
  markup`<button name="copy" value="${address}" data-done="${say('Copied', '已复制')}">${say('Copy', '复制')}</button>`;

export function toolbar(address: string | undefined, { entries }: Conversation, locale: Locale): string {
  const say = speaker(locale);
  const state = address
    ? markup`<span id="listening" title="${say('Listening', '正在监听')}"><b>${address}</b>${copyButton(address, say)}</span>`
    : markup`<span id="stopped">${say('Stopped', '已停止')}</span>`;
  return markup`<nav lang="${locale}">
    ${state}
    ${entries.length > 0 && [button('clear', say('Clear', '清空')), button('log', say('Open as Log', '作为日志打开'))]}
    ${address ? button('stop', say('Stop', '停止')) : button('start', say('Listen', '开始监听'))}
  </nav>`.source;
}

/** The addresses stand open until the first request has come. */
export function introduction(address: string | undefined, { entries, isCut }: Conversation, say: Say): Section[] {
  const cut = say(`Only the last ${MAX_ENTRIES} messages are kept.`, `只保留最近的 ${MAX_ENTRIES} 条消息。`);
  const notes = isCut ? [note(cut)] : [];
  if (!address) return notes;
  const rows = addressesOf(address, say).map(
    ({ platform, url }) => markup`<li><span>${platform}</span>${copyButton(url, say)}<code>${url}</code></li>`,
  );
  const otherPort =
    !address.endsWith(`:${DEFAULT_PORT}`) &&
    markup`<p class="note warning">${say(`This is not the usual port, ${DEFAULT_PORT}.`, `这不是常用的端口 ${DEFAULT_PORT}。`)}</p>`;
  const advice = say(
    "Give your bot one of these in place of the platform's address. Any token will do. What it posts shows up here and goes no further.",
    '把机器人里平台的地址换成下列之一，令牌可以随便填。它发出的消息会显示在这里，不会发往别处。',
  );
  const body = markup`<p>${advice}</p>${otherPort}<ul>${rows}</ul>`;
  const title = say('Addresses for your bot', '给机器人使用的地址');
  const html =
    entries.length === 0
      ? markup`<section class="addresses"><h2>${say('Waiting for your bot…', '正在等待机器人发送…')}</h2>${body}</section>`
      : markup`<details class="addresses"><summary>${title}</summary>${body}</details>`;
  return [section(html), ...notes];
}
