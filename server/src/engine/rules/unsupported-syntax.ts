import { isBlank } from '../text/lines';
import { platformName, TARGETS } from '../targets';
import { closedUp } from '../text/locale';
import type { ParsedText } from '../markdown/parsed-text';
import { gluedRule } from './glued-rule';
import { disjoint, overlaps, partitionPoint } from '../text/edits';
import type { Change } from '../types';
import { problem } from './problem';
import { ambiguousHeading } from './ambiguous-heading';
import { displacedFrontMatter } from './displaced-front-matter';
import { fallbackOf } from './fallbacks';
import { emptyFirstCells } from './fill-down';
import type { Rule, Sending } from './rule';
import { firstLineOf, ofPlan, writeChange } from './sent';
import { WholeFixes } from './whole-fixes';

/** Where another rule asks whether hyphens are a rule or an underline, a note that takes them for one would confuse. */
function questionedHyphens(parsed: ParsedText, sending: Sending): (change: Change) => boolean {
  const asked = disjoint(
    [gluedRule, ambiguousHeading, displacedFrontMatter]
      .filter(({ id }) => parsed.env.settings.rules[id] !== 'off')
      .flatMap((rule) =>
        [...rule.check(parsed, sending)].filter((found) => !parsed.document.isSilenced(rule.id, found)),
      ),
  );
  return (change) => {
    if (change.kind !== 'rule' && change.kind !== 'heading') return false;
    const nearest = asked[partitionPoint(asked, ({ end }) => end <= change.start)];
    return nearest !== undefined && overlaps(nearest, change);
  };
}

/** What is dropped was never meant for the reader, and neither was a comment. */
const isUnseen = ({ kind, text }: Change, written: string): boolean =>
  isBlank(text) ||
  (kind === 'html' && written.includes('<!--') && !/!--|</.test(text + written.replace(/<!--[^]*?-->/g, '')));

/** Any other change of a link leaves no link. */
const showsRealHost = ({ kind, text }: Change, written: string): boolean =>
  kind === 'link' && /^(?:\[|<a\s)/i.test(written) && /\)(?:\]\(|<\/a)/i.test(text);

export const unsupportedSyntax: Rule<'unsupported-syntax'> = {
  id: 'unsupported-syntax',
  summary: 'Syntax that the platform does not support, and that is rewritten when sending.',
  severity: 'info',
  scope: 'reply',
  check: ofPlan(function* (plan, parsed, sending) {
    const { text } = parsed;
    const { settings, say } = parsed.env;
    const { mentions } = TARGETS[settings.target];
    const label = platformName(settings.target, say);
    const title = say('Write it as it is sent', '改写为实际发送的形式');
    const inert = say(
      `A reply notifies nobody, so ${label} is sent this as text. Use the "mentions" option, or add "mention" to "keep".`,
      closedUp(
        `回复中的文字不会提醒任何人，因此这里会作为文字发送到 ${label}。请使用“mentions”选项，或在“keep”中加入“mention”。`,
      ),
    );
    const misleading = say(
      'This label names one site and the link leads to another, so the real one is added to it.',
      '链接文字写的是一个网站，实际却指向另一个，因此发送时会补上真实的网站。',
    );
    const isQuestioned = questionedHyphens(parsed, sending);
    const fixes = new WholeFixes(text, plan.cleanings);
    for (const change of plan.changesOf((kind) => kind !== 'spacing' && kind !== 'line-break')) {
      const written = text.slice(change.start, change.end);
      if (showsRealHost(change, written)) {
        yield problem(firstLineOf(text, change), misleading, writeChange(title, text, change));
        continue;
      }
      const [name, sentAs] = fallbackOf(change, written, settings, say) ?? [];
      if (!name || !sentAs || isUnseen(change, written) || isQuestioned(change)) continue;
      const mention = change.kind === 'html' && mentions?.written && written.match(mentions.written)?.[0];
      if (mention && !mention.startsWith('</')) yield problem(firstLineOf(text, change), inert);
      if (mention) continue;
      const message = say(
        `${label} does not support ${name}, so this is sent as ${sentAs}. The preview shows how.`,
        closedUp(`${label} 不支持${name}，发送时会改为${sentAs}。可在预览中查看效果。`),
      );
      const edits = fixes.editsFor(change);
      yield problem(
        firstLineOf(text, change),
        message,
        ...(edits.length > 0 ? [writeChange(title, text, ...edits)] : []),
      );
      if (change.kind === 'table' && !settings.fillDown) yield* emptyFirstCells(text, change, say);
    }
  }),
};
