import { readFileSync } from 'node:fs';
import { CannotRender, parserOf, TemplateError } from '../../server/src/engine/templates';
import { parseSampleValues } from '../../server/src/inputs/templates/values';

export const read = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');

/** Each has its recorded results in NAME.json. */
export const SUITES = [
  { name: 'go', language: 'go', sample: 'values.json', oracle: 'go run oracle.go standard.go' },
  { name: 'sprig', language: 'go', sample: 'values.json', oracle: 'go run oracle.go sprig.go' },
  { name: 'alertmanager', language: 'go', sample: 'webhook.json', oracle: 'go run oracle.go alertmanager.go' },
  { name: 'jinja', language: 'jinja', sample: 'values.json', oracle: 'python3 oracle.py' },
  {
    name: 'configured',
    language: 'jinja',
    sample: 'values.json',
    oracle: 'python3 oracle.py trim_blocks lstrip_blocks autoescape',
    setup: { trimBlocks: true, lstripBlocks: true, escapesHtml: true },
  },
];

const files = JSON.parse(read('files.json'));

/** Gives what a template renders as, null for an error, and undefined where we say that we cannot tell. */
export async function ourEngine({ language, sample, setup = undefined }) {
  const values = parseSampleValues(read(sample), sample);
  const parse = await parserOf(language);
  return (source) => {
    try {
      const { output, gaps } = parse(source, setup).render(values, { now: 0, read: (name) => files[name] });
      return gaps.value.size + gaps.host.size > 0 ? undefined : output.text;
    } catch (error) {
      if (error instanceof CannotRender) return undefined;
      if (error instanceof TemplateError) return null;
      throw new Error(source, { cause: error });
    }
  };
}
