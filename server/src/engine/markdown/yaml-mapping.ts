// Apart from front-matter.ts, so that the library carries no YAML parser.
import { isMap, parseDocument } from 'yaml';
import { MAX_YAML_LENGTH } from './front-matter';

/** The YAML mapping that `source` holds, if it holds one. */
export function yamlMapping(source: string): Record<string, unknown> | undefined {
  if (source.length > MAX_YAML_LENGTH) return undefined;
  try {
    const document = parseDocument(source.replace(/\r(?!\n)/g, '\n'), { uniqueKeys: false, logLevel: 'silent' });
    const isMapping = document.errors.length === 0 && isMap(document.contents);
    return isMapping ? (document.toJS() as Record<string, unknown>) : undefined;
  } catch {
    // Too many aliases, or nesting that overflows the stack: not front matter that anyone meant.
    return undefined;
  }
}
