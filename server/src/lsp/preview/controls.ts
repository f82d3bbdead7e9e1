// The parts of a toolbar. A control's `name` is the option that it sets, or the action that it stands for.
// client/webview/controls.ts reads it.
import { markup, targetGroups, type Html, type Say, type TargetId } from '../../engine/service';
import type { Choice } from '../../protocol';

const ICONS = {
  phone: 'M5.5 1.5h5a1 1 0 0 1 1 1v11a1 1 0 0 1-1 1h-5a1 1 0 0 1-1-1v-11a1 1 0 0 1 1-1zM7 12.5h2',
  desktop: 'M2.5 2.5h11a1 1 0 0 1 1 1v7a1 1 0 0 1-1 1h-11a1 1 0 0 1-1-1v-7a1 1 0 0 1 1-1zM8 11.5v2M5 13.5h6',
  export: 'M8 2v8.5M4.5 7 8 10.5 11.5 7M2.5 11v2.5h11V11',
  send: 'M2 2.5 14 8 2 13.5 4 8zM4 8h5',
  previous: 'M10 3.5 5.5 8l4.5 4.5',
  next: 'M6 3.5 10.5 8 6 12.5',
};

export const icon = (name: keyof typeof ICONS): Html =>
  markup`<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;

export const iconButton = (name: keyof typeof ICONS, label: string): Html =>
  markup`<button name="${name}" title="${label}" aria-label="${label}">${icon(name)}</button>`;

export const exportButton = (say: Say): Html => iconButton('export', say('Export as HTML', '导出为 HTML'));

export const option = (value: string, label: string, chosen: string | undefined): Html =>
  markup`<option value="${value}"${value === chosen && ' selected'}>${label}</option>`;

/** Unlike an option of the preview, this holds for the file, in every feature. */
export const fileChoice = (name: keyof Choice, label: string, options: Html[]): Html =>
  markup`<select name="${name}" data-choice aria-label="${label}" title="${label}">${options}</select>`;

export function targetChooser(target: TargetId, say: Say): Html {
  const options = targetGroups(say).map(({ name, targets }) => {
    const own = targets.map((each) => option(each.id, each.name, target));
    return own.length > 1 ? markup`<optgroup label="${name}">${own}</optgroup>` : markup`${own}`;
  });
  return fileChoice('target', say('Target', '发送目标'), options);
}
