import { removeMarkerFix } from './remove-marker';
import { problem } from './problem';
import type { Rule } from './rule';

export const emptyMessage: Rule<'empty-message'> = {
  id: 'empty-message',
  summary: 'A marker with no text on one side of it.',
  severity: 'hint',
  scope: 'markers',
  check({ text, env: { say } }, sending) {
    const message = say(
      'This marker has no effect: there is no text between it and the marker before, or the start or end. Remove it.',
      '这个标记没有作用：它与上一个标记（或开头、结尾）之间没有内容。可以删除。',
    );
    return sending
      .markers()
      .filter(({ kind }) => kind === 'empty')
      .map((marker) => problem(marker, message, removeMarkerFix(text, marker, say)));
  },
};
