import { cutMarkup } from '../clean/cut-markup';
import { moveFix } from './problem';
import { removeMarkerFix } from './remove-marker';
import type { Rule } from './rule';

export const markerBreaksMarkup: Rule<'marker-breaks-markup'> = {
  id: 'marker-breaks-markup',
  summary: 'A marker inside emphasis, a link or a table.',
  severity: 'warning',
  scope: 'markers',
  check(parsed) {
    const { say } = parsed.env;
    const titles = {
      emphasis: say('End the emphasis at the marker', '在标记处结束强调'),
      link: say('Move the marker after it', '把标记移到其后'),
      table: say('Repeat the header after it', '在其后重复表头'),
    };
    return cutMarkup(parsed).map(({ start, end, kind, edits, move = [] }) => {
      const message =
        kind === 'table'
          ? say(
              'This marker cuts a table, which leaves the rows after it without their header. Split before or after the table.',
              '这个标记切断了表格，后面的行没有了表头。请在表格之前或之后分条。',
            )
          : say(
              'This marker cuts emphasis or a link in two, which leaves raw markup on both sides. Split before or after it.',
              '这个标记把强调或链接切成了两半，两边都会留下格式符号。请在它之前或之后分条。',
            );
      const fixes = [
        { title: titles[kind], edits, safe: false },
        { title: titles.link, edits: move, safe: false },
        moveFix(removeMarkerFix(parsed.text, { start, end }, say), -start),
      ];
      return { start, end, message, fixes: fixes.filter((fix) => fix.edits.length > 0) };
    });
  },
};
