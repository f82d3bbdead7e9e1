import type { Settings } from '../../options/settings';
import type { Fault } from '../../receive';
import { overlaps, removal, replacement } from '../../text/edits';
import { speaker } from '../../text/locale';
import type { Rule } from '../rule';
import { firstLineOf } from '../sent';
import { ownFormFix, signsOf } from './foreign-syntax';
import { perSketch, type Found, type Reading } from './reading';

/** Telegram's Markdown has these itself, so a fault at one of their signs is no matter of dialect. */
const IN_MARKDOWN = /^(?:italic|code|fence)$/;

function fixOf(fault: Fault, reading: Reading, settings: Settings): Found['fix'] {
  const { sketch, rewriter } = reading;
  const say = speaker(settings.locale);
  const isHtml = settings.parseMode === 'HTML';
  const markup = rewriter.markup.find(
    (each) =>
      (each.kind === 'table'
        ? /[-|]/.test(sketch.text.charAt(fault.start))
        : isHtml || each.isHtml === true || !IN_MARKDOWN.test(each.kind)) &&
      signsOf(each).some((sign) => overlaps(sign, fault)),
  );
  const own = markup && ownFormFix(markup, reading, settings);
  if (own?.edits?.length) return own;
  if (settings.target !== 'telegram') return undefined;

  if (fault.syntax === 'stray-end-tag' && !markup)
    return { title: say('Remove it', '删除'), edits: sketch.placed([removal(fault)]) };
  const isSign = fault.syntax === 'bare-character' || fault.syntax === (isHtml ? 'unknown-tag' : 'unclosed');
  if (!isSign || (isHtml && markup)) return undefined;
  const signs = Array.from(sketch.text.slice(fault.start, fault.end).matchAll(isHtml ? /[<>]/g : /[^]/g));
  const edits = signs.map(({ 0: sign, index }) =>
    replacement(
      { start: fault.start + index, end: fault.start + index + 1 },
      !isHtml ? `\\${sign}` : sign === '<' ? '&lt;' : '&gt;',
    ),
  );
  return { title: say('Escape it', '转义'), edits: edits.length > 0 ? sketch.placed(edits) : undefined };
}

/** "---" is one fault, and not three. */
function joined(faults: Fault[]): Fault[] {
  const runs: Fault[] = [];
  for (const fault of faults) {
    const last = runs.at(-1);
    if (last?.end === fault.start && last.message === fault.message && fault.syntax === 'bare-character')
      last.end = fault.end;
    else runs.push({ ...fault });
  }
  return runs;
}

export const refusedMessage: Rule<'refused-message'> = {
  id: 'refused-message',
  summary: 'A message that the platform would refuse.',
  severity: 'error',
  scope: 'reply',
  check: perSketch((reading, { isTemplate, route, settings }) => {
    const { sketch, faults } = reading;
    const refusals = faults.filter(
      ({ kind, refused }) => refused && (kind === 'syntax' || (kind === 'empty' && !isTemplate && !route.showsTitle)),
    );
    const fixed = new Set<number>();
    return joined(refusals).flatMap((fault) => {
      const fix = fixOf(fault, reading, settings);
      // One fix may mend many faults, as for the two tags of an element or the pipes of a table.
      const first = fix?.edits?.[0]?.start;
      if (first !== undefined && fixed.has(first)) return [];
      if (first !== undefined) fixed.add(first);
      return { ...firstLineOf(sketch.text, fault), message: fault.message, fix };
    });
  }),
};
