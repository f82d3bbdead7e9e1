import { markerTypos } from '../clean/marker-typos';
import { repairProblem } from './problem';
import type { Rule } from './rule';

export const markerTypo: Rule<'marker-typo'> = {
  id: 'marker-typo',
  summary: 'A near miss of a marker, which would reach the reader.',
  severity: 'warning',
  scope: 'markers',
  check(parsed) {
    const { say } = parsed.env;
    return markerTypos(parsed).map((found) => {
      const [typo, marker] = [parsed.text.slice(found.start, found.end), found.edits[0]?.text ?? ''];
      const message = say(
        `"${typo}" is not a marker, so a bot may show it instead of splitting here. Write ${marker}.`,
        `“${typo}”不是分条标记，按原样处理的机器人不会在这里分条，还会把它显示出来。请写成 ${marker}。`,
      );
      return repairProblem(found, message, say(`Change to ${marker}`, `改为 ${marker}`));
    });
  },
};
