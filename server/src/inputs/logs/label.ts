import { field } from '../../engine/service';

/** What the author of a run chose comes before what a service made up. */
const LABEL_PATHS = [
  ['prompt', 'label'],
  ...['custom_id', 'key', 'question_id', 'id', 'uid', 'uuid', 'message_id', 'messageId', 'msgId'].map((key) => [key]),
];
const MAX_LENGTH = 80;

/** What a record calls itself, as one short line. */
export function labelOf(record: unknown): string | undefined {
  for (const path of LABEL_PATHS) {
    const value = field(record, ...path);
    if (typeof value !== 'string' && typeof value !== 'number') continue;
    const line = oneLine(String(value));
    if (line !== '') return line;
  }
  return undefined;
}

/** Any text, cut down to a label. */
export function oneLine(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > MAX_LENGTH ? `${line.slice(0, MAX_LENGTH - 1).toWellFormed()}…` : line;
}
