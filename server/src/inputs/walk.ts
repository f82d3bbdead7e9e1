import { readdirSync, statSync, type Dirent } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { exists, readSideFile } from './side-file';

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

export interface Walk {
  /** Whether to give a file. */
  wants: (path: string) => boolean;
  /** Whether to look in a folder that is not ignored. By default, all. */
  enters?: (folder: string) => boolean;
  /** A folder could not be listed. The walk goes on. */
  onError: (folder: string, error: unknown) => void;
}

const NEVER_ENTERED = new Set(['.git', 'node_modules']);

/**
 * The files under the absolute folder `root`, by name, without those that a `.gitignore` excludes. Links to folders are
 * not followed. An ignored folder is still read when it is the one asked for.
 */
export function* walk(root: string, options: Walk): Generator<string> {
  const above = ancestorsInRepository(root).flatMap(ignoreFileIn);
  yield* visit(root, isIgnored(root, true, above) ? [] : above, options);
}

function* visit(folder: string, above: IgnoreFile[], options: Walk): Generator<string> {
  let entries: Dirent[];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    options.onError(folder, error);
    return;
  }
  const ignoreFiles = [...above, ...ignoreFileIn(folder)];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      const skipped =
        NEVER_ENTERED.has(entry.name) || options.enters?.(path) === false || isIgnored(path, true, ignoreFiles);
      if (!skipped) yield* visit(path, ignoreFiles, options);
    } else if (options.wants(path) && !isIgnored(path, false, ignoreFiles) && (entry.isFile() || linksToFile(path))) {
      yield path;
    }
  }
}

const linksToFile = (path: string): boolean => exists(path) && statSync(path).isFile();

/** From the top of the Git repository down to the parent of `folder`. Outside a repository, from the current folder. */
function ancestorsInRepository(folder: string): string[] {
  const ancestors: string[] = [];
  for (let current = folder; !exists(join(current, '.git'));) {
    if (dirname(current) === current)
      return ancestors.includes(process.cwd()) ? ancestors.slice(ancestors.indexOf(process.cwd())) : [];
    current = dirname(current);
    ancestors.unshift(current);
  }
  return ancestors;
}

function ignoreFileIn(folder: string): IgnoreFile[] {
  const path = join(folder, '.gitignore');
  try {
    return exists(path) ? [{ folder, rules: ignore().add(readSideFile(path)) }] : [];
  } catch {
    // As Git does, go on without it: that checks more files, never fewer.
    return [];
  }
}

/** The deepest file with a word on the path decides. */
function isIgnored(path: string, isFolder: boolean, ignoreFiles: IgnoreFile[]): boolean {
  for (const { folder, rules } of ignoreFiles.toReversed()) {
    const name = relative(folder, path).replaceAll(sep, '/') + (isFolder ? '/' : '');
    const verdict = ignore.isPathValid(name) ? rules.test(name) : undefined;
    if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
  }
  return false;
}
