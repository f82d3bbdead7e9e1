// Writes the declarations of each entry of the package as one file that needs no other package.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateDtsBundle } from 'dts-bundle-generator';
import ts from 'typescript';
import { loadSchema } from './schema.mjs';

const SOURCE = 'server/src';
const ENTRIES = { library: 'engine/index', send: 'send/index' };
const ONLY_IN_FILES = ['$schema', 'botConfig', 'overrides'];

export async function writeTypes() {
  const { properties } = await loadSchema();
  const options = Object.fromEntries(Object.entries(properties).filter(([key]) => !ONLY_IN_FILES.includes(key)));

  // Inside the project, so that the declarations find node_modules.
  mkdirSync('.cache', { recursive: true });
  const folder = mkdtempSync('.cache/types-');
  try {
    emitDeclarations(folder);
    // In the source, Options is inferred through valibot, which the library's users do not have.
    const declaration = `/** Every key may be left out. */\nexport interface Options ${typeOf({ properties: options })}`;
    writeFileSync(join(folder, SOURCE, 'engine/options/schema.d.ts'), declaration);
    const preferredConfigPath = join(folder, 'tsconfig.json');
    const compilerOptions = { types: [], lib: ['es2022', 'dom'], module: 'preserve', skipLibCheck: true };
    writeFileSync(preferredConfigPath, JSON.stringify({ compilerOptions }));
    const output = { noBanner: true, exportReferencedTypes: false };
    const entries = Object.values(ENTRIES).map((entry) => ({
      filePath: join(folder, SOURCE, `${entry}.d.ts`),
      output,
    }));
    const bundles = generateDtsBundle(entries, { preferredConfigPath });
    mkdirSync('dist', { recursive: true });
    for (const [index, name] of Object.keys(ENTRIES).entries())
      for (const extension of ['d.ts', 'd.mts']) writeFileSync(`dist/${name}.${extension}`, bundles[index]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** `npm run types` checks the source; checking it here again would double the time of a build. */
function emitDeclarations(outDir) {
  const { compilerOptions } = ts.readConfigFile('tsconfig.json', ts.sys.readFile).config;
  const { options } = ts.convertCompilerOptionsFromJson(compilerOptions, '.');
  const emit = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true, rootDir: '.', outDir };
  const sources = Object.values(ENTRIES).map((entry) => `${SOURCE}/${entry}.ts`);
  ts.createProgram(sources, { ...options, ...emit }).emit();
}

function typeOf(schema) {
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.items) return `readonly (${typeOf(schema.items)})[]`;
  if (!schema.properties) return schema.type === 'integer' ? 'number' : schema.type;
  const members = Object.entries(schema.properties).map(([key, value]) => {
    const fallback =
      value.default === undefined || value.properties ? '' : ` @default ${JSON.stringify(value.default)}`;
    return `/** ${value.description}${fallback} */\n${/^\w+$/.test(key) ? key : `"${key}"`}?: ${typeOf(value)} | undefined;`;
  });
  return `{\n${members.join('\n')}\n}`;
}
