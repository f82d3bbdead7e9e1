import type { Settings } from '../options/settings';
import type { Construct, Target } from '../targets/target';
import type { ChangeKind, Edit, Range } from '../types';

/** The source of something that was replaced. What it became is known once it is printed. */
export interface Lowered extends Range {
  kind: ChangeKind;
  /** Of a repair. */
  fix?: Edit[];
}

/** What every step of lowering is given. */
export interface Lowering {
  settings: Settings;
  target: Target;
  /** Whether the target draws all of Markdown. */
  isVerbatim: boolean;
  draws: (construct: Construct) => boolean;
  record: (kind: ChangeKind, range: Range) => void;
}
