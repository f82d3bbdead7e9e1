// The words for what a target cannot draw, and for what it is sent instead.
import type { Settings } from '../options/settings';
import { draws, isVerbatim, TARGETS } from '../targets';
import type { Say } from '../text/locale';
import type { Change } from '../types';

const FENCE = /^[\s>]*```/m;
const TABLE_ROW = /^[\s>]*\|/m;
const ITEM = /^[\s>]*(?:-|\d+\.) /m;

/** Nothing for a change that is no fallback. `written` is its source. */
export function fallbackOf(
  { kind, text: sent }: Change,
  written: string,
  settings: Settings,
  say: Say,
): [construct: string, sentAs: string] | undefined {
  switch (kind) {
    case 'table':
      if (draws(settings, 'table') && TABLE_ROW.test(sent))
        return [say('this kind of table', '这种表格'), say('a Markdown table', '普通表格')];
      return [
        draws(settings, 'table')
          ? say('a table this wide, or with "|" in a cell', '过宽或单元格中含“|”的表格')
          : say('tables', '表格'),
        FENCE.test(sent)
          ? say('aligned monospace text', '对齐的等宽文字')
          : ITEM.test(sent)
            ? say('a list, one item per row', '列表，每行一项')
            : say('plain lines', '普通的文字行'),
      ];
    case 'code':
      if (TARGETS[settings.target].dialect.printer === 'text') return undefined;
      if (draws(settings, 'code'))
        return [say('code written this way', '这样书写的代码'), say('a fenced block', '带围栏的代码块')];
      return [
        say('code blocks', '代码块'),
        draws(settings, 'inline-code')
          ? say('quoted lines of inline code', '引用中逐行的行内代码')
          : say('plain lines', '逐行的原样文本'),
      ];
    case 'heading':
      if (/^[\s>]*#/.test(sent)) return [say('underlined headings', '下划线式标题'), say('a "#" heading', '“#”标题')];
      return [
        draws(settings, 'heading') ? say('headings past level 3', '四级及以下的标题') : say('headings', '标题'),
        draws(settings, 'bold') ? say('a bold line', '一行加粗文字') : say('a plain line', '一行普通文字'),
      ];
    case 'rule':
      return draws(settings, 'rule')
        ? [say('this kind of rule', '这种分隔线'), say('a plain rule', '它能显示的分隔线')]
        : [say('rules', '分隔线'), say('a short divider', '一条短分隔线')];
    case 'bullet':
      // A platform that shows text line for line would show them well enough as they are.
      if (TARGETS[settings.target].dialect.printer !== 'markdown') return undefined;
      return [say('drawn bullets and trees', '符号项目和树形图'), say('a "-" list', '“-”列表')];
    case 'image':
      return draws(settings, 'image') || !sent.includes('](')
        ? [say('this picture', '这种图片'), say('its description', '它的文字说明')]
        : [say('pictures from an address', '按地址引用的图片'), say('a link to the picture', '指向图片的链接')];
    case 'html':
      if (/<font\b/i.test(written) && !/<font\b/i.test(sent))
        return [say('this colour', '这种颜色'), say('text without it', '不带颜色的文字')];
      return [
        /<\/?[a-z][a-z\d-]*[\s/>]/i.test(written) ? say('this HTML', '这段 HTML') : say('this markup', '这种标记'),
        sent.includes('<') || /&(?:lt|#60);/.test(sent)
          ? say('visible text', '可见的文字')
          : say('the equivalent Markdown', '相应的 Markdown'),
      ];
    case 'math':
      return [say('TeX formulas', 'TeX 公式'), say('plain text', '普通文字')];
    case 'link':
      if (!draws(settings, 'link'))
        return [say('links with a label', '带文字的链接'), say('the label and then the address', '文字加地址')];
      return [say('links to such an address', '指向这类地址的链接'), say('plain text', '普通文字')];
    case 'emphasis':
      // Whoever chose plain text expects no styles.
      if (!draws(settings, 'bold')) return undefined;
      return [say('italics', '斜体'), say('plain text', '普通文字')];
    case 'inline-code':
      return [say('inline code', '行内代码'), say('plain text', '普通文字')];
    case 'task':
      return [say('task lists', '任务列表'), say('☑ or ☐', '☑ 或 ☐')];
    case 'strikethrough':
      return [say('strikethrough', '删除线'), say('[~text~]', '[~文字~]')];
    case 'footnote':
      return [say('footnotes', '脚注'), say('plain text in brackets', '方括号中的普通文字')];
    case 'reference':
      // There it is rewritten only to show its real host, which has a note of its own.
      if (isVerbatim(settings)) return undefined;
      return [say('this form of link', '这种链接写法'), say('a plain form', '普通形式')];
    default:
      return undefined;
  }
}
