import { mkdir, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

/** The template engines load on demand, and the schema never asks for one. */
const withoutEngines = {
  name: 'without-engines',
  setup: (build) =>
    build.onResolve({ filter: /./ }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : null)),
};

/** The JSON schema of `.chatmd.json`, from the one definition in the source. */
export async function loadSchema() {
  const entryPoints = ['server/src/inputs/config/json-schema.ts'];
  const options = { bundle: true, write: false, format: 'esm', platform: 'neutral', mainFields: ['module', 'main'] };
  const [{ text }] = (await build({ entryPoints, ...options, plugins: [withoutEngines] })).outputFiles;
  const { configJsonSchema } = await import(`data:text/javascript;base64,${Buffer.from(text).toString('base64')}`);
  return configJsonSchema();
}

/** A schema that completes and explains but refuses nothing. The server says what is wrong, and once is enough. */
function forCompletion({ description, default: fallback, properties, items, anyOf, ...constraints }) {
  const entries = Object.entries(properties ?? {}).map(([key, schema]) => [key, forCompletion(schema)]);
  return {
    description,
    default: fallback,
    examples: constraints.type === 'boolean' ? [true, false] : constraints.enum,
    properties: properties && Object.fromEntries(entries),
    items: items && forCompletion(items),
    anyOf: anyOf?.map(forCompletion),
  };
}

export async function writeSchema() {
  const schema = await loadSchema();
  const write = (name, value) => writeFile(`dist/${name}`, `${JSON.stringify(value, null, 2)}\n`);
  await mkdir('dist', { recursive: true });
  await write('chatmd.schema.json', schema);
  await write('chatmd.completion.json', { ...forCompletion(schema), allowComments: true, allowTrailingCommas: true });
}
