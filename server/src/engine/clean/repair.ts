import { shifted } from '../text/edits';
import type { Edit, Range } from '../types';

/** A fault that is mended by editing the text. The edits are relative to its start, so that it is cheap to move. */
export interface Repair extends Range {
  edits: Edit[];
  /** Whether a delivery makes it. Otherwise it is only reported. */
  sure: boolean;
}

export const repairOf = ({ start, end }: Range, edits: Edit[], sure = true): Repair => ({
  start,
  end,
  edits: edits.map((edit) => shifted(edit, -start)),
  sure,
});
