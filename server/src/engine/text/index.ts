// What the server and the command take from this folder.
export {
  applyEdits,
  byPosition,
  disjoint,
  insertion,
  overlaps,
  partitionPoint,
  removal,
  replacement,
  shifted,
} from './edits';
export {
  countLineEndings,
  lineAt,
  lineEndingAt,
  linesOf,
  lineStart,
  nextLineStart,
  skipSpace,
  type Line,
} from './lines';
export { closedUp, figure, LOCALES, speaker, type Locale, type Say } from './locale';
export { Memo } from './memo';
export { Revision } from './revision';
export { isUnit, sizeOf, unitName, UNITS } from './units';
export { field, isRecord, jsonValue, listField, stringField } from './unknown';
export { widthOf } from './width';
