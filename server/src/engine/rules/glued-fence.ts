import { gluedFences } from '../clean/glued-fences';
import { repairProblem } from './problem';
import type { Rule } from './rule';

export const gluedFence: Rule<'glued-fence'> = {
  id: 'glued-fence',
  summary: 'A fence stuck to code or to prose.',
  severity: 'warning',
  scope: 'any',
  check(parsed) {
    const { say } = parsed.env;
    return gluedFences(parsed).map((fence) => {
      const message = fence.opens
        ? say(
            'This opening fence shares its line with text, so no code block starts here. Put it on a line of its own.',
            '起始围栏与文字写在同一行，代码块不会从这里开始。请让它单独占一行。',
          )
        : say(
            'This closing fence shares its line, so the code block does not end here. Put it on a line of its own.',
            '结束围栏与其他内容写在同一行，代码块不会在这里结束。请让它单独占一行。',
          );
      return repairProblem(fence, message, say('Put the fence on its own line', '让围栏单独占一行'), true);
    });
  },
};
