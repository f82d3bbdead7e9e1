import { typedNewlines } from '../clean/typed-newlines';
import { repairProblem } from './problem';
import type { Rule } from './rule';

export const literalNewline: Rule<'literal-newline'> = {
  id: 'literal-newline',
  summary: 'A backslash and an "n" where a line break was meant.',
  severity: 'warning',
  scope: 'reply',
  check(parsed) {
    const { say } = parsed.env;
    const message = say(
      'This "\\n" is two characters, not a line break. The text was probably escaped twice. Write real line breaks.',
      '这里的“\\n”是两个字符而不是换行，文本可能被转义了两次。请使用真正的换行。',
    );
    const title = say('Use real line breaks on this line', '把这一行的 \\n 改为真正的换行');
    return typedNewlines(parsed).map((typed) => repairProblem(typed, message, title));
  },
};
