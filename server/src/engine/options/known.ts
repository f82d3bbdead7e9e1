// A bot passes the same options with every reply. Checking them, and all that is derived from them, is done once.
import { isRecord } from '../text/unknown';
import type { Options } from './schema';
import { resolveSettings, type Settings } from './settings';
import { requireValid } from './validate';

const MOST_KNOWN = 16;

/** With a copy of the options, since their owner may change them. The latest comes first. */
const known: { options: Options; settings: Settings }[] = [];

/** @throws {OptionsError} for wrong options. */
export function settingsOf(input: unknown): Settings {
  const found = known.find(({ options }) => isSame(options, input));
  if (found) return found.settings;
  const options = structuredClone(requireValid(input));
  const settings = resolveSettings(options);
  if (known.unshift({ options, settings }) > MOST_KNOWN) known.pop();
  return settings;
}

function isSame(valid: unknown, input: unknown): boolean {
  if (Array.isArray(valid))
    return Array.isArray(input) && input.length === valid.length && valid.every((item, at) => isSame(item, input[at]));
  if (!isRecord(valid) || !isRecord(input)) return valid === input;
  return Object.keys({ ...valid, ...input }).every((key) => isSame(valid[key], input[key]));
}
