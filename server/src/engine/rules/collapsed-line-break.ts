import { lineAt } from '../text/lines';
import { isBlockTagLine } from '../markdown/tags';
import { platformName } from '../targets';
import { closedUp } from '../text/locale';
import { problem } from './problem';
import type { Rule } from './rule';
import { ofPlan, writeChange } from './sent';

const LAST_WORD = /\S{1,12}$/u;

export const collapsedLineBreak: Rule<'collapsed-line-break'> = {
  id: 'collapsed-line-break',
  summary: 'A single newline, which the target does not show as a line break.',
  severity: 'info',
  scope: 'reply',
  check: ofPlan(function* (plan, { text, env: { settings, say } }) {
    const label = platformName(settings.target, say);
    const message = say(
      `One newline does not break the line in ${label}, so a break is added when sending. Write it, or leave an empty line.`,
      closedUp(`在 ${label} 里单个换行不会换行，发送时会补上换行符。可以直接写上，或者空一行。`),
    );
    const title = say('Write the line break', '写上换行符');
    for (const change of plan.changesOf((kind) => kind === 'line-break')) {
      const lines = [lineAt(text, change.start), lineAt(text, change.end)];
      if (lines.some((line) => isBlockTagLine(line.text, settings.tags))) continue;
      const word = LAST_WORD.exec(text.slice(Math.max(0, change.start - 24), change.start))?.[0] ?? '';
      yield problem(
        { start: change.start - word.length, end: change.start },
        message,
        writeChange(title, text, change),
      );
    }
  }),
};
