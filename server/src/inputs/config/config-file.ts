import { dirname } from 'node:path';
import { reasonOf } from '../input-error';
import { nodeAt, outline } from '../json/outline';
import { parseJson } from '../json/parse';
import { readSideFile } from '../side-file';
import { buildLayer, type Layer } from './layer';
import type { ConfigProblem } from './problem';

export const CONFIG_FILE_NAME = '.chatmd.json';

export interface ConfigFile extends Omit<Layer, 'problems'> {
  problems: ConfigProblem[];
}

/** Takes the text, so that the editor can check what is not saved yet. Unless `trusted`, no `botConfig` is opened. */
export function parseConfigFile(path: string, text: string, trusted: boolean): ConfigFile {
  const { value = {}, fault } = parseJson(text, true);
  const layer = buildLayer(value, dirname(path), trusted);
  const root = outline(text.replace(/^\uFEFF/, ' '));
  const located = layer.problems.map(({ path: keys, message }) => {
    const { key, start, end } = nodeAt(root, keys);
    return { start: key?.start ?? start, end, message };
  });
  if (fault)
    located.unshift({ start: fault.start, end: fault.end, message: `This is not valid JSON: ${fault.reason}.` });
  return {
    ...layer,
    problems: located.map((problem) => ({ ...problem, origin: 'config-file', file: { path, text } })),
  };
}

export function readConfigFile(path: string, trusted: boolean): ConfigFile {
  try {
    return parseConfigFile(path, readSideFile(path), trusted);
  } catch (error) {
    const message = `This file cannot be read: ${reasonOf(error)}`;
    const problem: ConfigProblem = { start: 0, end: 0, message, origin: 'config-file', file: { path, text: '' } };
    return { optionsFor: () => [], problems: [problem], files: [] };
  }
}
