import { isDirect, markup, PARSE_MODES, platformName, speaker, TARGET_IDS } from '../../engine/service';
import { SENDER_IDS, senderLine, senderName } from '../../engine/service';
import type { Html, Say, Settings, TargetId } from '../../engine/service';
import type { Choice, Sampled } from '../../inputs/templates/sampled';
import { openParseMode } from '../parse-mode';
import { exportButton, fileChoice, icon, iconButton, option, targetChooser } from './controls';
import type { Position } from './log-steps';
import type { PreviewOptions } from './messages';

interface Extras {
  position?: Position;
  /** Absent until all of a log is counted. */
  troubled?: number;
  hasSamples?: boolean;
  sampled?: Sampled;
  /** Of a table. */
  columnChooser?: Html;
}

/** `settings` are the file's, and `own` those of what is shown. */
export function toolbar(
  settings: Settings,
  own: Settings,
  options: PreviewOptions,
  { position, troubled, hasSamples, sampled, columnChooser }: Extras,
): string {
  const { target, locale } = settings;
  const say = speaker(locale);
  const view = (value: PreviewOptions['view'], label: string, hint: string) =>
    markup`<button name="view" value="${value}" aria-pressed="${String(options.view === value)}" title="${hint}">${label}</button>`;
  const width = (value: PreviewOptions['width'], label: string) =>
    markup`<button name="width" value="${value}" aria-pressed="${String(options.width === value)}" title="${label}" aria-label="${label}">${icon(value)}</button>`;
  const flag = (name: 'samples' | 'problemsOnly' | 'images', label: string) =>
    markup`<label id="${name}"><input type="checkbox" name="${name}"${options[name] && ' checked'}>${label}</label>`;
  const isChoice = own.target === target && own.sender === settings.sender;
  const converts = !isDirect(own);

  return markup`<nav lang="${locale}" aria-label="${say('Preview', '预览')}">
    <div role="group" aria-label="${say('View', '视图')}">
      ${view('sent', say('As sent', '发送效果'), say('What the chat is sent', '聊天中实际收到的内容'))}
      ${converts && view('written', say('As written', '原文效果'), say('What would go wrong if the text were sent unchanged', '原样发送时会出现的问题'))}
      ${converts && view('changes', say('Changes', '改动'), say('The raw text, with the changes marked', '标出改动的原始文本'))}
      ${view('compare', say('Compare', '对比'), say('What several targets are sent, side by side', '并排查看多个目标收到的内容'))}
    </div>
    <div role="group" aria-label="${say('Width', '宽度')}">
      ${width('phone', say('Phone width', '手机宽度'))}${width('desktop', say('Desktop width', '桌面宽度'))}
    </div>
    <div>${exportButton(say)}${iconButton('send', say('Send Test Message', '发送测试消息'))}</div>
    <div id="route">${isChoice && routeChoosers(settings, say)}<p id="assumed">${senderLine(own)}</p></div>
    <div class="extras">
      ${options.view === 'compare' && comparedTargets(target, options.compared, say)}
      ${columnChooser}
      ${position && stepper(position, say)}
      ${position && flag('problemsOnly', problemsLabel(troubled, say))}
      ${hasSamples && flag('samples', say('Sample values', '示例值'))}
      ${chooser('scenario', sampled?.scenario, say('Scenario', '场景'), say)}
      ${hasSamples && chooser('definition', sampled?.definition, say('Block', '模板块'), say)}
      ${flag('images', say('Load remote images', '加载远程图片'))}
    </div>
  </nav>`.source;
}

function routeChoosers(settings: Settings, say: Say): Html {
  const senders = SENDER_IDS.map((id) => option(id, senderName(id, say), settings.sender));
  const parseMode = openParseMode(settings);
  const modes = PARSE_MODES.map((mode) =>
    option(mode, mode === 'none' ? say('Plain text', '纯文本') : mode, parseMode),
  );
  return markup`${fileChoice('sender', say('Sender', '发送方'), senders)}→${targetChooser(settings.target, say)}
    ${parseMode && fileChoice('parseMode', 'parse_mode', modes)}`;
}

/** The file's own target is always shown. */
function comparedTargets(own: TargetId, compared: TargetId[], say: Say): Html {
  const boxes = TARGET_IDS.map(
    (id) =>
      markup`<label><input type="checkbox" name="compared" value="${id}"${(id === own || compared.includes(id)) && ' checked'}${id === own && ' disabled'}>${platformName(id, say)}</label>`,
  );
  const count = new Set([own, ...compared]).size;
  return markup`<details id="compared">
    <summary>${say(`Targets to compare (${count})`, `要对比的目标（${count}）`)}</summary>
    <div>${boxes}</div>
  </details>`;
}

function chooser(
  name: 'scenario' | 'definition',
  choice: Choice | undefined,
  label: string,
  say: Say,
): Html | undefined {
  if (!choice || choice.all.length < 2) return undefined;
  const options = choice.all.map((value) => option(value, value || say('The whole file', '整个文件'), choice.chosen));
  return markup`<select id="${name}" name="${name}" aria-label="${label}" title="${label}">${options}</select>`;
}

function stepper({ number, stops }: Position, say: Say): Html {
  // A disabled button would lose the keyboard's focus at the end of the log.
  const button = (id: 'previous' | 'next', by: number, isLast: boolean, label: string) =>
    markup`<button id="${id}" name="step" value="${by}" aria-disabled="${String(isLast)}" title="${label}" aria-label="${label}">${icon(id)}</button>`;
  return markup`<div id="stepper">
    ${button('previous', -1, number <= 1, say('Previous (←)', '上一条（←）'))}
    <output>${say(`${number} of ${stops}`, `${number} / ${stops}`)}</output>
    ${button('next', 1, number === stops, say('Next (→)', '下一条（→）'))}
  </div>`;
}

function problemsLabel(troubled: number | undefined, say: Say): string {
  const count = troubled === undefined ? '' : say(` (${troubled})`, `（${troubled}）`);
  return say('Only problems', '只看有问题的') + count;
}
