import { jsonValue, stringField } from '../../engine/service';
import { turnsAtField } from './field';
import { streamPartOf, type StreamPart } from './fragments';
import { labelOf } from './label';
import { MAX_RECORD_LENGTH } from './records';
import { guessedTurnsOf, isBareText, isMessage, turnsOf } from './shapes';
import type { Turn } from './turn';

/** What a record holds, apart from its neighbours. `turns` is absent when it is not JSON. */
export interface Contents {
  turns?: Turn[];
  /** Where there are no `turns`: those that its keys suggest. */
  guessed?: Turn[];
  /** What later records may quote it by. */
  ids: string[];
  label?: string;
  /** Strings of one line and nothing else, as any list of words has. */
  isInconclusive?: boolean;
  /** It is one message, so it lacks no reply. */
  isMessage?: boolean;
  streamPart?: StreamPart;
}

const ID_PATHS = [['msgId'], ['messageId'], ['processQueryKey'], ['response', 'processQueryKey'], ['id']];

export function contentsOf(source: string, field: string | undefined): Contents {
  // Files that were joined end to end have a byte order mark on inner lines.
  const value = source.length > MAX_RECORD_LENGTH ? undefined : jsonValue(source.replace(/^\uFEFF/, ''));
  return value === undefined ? { ids: [] } : contentsOfValue(value, field);
}

/** With `field`, the replies are at that path and nowhere else. */
export function contentsOfValue(value: unknown, field: string | undefined): Contents {
  const turns = field === undefined ? turnsOf(value) : turnsAtField(value, field);
  return {
    turns,
    guessed: field === undefined && turns.length === 0 ? guessedTurnsOf(value) : undefined,
    ids: ID_PATHS.flatMap((path) => stringField(value, ...path) ?? []),
    label: labelOf(value),
    isInconclusive: isBareText(value) && !turns.some((turn) => 'text' in turn && turn.text.trim().includes('\n')),
    isMessage: isMessage(value),
    streamPart: streamPartOf(value),
  };
}
