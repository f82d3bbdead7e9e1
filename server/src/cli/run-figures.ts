// The figures of a run that can be set against those of a run of another length.
import type { LogSettings } from '../inputs/logs/settings';
import type { Verdict } from '../inputs/logs/verdict';

export interface JudgedLog {
  name: string;
  settings: LogSettings;
  verdict: Verdict;
}

/** A share is of the replies, from 0 to 1. */
export interface Figures {
  markerShare: number;
  problemShare: number;
  cutShare: number;
  meanMessages: number;
  /** The share with a finding of each rule. */
  ruleShares: Record<string, number>;
}

export const perReply = (count: number, { replies }: Verdict): number => (replies === 0 ? 0 : count / replies);

export function figuresOf(verdict: Verdict): Figures {
  const ruleShares: Figures['ruleShares'] = {};
  // Of a rule that has findings of several levels, the commonest level counts: a reply may have both.
  for (const { rule, replies } of verdict.rules)
    ruleShares[rule] = Math.max(ruleShares[rule] ?? 0, perReply(replies, verdict));
  return {
    markerShare: perReply(verdict.repliesWithMarker, verdict),
    problemShare: perReply(verdict.repliesWithProblems, verdict),
    cutShare: perReply(verdict.repliesCut, verdict),
    meanMessages: perReply(verdict.messages, verdict),
    ruleShares,
  };
}

export function differenceOf(before: Figures, after: Figures): Figures {
  const rules = Object.keys({ ...before.ruleShares, ...after.ruleShares });
  return {
    markerShare: after.markerShare - before.markerShare,
    problemShare: after.problemShare - before.problemShare,
    cutShare: after.cutShare - before.cutShare,
    meanMessages: after.meanMessages - before.meanMessages,
    ruleShares: Object.fromEntries(
      rules.map((rule) => [rule, (after.ruleShares[rule] ?? 0) - (before.ruleShares[rule] ?? 0)]),
    ),
  };
}
