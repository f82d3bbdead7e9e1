import { byPosition } from '../text/edits';
import type { Settings } from '../options/settings';
import { usesMarkers } from '../markdown/named-markers';
import type { ParsedText } from '../markdown/parsed-text';
import type { Finding, Severity } from '../types';
import { forDirectSender } from './direct';
import { TEXT_RULES } from './index';
import { moveFix } from './problem';
import type { Sending, Rule } from './rule';

export interface Findings {
  /** In source order. */
  findings: Finding[];
  /** The rules that have more than were asked for. */
  capped: Set<string>;
}

export interface Query {
  mostPerRule?: number;
  /** Whether to report what ignore comments silence, as for a text that a model wrote. */
  unsilenced?: boolean;
}

export function runRules(
  parsed: ParsedText,
  sending: Sending,
  { mostPerRule = Infinity, unsilenced }: Query,
): Findings {
  const { settings } = parsed.env;
  const { isReply, post } = sending;
  const inScope = {
    any: true,
    reply: isReply,
    markers: settings.chunking.enabled && (isReply || usesMarkers(parsed)),
  };
  const findings: Finding[] = [];
  const capped = new Set<string>();

  const all: readonly Rule[] = TEXT_RULES;

  for (const rule of post ? all.flatMap((each) => forDirectSender(each, post) ?? []) : all) {
    const severity = severityOf(rule, settings);
    if (!severity || !inScope[rule.scope]) continue;
    let count = 0;
    for (const found of rule.check(parsed, sending)) {
      if (!unsilenced && parsed.document.isSilenced(rule.id, found)) continue;
      if (++count > mostPerRule) {
        capped.add(rule.id);
        break;
      }
      const { start, end, message, fixes } = found;
      findings.push({ rule: rule.id, severity, message, start, end, fixes: fixes.map((fix) => moveFix(fix, start)) });
    }
  }
  return { findings: findings.sort(byPosition), capped };
}

/** For findings that come from several runs. */
export function limited<T extends Pick<Finding, 'rule'>>(
  all: T[],
  mostPerRule: number,
): { findings: T[]; capped: Findings['capped'] } {
  const counts = new Map<string, number>();
  const capped = new Set<string>();
  const findings = all.filter(({ rule }) => {
    const count = (counts.get(rule) ?? 0) + 1;
    counts.set(rule, count);
    if (count > mostPerRule) capped.add(rule);
    return count <= mostPerRule;
  });
  return { findings, capped };
}

function severityOf(
  { id, severity, literalSeverity = severity }: Rule,
  { rules, chunking }: Settings,
): Severity | undefined {
  const level = rules[id] ?? (chunking.mode === 'literal' ? literalSeverity : severity);
  return level === 'off' ? undefined : level;
}
