import * as v from 'valibot';
import type { Manner } from '../receive/manner';
import { DEFAULT_MARKERS, group, optionEntries, type Level } from './definition';

const LITERAL_MIN_CHUNK_SIZE = 200;

const schema = group(optionEntries);
type ValidOptions = v.InferInput<typeof schema> & { rules?: Partial<Record<string, Level>> };

/** Fills in every default. The options must be valid. */
export function resolveSettings({ rules = {}, ...options }: ValidOptions) {
  const {
    chunking,
    kind = 'document',
    sender = 'chatmd',
    frontMatter = false,
    tags = 'inline',
    locale = 'en',
    ...rest
  } = v.parse(schema, options);
  return {
    ...rest,
    kind,
    sender,
    frontMatter,
    tags,
    locale,
    rules,
    chunking: {
      ...chunking,
      markers: chunking.markers.length > 0 ? chunking.markers : DEFAULT_MARKERS,
      minChunkSize: chunking.minChunkSize ?? (chunking.mode === 'literal' ? LITERAL_MIN_CHUNK_SIZE : 0),
    },
  };
}

/** A text that was found in a request also has what that says of it, which no option sets. */
export type Settings = ReturnType<typeof resolveSettings> &
  Pick<Manner, 'variant' | 'muted'> & {
    /** The text is a template of a request's JSON. */
    isBody?: boolean;
  };
