import { dirname, join } from 'node:path';
import { resolveSettings, speaker, type Options } from '../../engine/service';
import { classify, defaultsOf, type FileType } from '../file-type';
import type { LogSettings } from '../logs/settings';
import { exists } from '../side-file';
import { templateDefaults } from '../templates/defaults';
import { isRequestTemplate } from '../templates/recognise';
import { CONFIG_FILE_NAME, readConfigFile, type ConfigFile } from './config-file';
import { frontMatterOptions } from './front-matter-options';
import { buildLayer, type FileOptions, type Layer } from './layer';
import { mergeOptions } from './merge';
import { worded, type ConfigProblem, type PendingProblem } from './problem';

export interface Request {
  /** Absolute. Absent for an untitled document and for standard input. */
  path?: string;
  /** Read for its front matter and for a template's sender, and never for a log. */
  text?: string;
  /** By default, told from `path`. */
  type?: FileType;
  /** The workspace folder: the base of paths and globs in `editor`, and where a text without a path finds its file. */
  folder?: string;
  /** Under every layer but the type's own defaults: the editor's language, say. */
  defaults?: Options;
  /** The editor's settings, unchecked, with only the keys that the user set. Pass the same object while they last. */
  editor?: object;
  /** Over every other layer. */
  flags?: FileOptions;
}

export interface Resolved {
  /** The same object for as long as the options are the same, so `!==` tells when to analyse afresh. */
  settings: LogSettings;
  /** In the language of `settings`. */
  problems: ConfigProblem[];
  /** The files that were read. When one changes, or any `.chatmd.json` comes or goes, call `invalidate`. */
  files: string[];
}

const MAX_REMEMBERED_SETTINGS = 256;

/** Finds the settings of any file. After the first call for a folder it does no I/O. */
export class Configuration {
  private readonly nearest = new Map<string, string | undefined>();
  private readonly configFiles = new Map<string, ConfigFile>();
  private editorLayers = new WeakMap<object, Map<string | undefined, Layer>>();
  private readonly settings = new Map<string, LogSettings>();

  /** Unless `trusted`, no `botConfig` is opened. A `configFile` stands in for the nearest `.chatmd.json`. */
  constructor(private readonly setup: { trusted: boolean; configFile?: string }) {}

  resolve({ path, text = '', type = classify(path), folder, defaults = {}, editor, flags = {} }: Request): Resolved {
    const isLog = type.format === 'log';
    const start = path === undefined ? folder : dirname(path);
    const configPath = this.setup.configFile ?? (start === undefined ? undefined : this.nearestConfig(start));
    const config = configPath === undefined ? undefined : this.configFile(configPath);
    const editorLayer = editor && this.editorLayer(editor, folder);
    const own = frontMatterOptions(isLog || type.isFromModel ? '' : text);

    const isBody = type.format === 'template' && isRequestTemplate(text);

    const settingsFor = (target: string) => {
      const chosen = mergeOptions(
        ...(editorLayer?.optionsFor(path, target) ?? []),
        ...(config?.optionsFor(path, target) ?? []),
        own.options,
        flags,
        // What a model wrote is no template.
        isLog && type.container !== 'yaml' ? { tags: 'off' } : {},
      );
      const options = mergeOptions(defaults, templateDefaults(type, path, text, chosen), chosen);
      return this.settingsOf(options, type, flags.field !== undefined, isBody);
    };
    // The layers choose the target, and the target chooses among a bot's limits.
    const settings = settingsFor(settingsFor('').target);
    const editorProblems = (editorLayer?.problems ?? []).map(({ wording, isHarmless }): PendingProblem => ({
      start: 0,
      end: 0,
      wording,
      isHarmless,
      origin: 'editor',
    }));
    const say = speaker(settings.locale);
    return {
      settings,
      problems: [...editorProblems, ...(config?.problems ?? []), ...own.problems].map((problem) =>
        worded(problem, say),
      ),
      files: [configPath ?? [], config?.files ?? [], editorLayer?.files ?? []].flat(),
    };
  }

  /** Forgets all that was read from disk. */
  invalidate(): void {
    this.nearest.clear();
    this.configFiles.clear();
    this.editorLayers = new WeakMap();
  }

  private nearestConfig(folder: string): string | undefined {
    return remembered(this.nearest, folder, () => {
      const candidate = join(folder, CONFIG_FILE_NAME);
      if (exists(candidate)) return candidate;
      return dirname(folder) === folder ? undefined : this.nearestConfig(dirname(folder));
    });
  }

  private configFile(path: string): ConfigFile {
    return remembered(this.configFiles, path, () => readConfigFile(path, this.setup.trusted));
  }

  private editorLayer(editor: object, folder: string | undefined): Layer {
    const byFolder = this.editorLayers.get(editor) ?? new Map<string | undefined, Layer>();
    this.editorLayers.set(editor, byFolder);
    return remembered(byFolder, folder, () => buildLayer(editor, folder, this.setup.trusted));
  }

  private settingsOf(chosen: FileOptions, type: FileType, isFieldRequired: boolean, isBody: boolean): LogSettings {
    const { field, ...options } = mergeOptions(defaultsOf(type), chosen);
    const { container, isMdx } = type;
    const loggedKind = container === 'yaml' ? (chosen.kind ?? 'reply') : undefined;
    if (this.settings.size > MAX_REMEMBERED_SETTINGS) this.settings.clear();
    const ofFile = {
      field,
      isFieldRequired,
      container,
      loggedKind,
      isMdx,
      ...(isBody && options.tags !== 'off' && { isBody }),
      isTargetChosen: chosen.target !== undefined,
      isSenderChosen: chosen.sender !== undefined,
    };
    const key = JSON.stringify([options, ofFile]);
    return remembered(this.settings, key, () => ({ ...resolveSettings(options), ...ofFile }));
  }
}

function remembered<K, V>(cache: Map<K, V>, key: K, compute: () => V): V {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as V;
}
