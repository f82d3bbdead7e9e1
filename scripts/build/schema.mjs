import { mkdir, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

/** The JSON schema of `.chatmd.json`, from the one definition in the source. */
export async function loadSchema() {
  const entryPoints = ['server/src/inputs/config/json-schema.ts'];
  const options = { bundle: true, write: false, format: 'esm', platform: 'neutral', mainFields: ['module', 'main'] };
  const [{ text }] = (await build({ entryPoints, ...options })).outputFiles;
  const { configJsonSchema } = await import(`data:text/javascript;base64,${Buffer.from(text).toString('base64')}`);
  return configJsonSchema();
}

export async function writeSchema() {
  await mkdir('dist', { recursive: true });
  await writeFile('dist/chatmd.schema.json', `${JSON.stringify(await loadSchema(), null, 2)}\n`);
}
