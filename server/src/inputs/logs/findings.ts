import {
  Analysis,
  byPosition,
  RULES,
  shifted,
  sizeOf,
  speaker,
  type Finding,
  type Range,
  type Rendered,
  type RuleId,
  type Say,
  type Settings,
} from '../../engine/service';
import type { Embedded } from '../embedded';
import { nodeAt } from '../json/outline';
import { parseJson } from '../json/parse';
import type { EmptyReply, LogEntry, LogRecord, Reply } from './conversation';
import { MAX_RECORD_LENGTH, type RawRecord } from './records';
import { settingsKey, settingsOfReply, type LogSettings } from './settings';
import { outlineOf, spellingOf } from './spelling';
import { webhookFaults, type WebhookBody, type WebhookFault } from './webhook';

/** Gives the findings of a reply's text. A caller may put a cache here. */
export type TextChecker = (reply: Reply) => Finding[];

/** One analysis serves all replies to a platform, so that a reply that is interrupted is taken up where it stopped. */
export function analyser(settings: LogSettings, pace?: () => void): (reply: Reply) => Analysis {
  const analyses = new Map<string, Analysis>();
  return (reply) => {
    const key = settingsKey(reply);
    const analysis = analyses.get(key) ?? new Analysis(settingsOfReply(settings, reply), pace);
    analyses.set(key, analysis);
    return analysis.update(reply.text);
  };
}

export function textChecker(settings: LogSettings, analysisOf = analyser(settings)): TextChecker {
  // A person wrote a YAML file's ignore comments, and a model a log's.
  const unsilenced = settings.container !== 'yaml';
  return (reply) => analysisOf(reply).findings({ unsilenced }).findings;
}

/** A reply's text, mapped through its escapes to offsets in the log. */
export const replyInLog = (record: RawRecord, reply: Reply | EmptyReply): Embedded =>
  spellingOf(record, reply).embedded;

/** The findings of every entry of a record, in order, at offsets in the log and with fixes that are escaped for it. */
export function checkRecord(record: LogRecord, settings: Settings, checkText = textChecker(settings)): Finding[] {
  return record.entries.flatMap((entry) => checkEntry(record, entry, settings, checkText)).sort(byPosition);
}

/** As `checkRecord`, for one entry. */
export function checkEntry(
  record: RawRecord,
  entry: LogEntry,
  settings: Settings,
  checkText = textChecker(settings),
): Finding[] {
  const say = speaker(settings.locale);
  if (entry.type === 'broken') return leveled(whyBroken(record, say), settings);
  if (entry.type !== 'reply') return [];

  const inText = entry.template?.findings ?? checkText(entry);
  const inBody = bodyFaults(record, entry, settings).flatMap((fault) => leveled(fault, settings));
  if (inText.length === 0) return inBody;
  const { embedded, respell } = spellingOf(record, entry);
  const placed = inText.map((finding) => {
    const fixes = finding.fixes.flatMap((fix) => {
      const edits = respell(fix);
      return edits ? { title: fix.title, safe: false, edits } : [];
    });
    return { ...finding, ...embedded.toSource(finding), fixes };
  });
  return [...inBody, ...placed];
}

interface Fault extends Range {
  rule: RuleId;
  message: string;
}

function leveled({ rule, message, start, end }: Fault, { rules }: Settings): Finding[] {
  const severity = rules[rule] ?? RULES.find(({ id }) => id === rule)?.severity ?? 'off';
  return severity === 'off' ? [] : [{ rule, severity, message, start, end, fixes: [] }];
}

function sizeOfBody(record: RawRecord, { path, size }: WebhookBody): number {
  const { start, end } = nodeAt(outlineOf(record), path);
  // Indentation is the logger's doing, but escapes are likely the sender's.
  return size ?? sizeOf(record.source.slice(start, end).replace(/[\r\n]\s*/g, ''), 'utf8');
}

/** What holds a text of a logged request to its own limit, which may not be that of its target's usual request. */
export function originOf(record: RawRecord, { webhook }: Reply): Rendered | undefined {
  const gauge = webhook && (webhook.text.measure?.() ?? webhook.measure?.(sizeOfBody(record, webhook)));
  return gauge && { type: 'rendering', items: [], gauge };
}

function bodyFaults(record: RawRecord, reply: Reply, settings: Settings): Fault[] {
  if (!reply.webhook) return [];
  const body = nodeAt(outlineOf(record), reply.webhook.path);
  const rangeOf = (at: WebhookFault['at']): Range => {
    if ('start' in at) return replyInLog(record, reply).toSource(at);
    const node = nodeAt(body, at);
    const { start, end } = node.key ?? node;
    return shifted({ start, end }, record.start);
  };
  const faults = webhookFaults(reply.webhook, sizeOfBody(record, reply.webhook), settings);
  return faults.map(({ rule, message, at }) => ({ rule, message, ...rangeOf(at) }));
}

/** Why a record could not be read, and where. */
export function whyBroken({ number, source, start, fault: known }: RawRecord, say: Say): Fault {
  if (known) return { rule: 'broken-record', message: known.wording(say), ...shifted(known, start) };
  if (source.length > MAX_RECORD_LENGTH) {
    const message = say(
      `Record ${number} was skipped: it is longer than the limit of 64 MB.`,
      `已跳过第 ${number} 条记录：它超过了 64 MB 的上限。`,
    );
    return { rule: 'input-limit', message, start, end: start + 1 };
  }
  const unexplained = { start: 0, end: source.length, reason: 'invalid symbol', chineseReason: '有无效的字符' };
  const fault = parseJson(source, false).fault ?? unexplained;
  const message = say(
    `Record ${number} was skipped: it is not valid JSON (${fault.reason}).`,
    `已跳过第 ${number} 条记录：它不是有效的 JSON（${fault.chineseReason}）。`,
  );
  return {
    rule: 'broken-record',
    message,
    start: start + Math.min(fault.start, source.length - 1),
    end: start + fault.end,
  };
}
