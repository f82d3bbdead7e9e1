import type { ChangeKind, Edit, Range } from '../types';

/** A rule that reads a text as its author meant it, where CommonMark reads it otherwise. */
export interface Intent {
  name: string;
  /** The finding that reports it, and whose level and ignore comments switch it off. */
  rule?: string;
  /** What a delivery records. */
  change: ChangeKind;
}

/** A place where a text is read otherwise than by CommonMark: one finding, its quick fix and the recorded change. */
export interface Deviation extends Range {
  intent: Intent;
  /** Whether the reading follows it. Otherwise it is only reported. */
  sure: boolean;
  /** What would make CommonMark read the same. */
  fix: Edit[];
  /** What the finding says of it, such as the number of cells. */
  details?: (string | number)[];
}

/** All that a deviation or its fix touches. */
export const reachOf = ({ start, end, fix }: Deviation): Range => ({
  start: Math.min(start, fix[0]?.start ?? start),
  end: Math.max(end, fix.at(-1)?.end ?? end),
});
