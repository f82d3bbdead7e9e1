import { markerRemoval } from '../clean/cut-markup';
import type { Say } from '../text/locale';
import type { Fix, Range } from '../types';
import { quickFix } from './problem';

export const removeMarkerFix = (text: string, marker: Range, say: Say): Fix =>
  quickFix(say('Remove the marker', '删除标记'), markerRemoval(text, marker));
