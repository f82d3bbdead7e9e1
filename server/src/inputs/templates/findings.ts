import { Analysis, byPosition, hasSteeredFence, isDirect, overlaps, speaker } from '../../engine/service';
import type { Finding, Fix, Settings } from '../../engine/service';
import { placeFinding, type Embedded } from '../embedded';
import { withTheValues } from './notes';
import type { Sampled } from './sampled';

/** As written, a template holds all its branches at once and none of its values, so only a rendering can tell these. */
const OF_THE_WHOLE = ['message-too-long', 'too-many-messages', 'missing-keyword'];
const OF_FENCES = ['unclosed-fence', 'glued-fence', 'nested-fence'];

/** The findings of a template as it is `written`, with its faults and what only its renderings show. */
export function templateFindings(
  written: Analysis,
  scenarios: Sampled[],
  analysisOf: (scenario: number) => Analysis = () => new Analysis(written.settings),
): Finding[] {
  const { text, settings } = written;
  const origin = scenarios[0]?.written;
  const isRendered = scenarios.some(({ rendered }) => rendered);
  const hidesFences = scenarios.length > 0 && hasSteeredFence(text, settings.tags);
  const untold = [...(isRendered ? OF_THE_WHOLE : []), ...(hidesFences ? OF_FENCES : [])];
  // JSON is posted as it is, whoever sends the replies.
  const asWritten = origin?.isBody ? new Analysis(posting(settings)) : written;
  const own = asWritten
    .update(text, origin)
    .findings()
    .findings.filter(({ rule }) => !untold.includes(rule));
  return scenarios.reduce(
    (all, sampled, index) =>
      withRenderedFindings(
        all,
        sampled,
        written,
        sampled.settings ? new Analysis(sampled.settings) : analysisOf(index),
      ),
    [...own, ...faultsOf(written, scenarios)].sort(byPosition),
  );
}

const posting = (settings: Settings): Settings => ({
  ...settings,
  kind: 'reply',
  sender: isDirect(settings) ? settings.sender : 'direct',
});

function faultsOf(written: Analysis, scenarios: Sampled[]): Finding[] {
  const errors = scenarios.flatMap(({ error }) => error ?? []).map((error) => ({ ...error, isFatal: true }));
  const faults = [...errors, ...(scenarios[0]?.unknownCalls ?? [])];
  return faults
    .filter(({ start }, index) => faults.findIndex((other) => other.start === start) === index)
    .flatMap(({ rule = 'template-error', isFatal, message, start, end }) => {
      const level = written.settings.rules[rule] ?? 'error';
      if (level === 'off') return [];
      // Most programs add functions of their own, so an unknown one is no more than a note.
      const severity = isFatal || level === 'hint' ? level : 'info';
      return written.unignored<Finding>(rule, [{ rule, severity, message, start, end, fixes: [] }]);
    });
}

/** The template's `own` findings, and those that appear only in its rendering, placed in the template. */
function withRenderedFindings(
  own: Finding[],
  { rendered, scenario }: Sampled,
  written: Analysis,
  analysis: Analysis,
): Finding[] {
  if (!rendered) return own;
  const prefix = withTheValues(speaker(analysis.settings.locale), scenario?.chosen);
  const all = [...own];
  for (const finding of analysis.update(rendered.text, rendered.origin).findings().findings) {
    const placed = { ...inTemplate(finding, rendered, written), message: prefix + finding.message };
    const isSame = (other: Finding) =>
      other.rule === placed.rule && (overlaps(other, placed) || other.start === placed.start);
    if (!all.some(isSame)) all.push(...written.unignored(placed.rule, [placed]));
  }
  return all.sort(byPosition);
}

function inTemplate(finding: Finding, rendered: Embedded, { post, text }: Analysis): Finding {
  const placed = placeFinding(finding, rendered);
  if (!post) return placed;
  if (finding.rule === 'collapsed-line-break') return { ...placed, fixes: lineBreakFix(finding, rendered, text) };
  const hasLoop = finding.rule === 'message-too-long' && Boolean(rendered.origin?.items.length);
  return { ...placed, ...(hasLoop && post.loopBefore(placed.start)) };
}

/** The line that runs into the next turn of a loop shows only in a rendering, but its newline is the template's own. */
function lineBreakFix({ fixes: [fix] }: Finding, { toSource }: Embedded, template: string): Fix[] {
  const edit = fix?.edits[0];
  if (!fix || !edit) return [];
  const newline = toSource({ start: edit.start, end: edit.start + 1 });
  if (!/^[\r\n]$/.test(template.slice(newline.start, newline.end))) return [];
  const at = newline.start - Number(template[newline.start - 1] === '\r');
  return [{ ...fix, edits: [{ ...edit, start: at, end: at }] }];
}
