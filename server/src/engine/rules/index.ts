import { accidentalEmphasis } from '../recover/mends/accidental-emphasis';
import { ambiguousHeading } from './ambiguous-heading';
import { brokenList } from '../recover/mends/broken-list';
import { brokenTable } from '../recover/mends/broken-table';
import { collapsedLineBreak } from './collapsed-line-break';
import { displacedFrontMatter } from './displaced-front-matter';
import { foreignSyntax } from './direct/foreign-syntax';
import { refusedMessage } from './direct/refused-message';
import { unescapedValue } from './direct/unescaped-value';
import { emptyMessage } from './empty-message';
import { gluedFence } from '../recover/mends/glued-fence';
import { gluedRule } from '../recover/mends/glued-rule';
import { headingSpace } from './heading-space';
import { inputLimit } from './input-limit';
import { leakedReasoning } from '../recover/mends/leaked-reasoning';
import { literalNewline } from '../recover/mends/literal-newline';
import { localImage } from './local-image';
import { INPUT_RULES } from './input-rules';
import { markerBreaksMarkup } from '../recover/mends/marker-breaks-markup';
import { markerInCode } from './marker-in-code';
import { markerTypo } from '../recover/mends/marker-typo';
import { mergedMessage } from './merged-message';
import { messageTooLong } from './message-too-long';
import { missingKeyword } from './missing-keyword';
import { nestedFence } from '../recover/mends/nested-fence';
import { runawayLink } from '../recover/mends/runaway-link';
import { terminalArtifact } from './terminal-artifact';
import { tooManyMessages } from './too-many-messages';
import { unclosedEmphasis } from '../recover/mends/unclosed-emphasis';
import { unclosedFence } from './unclosed-fence';
import { unsupportedSyntax } from './unsupported-syntax';
import { wrappedReply } from '../recover/mends/wrapped-reply';

export const TEXT_RULES = [
  gluedRule,
  gluedFence,
  nestedFence,
  unclosedFence,
  ambiguousHeading,
  headingSpace,
  displacedFrontMatter,
  unclosedEmphasis,
  markerTypo,
  markerInCode,
  markerBreaksMarkup,
  emptyMessage,
  mergedMessage,
  leakedReasoning,
  accidentalEmphasis,
  runawayLink,
  messageTooLong,
  tooManyMessages,
  missingKeyword,
  unsupportedSyntax,
  collapsedLineBreak,
  terminalArtifact,
  wrappedReply,
  literalNewline,
  brokenTable,
  brokenList,
  localImage,
  refusedMessage,
  foreignSyntax,
  unescapedValue,
  inputLimit,
] as const;

export const RULES = [...TEXT_RULES, ...INPUT_RULES] as const;
export type RuleId = (typeof RULES)[number]['id'];
