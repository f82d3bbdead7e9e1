import { replacement } from '../text/edits';
import { reporting } from './deviations';
import { quickFix } from './problem';
import type { Rule } from './rule';

export const brokenList: Rule<'broken-list'> = {
  id: 'broken-list',
  summary: 'A list that Markdown nests or numbers otherwise than it was meant.',
  severity: 'info',
  scope: 'reply',
  check: reporting({
    'shallow-item': (say, [spaces = 0]) => [
      say(
        `This needs ${spaces} spaces to belong to the numbered item above. It is indented when sending.`,
        `这一项需要缩进 ${spaces} 个空格才属于上方的编号项。发送时会补足缩进。`,
      ),
      say('Indent it under that item', '缩进到该项之下'),
    ],
    'indented-item': (say) => [
      say(
        'This list is indented so far that Markdown does not read it as one. It is moved to the margin when sending.',
        '这个列表缩进太多，Markdown 不会把它当作列表。发送时会去掉缩进。',
      ),
      say('Move it to the margin', '去掉缩进'),
    ],
    'line-after-list': (say) => [
      say(
        'This line is right under a list item, so it joins that item. An empty line is added when sending.',
        '这一行紧贴在列表项下方，会变成该项的一部分。发送时会补上空行。',
      ),
      say('Add an empty line', '插入空行'),
    ],
    'written-number': (say, [shown = 0, written = 0], digits) => [
      say(
        `Markdown shows this item as ${shown}, since it counts on from the one above. End that list to keep ${written}.`,
        `Markdown 会接着上一项编号，把这一项显示为 ${shown}。要保留 ${written}，请先结束上面的列表。`,
      ),
      say('End the list above', '结束上面的列表'),
      quickFix(say(`Write ${shown}`, `改为 ${shown}`), replacement(digits, `${shown}`)),
    ],
    'signed-line': (say) => [
      say(
        'Markdown draws + and - as the same bullet, so the signs are lost. They are kept when sending.',
        'Markdown 会把 + 和 - 显示成同样的圆点，正负就看不出来了。发送时会保留它们。',
      ),
      say('Escape the signs', '转义正负号'),
    ],
    'leading-zero': (say) => [
      say(
        "Markdown drops the zeros before an item's number. They are kept when sending.",
        'Markdown 会去掉列表编号前的 0。发送时会保留它们。',
      ),
      say('Make it plain text', '改为普通文字'),
    ],
  }),
};
