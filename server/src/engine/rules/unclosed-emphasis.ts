import { reporting } from './deviations';
import type { Rule } from './rule';

export const unclosedEmphasis: Rule<'unclosed-emphasis'> = {
  id: 'unclosed-emphasis',
  summary: 'Bold text that CommonMark leaves as asterisks.',
  severity: 'warning',
  scope: 'any',
  check: reporting({
    'bold-by-punctuation': (say, [delimiter = '', stops]) => [
      say(
        `Markdown shows each "${delimiter}" here, because it does not work between punctuation and a letter.`,
        `Markdown 会原样显示这里的“${delimiter}”：它不能夹在标点和文字之间。`,
      ),
      stops
        ? say(`Move "${stops}" after the "${delimiter}"`, `把“${stops}”移到“${delimiter}”之后`)
        : say(`Add a space beside the "${delimiter}"`, `在“${delimiter}”外侧加空格`),
    ],
    'padded-bold': (say) => [
      say(
        'Markdown shows these asterisks, since "**" must touch the text that it makes bold.',
        'Markdown 会显示这些星号：“**”必须紧贴要加粗的文字。',
      ),
      say('Move the space outside the bold text', '把空格移到加粗之外'),
    ],
  }),
};
