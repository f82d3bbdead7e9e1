import type { Repair } from '../clean/repair';
import type { Edit, Fix, Range } from '../types';

/** A finding before it has its rule and level. Its fixes are relative to its start, so moving it is cheap. */
export interface Problem extends Range {
  message: string;
  fixes: Fix[];
}

export function problem({ start, end }: Range, message: string, ...fixes: Fix[]): Problem {
  return { start, end, message, fixes: fixes.map((fix) => moveFix(fix, -start)) };
}

/** The problem that a repair mends. `safe`: whether `fix` makes it unasked. */
export const repairProblem = (
  { start, end, edits }: Repair,
  message: string,
  title: string,
  safe = false,
): Problem => ({
  start,
  end,
  message,
  fixes: [{ title, edits, safe }],
});

export const moveFix = ({ title, edits, safe }: Fix, by: number): Fix => ({
  title,
  edits: edits.map(({ start, end, text }) => ({ start: start + by, end: end + by, text })),
  safe,
});

export const quickFix = (title: string, ...edits: Edit[]): Fix => ({ title, edits, safe: false });
