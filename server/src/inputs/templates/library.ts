// The files that a configuration's `templates` names.
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { globMatcher } from '../glob';
import { findIncluded } from './includes';

/**
 * A glob mostly names a folder on the server, such as /etc/alertmanager/templates. So the longest end of that path
 * is taken that exists beside the configuration. Only the file's name may hold a wildcard.
 */
export function filesOf(glob: string, config: string, workspace?: string): string[] {
  const folders = dirname(glob)
    .split(/[\\/]/)
    .filter((name) => name !== '' && name !== '.');
  const isNamed = globMatcher([basename(glob)]);
  for (let dropped = 0; dropped <= folders.length; dropped++) {
    const route = join(...folders.slice(dropped), '.');
    const names = namesIn(join(dirname(config), route)).filter(isNamed);
    const files = names.sort().flatMap((name) => findIncluded(join(route, name), config, workspace) ?? []);
    if (files.length > 0) return files;
  }
  return [];
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
