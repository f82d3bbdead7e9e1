import type { Say } from '../text/locale';
import { reporting } from './deviations';
import type { Rule } from './rule';

const hidesSigns = (say: Say, [sign = '']: (string | number)[]): [string, string] => [
  say(
    `Markdown takes each "${sign}" here for formatting, and hides it. Escape them, or put this in a code span.`,
    `Markdown 会把这里的“${sign}”当作格式符号而不显示。请转义，或放进行内代码。`,
  ),
  say(`Escape each "${sign}"`, `转义每个“${sign}”`),
];

export const accidentalEmphasis: Rule<'accidental-emphasis'> = {
  id: 'accidental-emphasis',
  summary: 'Asterisks, underscores or other signs that are part of the text, but are read as markup.',
  severity: 'warning',
  scope: 'reply',
  check: reporting({
    'literal-signs': hidesSigns,
    schedule: hidesSigns,
    'literal-backslashes': (say) => [
      say(
        'Markdown hides a backslash before punctuation, which changes this path or pattern. Double it, or put this in a code span.',
        'Markdown 不显示标点前的反斜杠，这个路径或表达式会因此变样。请写两个反斜杠，或放进行内代码。',
      ),
      say('Keep the backslash', '保留反斜杠'),
    ],
    'literal-brackets': (say) => [
      say(
        'Markdown takes this for a link, and hides its brackets. Escape one, or put this in a code span.',
        'Markdown 会把这里当作链接而不显示括号。请转义，或放进行内代码。',
      ),
      say('Escape the "]"', '转义“]”'),
    ],
    comparison: (say) => [
      say(
        'Markdown takes this ">" for a quote, and hides it. Escape it.',
        'Markdown 会把这个“>”当作引用符号而不显示。请转义。',
      ),
      say('Escape the ">"', '转义“>”'),
    ],
  }),
};
