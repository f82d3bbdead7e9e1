// Which replies got worse or better from one run to the next, and why.
import { isProblem, type Severity } from '../../engine/service';
import type { EmptyReply, LogRecord, Reply } from '../logs/conversation';
import { oneLine } from '../logs/label';
import type { Judgement } from '../preview/review';
import { pairReplies, type Pair, type Pairable } from './pairing';

/** As much of a reply as is compared. */
export interface Outcome extends Pairable {
  line: number;
  messages: number;
  cuts: number;
  /** The rules that it breaks, at the level of a warning or an error. */
  problems: Map<string, Severity>;
}

export type Reason = { isWorse: boolean } & (
  | { kind: 'problem'; rule: string; severity: Severity }
  /** `silence`: one of the two sends nothing. */
  | { kind: 'silence' | 'cuts' | 'messages'; old: number; new: number }
);

export interface Changed<Side> extends Pair<Side> {
  /** Its id, or else its question. A prompt's label is followed by what was asked. */
  label: string;
  /** The gravest first, and those for the worse before those for the better. */
  reasons: Reason[];
}

export interface Comparison<Side = Outcome> {
  paired: number;
  unpaired: Pair<Side[]>;
  /** Those with any reason for the worse, the worst first. */
  worse: Changed<Side>[];
  /** The greatest gain first. */
  better: Changed<Side>[];
}

export function outcomeOf(record: LogRecord, reply: Reply | EmptyReply, { findings, plan }: Judgement): Outcome {
  return {
    record: record.number,
    line: record.line,
    label: reply.label,
    question: reply.question,
    variables: reply.variables,
    messages: plan?.messages.length ?? 0,
    cuts: plan?.splits.filter(({ kind }) => kind === 'size').length ?? 0,
    problems: new Map(findings.filter(isProblem).map(({ rule, severity }) => [rule, severity])),
  };
}

export function compareRuns<Side extends Outcome>(runs: Pair<Side[]>): Comparison<Side> {
  const { pairs, unpaired } = pairReplies(runs);
  const lastRecords = new Map(runs.new.map(({ label, record }) => [label, record]));
  const shared = new Set(runs.new.flatMap(({ label, record }) => (lastRecords.get(label) === record ? [] : [label])));
  const labelOf = ({ old, new: next }: Pair<Side>) => {
    const { label = old.label, variables, question = '' } = next;
    const asked = oneLine(variables ?? question);
    const isEnough = label !== undefined && variables === undefined && !shared.has(label);
    return isEnough ? label : [label, asked].filter(Boolean).join(' · ');
  };
  const changed = pairs.map((pair) => ({ ...pair, label: labelOf(pair), reasons: reasonsOf(pair) }));
  const ranked = (isWorse: boolean) =>
    changed
      .filter(({ reasons: [first] }) => first?.isWorse === isWorse)
      .map((pair) => ({ pair, weights: weightsOf(pair.reasons.filter((reason) => reason.isWorse === isWorse)) }))
      .sort((a, b) => b.weights.map((weight, at) => weight - (a.weights[at] ?? 0)).find(Boolean) ?? 0)
      .map(({ pair }) => pair);
  return { paired: pairs.length, unpaired, worse: ranked(true), better: ranked(false) };
}

function reasonsOf({ old, new: next }: Pair<Outcome>): Reason[] {
  // A reply that sends nothing has lost its problems and messages, but has not improved.
  if ((old.messages === 0) !== (next.messages === 0))
    return [{ kind: 'silence', isWorse: next.messages === 0, old: old.messages, new: next.messages }];
  const onlyIn = (one: Outcome, other: Outcome) =>
    [...one.problems]
      .filter(([rule]) => !other.problems.has(rule))
      .map(([rule, severity]): Reason => ({ kind: 'problem', isWorse: one === next, rule, severity }));
  const counts = (['cuts', 'messages'] as const)
    .filter((kind) => old[kind] !== next[kind])
    .map((kind): Reason => ({ kind, isWorse: next[kind] > old[kind], old: old[kind], new: next[kind] }));
  return [...onlyIn(next, old), ...onlyIn(old, next), ...counts].sort(
    (a, b) => Number(b.isWorse) - Number(a.isWorse) || GRAVITY.indexOf(gradeOf(a)) - GRAVITY.indexOf(gradeOf(b)),
  );
}

const GRAVITY = ['silence', 'error', 'warning', 'cuts', 'messages'];

const gradeOf = (reason: Reason): string => (reason.kind === 'problem' ? reason.severity : reason.kind);

/** How much of each grade there is, the gravest first. */
const weightsOf = (reasons: Reason[]): number[] =>
  GRAVITY.map((grade) =>
    reasons
      .filter((reason) => gradeOf(reason) === grade)
      .reduce((sum, reason) => sum + (reason.kind === 'problem' ? 1 : Math.abs(reason.new - reason.old)), 0),
  );
