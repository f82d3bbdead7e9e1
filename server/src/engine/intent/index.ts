// Every rule by which a text is read as it was meant. docs/rewriting.md states each.
import type { BlockIntent } from '../markdown/blocks/reader';
import type { Intent } from '../markdown/deviation';
import { grammarOf, type Grammar, type Intents } from '../markdown/grammar';
import type { InlineIntent } from '../markdown/inline/reader';
import type { Settings } from '../options/settings';
import { isVerbatim } from '../targets';
import { addressEnd, literalBrackets, spacedAddress } from './delimiters/addresses';
import { literalBackslashes } from './delimiters/backslashes';
import { boldByPunctuation, emphasis, literalSigns, paddedBold } from './delimiters/emphasis';
import { comparison, labelledLine, schedule } from './delimiters/line-starts';
import { boxTable, drawnRule } from './drawings/boxes';
import { drawnItem } from './drawings/bullets';
import { displayFormula, formula } from './formulas';
import { formattingBlock } from './html/blocks';
import { detailsEnd, formattingTags, namedTag, openComment } from './html/inline';
import { alertLabel, slackLink } from './html/other-dialects';
import { lineAfterList } from './lists/lazy-lines';
import { leadingZero, signedLine, writtenNumber } from './lists/markers';
import { indentedItem, shallowItem } from './lists/nesting';
import { program } from './programs';
import { nearTable, overlongRow, spacedRows } from './tables/near-tables';
import { ruledTable } from './tables/ruled-tables';

/**
 * The rules that are on, in the order in which they are tried. One with a finding is off when that is, and the others
 * are switched by the option `guess`. A document is read as GitHub reads it, but for bold that fails, which it is told of.
 */
function intentsFor(settings: Settings, isReply: boolean): Intents {
  const { guess, rules } = settings;
  const rewrites = isReply && !isVerbatim(settings);
  const when = <T>(isOn: boolean, ...intents: T[]): T[] => (isOn ? intents : []);
  const unlessOff = ({ rule = '' }: Intent) => rules[rule] !== 'off';

  const blocks: BlockIntent[] = [
    ...when(rewrites && guess.html, formattingBlock),
    ...when(isReply, ruledTable),
    ...when(rewrites && guess.programs, program),
    ...when(rewrites && guess.drawings, boxTable, drawnRule, drawnItem),
    ...when(guess.formulas, displayFormula),
    ...when(rewrites, labelledLine),
    ...when(isReply, comparison, schedule, signedLine, leadingZero, shallowItem, indentedItem),
    ...when(isReply, nearTable, spacedRows, overlongRow, lineAfterList, writtenNumber(rewrites)),
  ];
  const inlines: InlineIntent[] = [
    ...when(rewrites, openComment),
    ...when(guess.formulas, formula),
    ...when(isReply, literalBackslashes, addressEnd, spacedAddress, literalBrackets),
    emphasis([...when(isReply, literalSigns), boldByPunctuation, paddedBold].filter(unlessOff)),
    ...when(rewrites && guess.html, slackLink, alertLabel, namedTag, detailsEnd, formattingTags),
  ];
  return { isReply, blocks: blocks.filter(unlessOff), inlines: inlines.filter(unlessOff) };
}

const grammars = new WeakMap<Settings, Map<string, Grammar>>();

/** `literal`: whether markers split in code too. */
export function grammarFor(settings: Settings, kind: 'reply' | 'document', literal = false): Grammar {
  const { chunking, tags } = settings;
  const known = grammars.get(settings) ?? new Map<string, Grammar>();
  const key = `${kind} ${String(literal)}`;
  const syntax = { markers: chunking.enabled ? chunking.markers : [], literal };
  const grammar = known.get(key) ?? grammarOf(syntax, tags, intentsFor(settings, kind === 'reply'));
  grammars.set(settings, known.set(key, grammar));
  return grammar;
}
