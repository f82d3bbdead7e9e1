import type { Variant } from '../targets/target';
import type { TargetId } from '../types';
import type { ParseMode } from './parse-mode';

export type Muting = 'surely' | 'perhaps';

/** What a request says of how one of its texts is read. */
export interface Manner {
  target: TargetId;
  parseMode?: ParseMode;
  variant?: Variant;
  /** The mentions in the text that the request decides, as they are written. One that notifies has no muting. */
  muted?: Partial<Record<string, Muting>>;
}
