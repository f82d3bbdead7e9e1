import { statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { holdsMarkdown, isSought, mayBeRequest } from '../inputs/file-type';
import { globMatcher, splitGlob } from '../inputs/glob';
import { InputError, reasonOf } from '../inputs/input-error';
import { exists } from '../inputs/side-file';
import { walk, type Walk } from '../inputs/walk';
import { fail } from './terminal';

const STANDARD_INPUT = '-';
export const STANDARD_INPUT_NAME = '<stdin>';

export interface Source {
  /** As it is shown: relative to the current folder, if it is inside. */
  name: string;
  /** Absolute. Standard input has none. */
  file?: string;
  /** Whether the user gave this very file, and not a folder or glob that holds it. */
  named: boolean;
  /** The folder in which a search found it. */
  root?: string;
}

export function displayName(path: string): string {
  const inside = relative('.', path);
  return (inside.split(sep, 1)[0] === '..' || isAbsolute(inside) ? path : inside || '.').replaceAll(sep, '/');
}

function sourceNamed(argument: string): Source {
  if (argument === STANDARD_INPUT) return { name: STANDARD_INPUT_NAME, named: true };
  const file = resolve(argument);
  return { name: displayName(file), file, named: true };
}

/** For a command that takes one input. With none, it reads a pipe, but does not wait on a keyboard. */
export function singleSource(argument: string | undefined): Source {
  if (argument === undefined && process.stdin.isTTY)
    throw new InputError('name a file, or "-" to read standard input.');
  return sourceNamed(argument ?? STANDARD_INPUT);
}

/** The files that the arguments stand for, each once. */
export function findSources(paths: string[]): Source[] {
  const sources = new Map<string | undefined, Source>();
  for (const argument of paths) {
    const batch = (argument === STANDARD_INPUT ? undefined : sourcesIn(argument)) ?? [sourceNamed(argument)];
    for (const source of batch) if (source.named || !sources.has(source.file)) sources.set(source.file, source);
  }
  return [...sources.values()];
}

const isOurs = (path: string) => isSought(path) && (holdsMarkdown(path, '') || mayBeRequest(path));
const onError: Walk['onError'] = (folder, error) => fail(`${displayName(folder)}: ${reasonOf(error)}`);

const search = (root: string, options: Omit<Walk, 'onError'>): Source[] =>
  Array.from(walk(root, { ...options, onError }), (file) => ({ name: displayName(file), file, named: false, root }));

/** Nothing for a plain file. A name that exists is never taken as a glob, as `[id].md` might be. */
function sourcesIn(argument: string): Source[] | undefined {
  if (exists(argument))
    return statSync(argument).isDirectory() ? search(resolve(argument), { wants: isOurs }) : undefined;
  const { base, glob } = splitGlob(argument.replaceAll(sep, '/'));
  if (glob === '') return undefined;

  const root = resolve(base);
  const inside = (path: string) => relative(root, path).replaceAll(sep, '/');
  const isMatch = globMatcher([glob]);
  const depth = glob.includes('**') ? Infinity : glob.split('/').length;
  // "docs/*" means the files that we know; "docs/*.txt" means what it says.
  const wants = (path: string) => isMatch(inside(path)) && (!glob.endsWith('*') || isOurs(path));
  const enters = (folder: string) => inside(folder).split('/').length < depth;
  const sources = exists(root) ? search(root, { wants, enters }) : [];
  if (sources.length === 0) fail(`${argument}: no file matches`);
  return sources;
}
