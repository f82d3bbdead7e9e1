import { readFileSync, statSync } from 'node:fs';
import { decode } from './encoding';
import { InputError } from './input-error';

const MAX_BYTES = 4 * 2 ** 20;

/** Whether anything has this name. A folder that we may not enter holds nothing. */
export function exists(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

/** Reads a configuration or sample file. A repository chooses these paths, so a device or a huge file is refused. */
export function readSideFile(path: string): string {
  const stats = statSync(path);
  if (!stats.isFile()) throw new InputError('it is not a regular file');
  if (stats.size > MAX_BYTES) throw new InputError('it is larger than the limit of 4 MB');
  return decode(readFileSync(path)).text;
}
