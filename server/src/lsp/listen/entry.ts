// One request of the live conversation.
import {
  Analysis,
  drawPieces,
  markup,
  platformName,
  readRequest,
  section,
  sizeLabel,
  speaker,
} from '../../engine/service';
import type { Html, Say, Section, Settings } from '../../engine/service';
import { settingsOfRequest } from '../../inputs/logs/webhook';
import { Previewer } from '../../inputs/preview/previewer';
import { findingsOf, type Heard } from '../../listen';
import type { Entry } from './conversation';

const MAX_SHOWN_SOURCE = 20_000;

export function entrySection({ heard, repeats, isDeleted }: Entry, settings: Settings): Section {
  const say = speaker(settings.locale);
  const { verdict, target, title, time, texts } = heard;
  const isShown = verdict === 'accepted';
  const remarks = [
    new Date(time).toTimeString().slice(0, 8),
    isShown && repeats > 0 && say(repeats === 1 ? 'edited' : `edited ${repeats} times`, `编辑过 ${repeats} 次`),
    !isShown && repeats > 0 && say(`tried ${repeats + 1} times`, `共尝试 ${repeats + 1} 次`),
    isDeleted && say('deleted', '已删除'),
  ];
  const blocks = isShown ? blocksOfRequest(heard, settings) : [];
  const hasBubble = blocks.length + texts.length > 0;
  const content = blocks.length > 0 ? markup`<div class="blocks"></div>` : texts.map(({ text }) => source(text));
  const noText = say('This kind of message is not drawn here. See its request.', '这里不显示这类消息，请查看其请求。');
  const html = markup`<article class="message heard ${isDeleted ? 'deleted' : verdict}" tabindex="0" data-target="${target}">
    <header>
      <b>${target ? platformName(target, say) : say('No platform', '未知平台')}</b>
      <span>${remarks.filter(Boolean).join(' · ')}</span>
      ${isShown && title && markup`<span class="chat-list">${say('Chat list: ', '会话列表：')}<bdi>${title}</bdi></span>`}
    </header>
    ${!isShown && markup`<p class="note error"><b>${failure(heard, say)}</b> ${heard.cause}</p>`}
    ${hasBubble && markup`<div class="bubble">${content}</div>`}
    ${isShown && !hasBubble && markup`<p class="note">${noText}</p>`}
    ${problems(heard, settings)}
    ${request(heard, settings)}
  </article>`;
  return section(html, blocks);
}

function blocksOfRequest({ body, target, texts }: Heard, settings: Settings): Section['blocks'] {
  const rows = readRequest(body, target)?.rows ?? texts;
  return rows.flatMap((row) =>
    Array.isArray(row) ? { start: 0, end: 0, html: drawPieces(row, settings).source } : blocksOf(row, settings),
  );
}

function blocksOf(text: Heard['texts'][number], settings: Settings): Section['blocks'] {
  const own = settingsOfRequest({ ...settings, kind: 'reply', tags: 'off', frontMatter: false }, { text });
  const { sections } = new Previewer(own).analysed(new Analysis(own).update(text.text), 'sent');
  return sections.flatMap(({ blocks }) => blocks);
}

function source(text: string): Html {
  const shown = text.length > MAX_SHOWN_SOURCE ? `${text.slice(0, MAX_SHOWN_SOURCE).toWellFormed()}…` : text;
  return markup`<div class="source">${shown}</div>`;
}

function failure({ verdict, action }: Heard, say: Say): string {
  if (verdict === 'unknown') return say('Wrong address.', '地址有误。');
  return action === 'edit' ? say('Not edited.', '编辑未生效。') : say('Not delivered.', '未送达。');
}

/** Of each rule the first finding, with a count. */
function problems(heard: Heard, settings: Settings): Html[] {
  const findings = findingsOf(heard, settings).filter(({ severity }) => severity === 'warning' || severity === 'error');
  return findings.flatMap(({ rule, severity, message }, index) => {
    const same = findings.filter((finding) => finding.rule === rule);
    const count = same.length > 1 && ` ×${same.length}`;
    return same[0] === findings[index]
      ? markup`<p class="note ${severity}">${message} <code>${rule}${count}</code></p>`
      : [];
  });
}

function request({ method, path, status, size, body }: Heard, settings: Settings): Html {
  const amount = size !== undefined && ` · ${sizeLabel({ size, unit: 'utf8' }, settings)}`;
  const line = markup`<bdi>${method} ${path}</bdi> · ${status}${amount}`;
  return body
    ? markup`<details class="request"><summary>${line}</summary>${source(JSON.stringify(body, null, 2))}</details>`
    : markup`<p class="request">${line}</p>`;
}
