import { reporting } from './deviations';
import type { Rule } from './rule';

export const brokenTable: Rule<'broken-table'> = {
  id: 'broken-table',
  summary: 'A table that Markdown does not read as it was meant.',
  severity: 'warning',
  scope: 'reply',
  check: reporting({
    'pipe-in-code': (say) => [
      say(
        'In a table, a pipe ends its cell even inside code, a formula or brackets. Write \\|.',
        '在表格里，即使在行内代码、公式或括号中，竖线也会结束单元格。请写成 \\|。',
      ),
      say('Escape the pipe', '转义竖线'),
    ],
    'unfit-delimiter': (say, [header = 0, own = 0]) => [
      header === own
        ? say(
            'This is not a table: its second row may hold only hyphens, colons and pipes.',
            '分隔行里只能有连字符、冒号和竖线，因此不会显示为表格。',
          )
        : say(
            `This is not a table: the header has ${header} cells and this row has ${own}. Give both as many as the rows below.`,
            `表头有 ${header} 格，分隔行有 ${own} 格，因此不会显示为表格。请让两者与下面各行的格数一致。`,
          ),
      say('Fit it to the header', '按表头改写分隔行'),
    ],
    'table-under-item': (say) => [
      say(
        'This table is right under a list item or a quote, so it becomes plain text there. Put an empty line before it.',
        '这个表格紧贴在列表项或引用下方，会被当成它的文字。请在表格前空一行。',
      ),
      say('Add an empty line', '插入空行'),
    ],
    'line-under-table': (say) => [
      say(
        'This line is right under a table, so it becomes a row. Put an empty line before it.',
        '这一行紧贴在表格下方，会变成表格的一行。请在它前面空一行。',
      ),
      say('Add an empty line', '插入空行'),
    ],
    'second-delimiter': (say) => [
      say(
        'Only the second line of a table is its delimiter row. This one shows as a row of hyphens.',
        '只有表格的第二行才是分隔行，这一行会显示成一行连字符。',
      ),
      say('Remove it', '删除这一行'),
    ],
    'spaced-rows': (say) => [
      say(
        'An empty line ends a table, so the rows from here on are plain text. Take out the empty lines between them.',
        '空行会结束表格，从这里起的各行只是普通文字。请删掉各行之间的空行。',
      ),
      say('Remove the empty lines', '删除空行'),
    ],
    'overlong-row': (say, [own = 0, header = 0]) => [
      say(
        `This row has ${own} cells and the header ${header}, so Markdown drops the rest. Add a column, or write \\| for a pipe in a cell.`,
        `这一行有 ${own} 格，表头只有 ${header} 格，多出的内容会被丢掉。请增加一列；单元格里的竖线请写成 \\|。`,
      ),
      say('Widen the header', '加宽表头'),
    ],
    'ruled-table': (say) => [
      say(
        'Lines of hyphens do not make a table: the rows become headings or plain text. Put one row such as |---|---| under the header.',
        '整行的连字符不能构成表格，各行会变成标题或普通文字。请在表头下写一行 |---|---| 这样的分隔行。',
      ),
      say('Write it as a table', '改写为表格'),
    ],
  }),
};
