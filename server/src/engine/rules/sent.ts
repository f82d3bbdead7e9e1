// What the rules about the delivery share.
import { replacement } from '../text/edits';
import { lineEnd, lineEndingAt } from '../text/lines';
import type { Plan } from '../deliver/plan';
import type { ParsedText } from '../markdown/parsed-text';
import type { Edit, Fix, Range } from '../types';
import { quickFix, type Problem } from './problem';
import type { Sending } from './rule';

/** Makes a check out of one that reads the plan. When nothing can be sent, another rule says why. */
export function ofPlan(check: (plan: Plan, parsed: ParsedText, sending: Sending) => Iterable<Problem>) {
  return (parsed: ParsedText, sending: Sending): Iterable<Problem> => {
    const plan = sending.plan();
    return plan instanceof Error ? [] : check(plan, parsed, sending);
  };
}

/** Writes what is sent into the source. */
export function writeChange(title: string, text: string, ...edits: Edit[]): Fix {
  const sent = (edit: Edit) =>
    edit.text.includes('\n') ? edit.text.replace(/\r?\n/g, lineEndingAt(text, edit.start)) : edit.text;
  return quickFix(title, ...edits.map((edit) => replacement(edit, sent(edit))));
}

const LEADING_COMMENTS = /^\s*(?:<!--(?:(?!-->).)*-->\s*)*(?=\S)/;

/** Enough of a long range to point at it. A change takes in the comments above it, which are not what it is about. */
export function firstLineOf(text: string, { start, end }: Range): Range {
  const from = start + (LEADING_COMMENTS.exec(text.slice(start, end))?.[0].length ?? end - start);
  return { start: from, end: from + lineEnd(text.slice(from, end), 0) };
}
