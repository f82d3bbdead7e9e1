import type { WholeLog } from './conversation';
import type { LogReading } from './settings';
import { readTable } from './table';
import { readYaml } from './yaml';

/** Whether the file cannot be cut into records before it is parsed. */
export const isReadWhole = ({ container = 'json' }: LogReading): boolean => container !== 'json';

/** A table or YAML. */
export function readWhole(text: string, { container, field, isFieldRequired }: LogReading): WholeLog {
  const read = container === 'table' ? readTable : readYaml;
  const log = read(text, field);
  if (log.records.length > 0 || log.hasField || field === undefined || isFieldRequired) return log;
  const withoutField = read(text);
  return withoutField.records.length > 0 ? withoutField : log;
}
