import { tokensIn, type Leak } from '../clean/leaks/tokens';
import { byPosition } from '../text/edits';
import { skipSpace, skipSpaceBack } from '../text/lines';
import type { Say } from '../text/locale';
import { problem } from './problem';
import type { Rule } from './rule';
import { ofPlan, writeChange } from './sent';

function messageFor(leak: Leak, say: Say): string {
  switch (leak) {
    case 'reasoning':
      return say(
        "This is the model's private reasoning, so it is not sent. Check why it is in the reply.",
        '这是模型的内部思考，不会被发送。请检查它为什么出现在回复里。',
      );
    case 'tool':
      return say(
        'This tool call or result is meant for a program, so it is not sent. Check that the tool ran.',
        '这段工具调用或结果是给程序看的，不会被发送。请检查工具是否真的执行了。',
      );
    case 'citation':
      return say(
        "Only the model's own app can show this citation token, so it is not sent.",
        '这个引用标记只有模型自己的应用才能显示，不会被发送。',
      );
    default:
      return say(
        "This tag belongs to the model's chat format, so it is not sent.",
        '这个标签属于模型的对话格式，不会被发送。',
      );
  }
}

/** Enough of each end of a removal to find its token. */
const REACH = 500;

export const leakedReasoning: Rule<'leaked-reasoning'> = {
  id: 'leaked-reasoning',
  summary: "A model's reasoning, tool call or citation token, which is not for the reader.",
  severity: 'warning',
  scope: 'reply',
  check: ofPlan(function* ({ cleanings }, { text, env: { say } }) {
    const removals = cleanings.filter(({ kind }) => kind === 'reasoning').sort(byPosition);
    for (const [index, change] of removals.entries()) {
      const shown = {
        start: skipSpace(text, change.start, change.end),
        end: skipSpaceBack(text, change.end, change.start),
      };
      const [opener] = tokensIn(text.slice(shown.start, Math.min(shown.end, shown.start + REACH)));
      const token =
        opener?.start === 0 ? opener : tokensIn(text.slice(Math.max(shown.start, shown.end - REACH), shown.end)).at(-1);
      // Without the reasoning, a later closer would be taken for its end, and the answer before it would go.
      const later =
        token?.leak === 'reasoning'
          ? removals
              .slice(index + 1, index + 20)
              .filter(({ start, end }) => /^\s*<\/\S+\s*$/.test(text.slice(start, end)))
          : [];
      yield problem(
        shown,
        messageFor(token?.leak ?? 'reasoning', say),
        writeChange(say('Remove it', '删除'), text, change, ...later),
      );
    }
  }),
};
