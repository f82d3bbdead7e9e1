import { accidentalEmphasis } from './accidental-emphasis';
import { ambiguousHeading } from './ambiguous-heading';
import { brokenList } from './broken-list';
import { brokenTable } from './broken-table';
import { collapsedLineBreak } from './collapsed-line-break';
import { displacedFrontMatter } from './displaced-front-matter';
import { foreignSyntax } from './direct/foreign-syntax';
import { refusedMessage } from './direct/refused-message';
import { unescapedValue } from './direct/unescaped-value';
import { emptyMessage } from './empty-message';
import { gluedFence } from './glued-fence';
import { gluedRule } from './glued-rule';
import { headingSpace } from './heading-space';
import { hiddenText } from './hidden-text';
import { inputLimit } from './input-limit';
import { leakedReasoning } from './leaked-reasoning';
import { literalNewline } from './literal-newline';
import { localImage } from './local-image';
import { INPUT_RULES } from './input-rules';
import { markerBreaksMarkup } from './marker-breaks-markup';
import { markerInCode } from './marker-in-code';
import { markerTypo } from './marker-typo';
import { mergedMessage } from './merged-message';
import { messageTooLong } from './message-too-long';
import { missingKeyword } from './missing-keyword';
import { nestedFence } from './nested-fence';
import { nothingSent } from './nothing-sent';
import { runawayLink } from './runaway-link';
import { terminalArtifact } from './terminal-artifact';
import { tooManyMessages } from './too-many-messages';
import { unclosedEmphasis } from './unclosed-emphasis';
import { unclosedFence } from './unclosed-fence';
import { unsupportedSyntax } from './unsupported-syntax';
import { wrappedReply } from './wrapped-reply';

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
  hiddenText,
  nothingSent,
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
