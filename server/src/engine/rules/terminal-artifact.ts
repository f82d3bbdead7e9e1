import { byPosition } from '../text/edits';
import { isBlank, skipSpace, skipSpaceBack } from '../text/lines';
import { problem } from './problem';
import type { Rule } from './rule';
import { ofPlan, writeChange } from './sent';

export const terminalArtifact: Rule<'terminal-artifact'> = {
  id: 'terminal-artifact',
  summary: "A part of a terminal's screen, which is removed on the way.",
  severity: 'info',
  scope: 'reply',
  check: ofPlan(({ cleanings }, { text, env: { say } }) => {
    const message = say(
      'This belongs to the terminal, not to the answer, and is not sent. If this is not a terminal capture, set "terminal" to "off".',
      '这是终端界面的内容，不属于回答，不会被发送。如果这不是终端输出，请把“terminal”设为“off”。',
    );
    return cleanings
      .filter(({ kind }) => kind === 'terminal')
      .sort(byPosition)
      .flatMap((change) => {
        // The panel's indent and wrapping are on every line, and nobody needs to hear of them.
        if (isBlank(text.slice(change.start, change.end))) return [];
        const shown = { start: skipSpace(text, change.start), end: skipSpaceBack(text, change.end) };
        return problem(shown, message, writeChange(say('Remove it', '删除'), text, change));
      });
  }),
};
