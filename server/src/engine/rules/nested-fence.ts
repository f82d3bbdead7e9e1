import { nestedFences } from '../clean/nested-fences';
import { repairProblem } from './problem';
import type { Rule } from './rule';

export const nestedFence: Rule<'nested-fence'> = {
  id: 'nested-fence',
  summary: 'A "markdown" fence that a code block inside it closes early.',
  severity: 'warning',
  scope: 'any',
  check(parsed) {
    const { say } = parsed.env;
    return nestedFences(parsed).map((fence) => {
      const longer = fence.edits[0]?.text ?? '';
      const message = say(
        `A code block inside closes this fence early, so code and prose swap places after it. Make the outer fence ${longer}.`,
        `内部的代码块会提前结束这个围栏，之后代码和正文会颠倒。请把外层围栏改为 ${longer}。`,
      );
      return repairProblem(fence, message, say('Lengthen the outer fence', '加长外层围栏'), true);
    });
  },
};
