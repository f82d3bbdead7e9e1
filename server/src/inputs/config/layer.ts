import { dirname, relative, resolve, sep } from 'node:path';
import { homedir } from 'node:os';
import { configSchema, validate, type Locale, type Options, type Wording } from '../../engine/service';
import { globMatcher } from '../glob';
import { readBotConfig } from './bot-config';
import type { LayerProblem } from './problem';

/** The engine's options, and the one that the reader of a log takes. */
export type FileOptions = Options & { field?: string };

/** `.chatmd.json` or the editor's settings, ready to be asked about any file. */
export interface Layer {
  /** In rising order of precedence. A bot's limit depends on the `target`. */
  optionsFor: (path: string | undefined, target: string) => FileOptions[];
  /** The one that it sets for all files. */
  locale?: Locale;
  problems: LayerProblem[];
  /** The bot configurations that it names. */
  files: string[];
}

interface Section {
  options: (target: string) => FileOptions[];
  matches: (path: string | undefined) => boolean;
}

/** Paths and globs are relative to `folder`. Unless `trusted`, no `botConfig` is opened. */
export function buildLayer(input: unknown, folder: string | undefined, trusted: boolean): Layer {
  const validated = validate(configSchema, input);
  const problems: LayerProblem[] = validated.problems;
  const files: string[] = [];

  function withBot(
    { botConfig, ...options }: FileOptions & { botConfig?: string },
    at: LayerProblem['path'],
  ): Section['options'] {
    if (botConfig === undefined) return () => [options];
    const report = (rest: Wording, isHarmless?: boolean) =>
      problems.push({ path: [...at, 'botConfig'], wording: (say) => `"botConfig" ${rest(say)}`, isHarmless });
    if (!trusted) {
      report((say) => say('is not read in a workspace that is not trusted.', '在不受信任的工作区中不会被读取。'));
      return () => [options];
    }
    const path = resolve(folder ?? homedir(), botConfig.replace(/^~(?=[\\/])/, homedir));
    files.push(path);
    const botOptions = readBotConfig(path, report);
    return (target) => [botOptions(target), options];
  }

  const { overrides = [], ...general } = validated.value;
  delete general.$schema;
  const sections: Section[] = [
    { options: withBot(general, []), matches: () => true },
    ...overrides.map(({ files: globs, ...options }, index) => ({
      options: withBot(options, ['overrides', index]),
      matches: matcher(globs, folder),
    })),
  ];
  return {
    optionsFor: (path, target) => sections.flatMap(({ options, matches }) => (matches(path) ? options(target) : [])),
    locale: general.locale,
    problems,
    files,
  };
}

/** As in `.gitignore`: a glob without a slash matches at any depth, a folder matches all in it, and `!` excepts. */
function matcher(globs: string[], folder: string | undefined): Section['matches'] {
  const expand = (glob: string) => {
    const bare = glob.replace(/\/$/, '');
    const anchored = bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`;
    return [anchored, `${anchored}/**`];
  };
  const isWanted = globMatcher(globs.filter((glob) => !glob.startsWith('!')).flatMap(expand));
  const isExcepted = globMatcher(globs.filter((glob) => glob.startsWith('!')).flatMap((glob) => expand(glob.slice(1))));
  const isMatch = (path: string) => isWanted(path) && !isExcepted(path);
  return (path) => path !== undefined && isMatch(relative(folder ?? dirname(path), path).replaceAll(sep, '/'));
}
