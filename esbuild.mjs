// Usage: node esbuild.mjs [--debug] [PART...]
// A part is a bundle's name, "schema", "rules" or "types". With none, builds all of dist/. --debug keeps names and source maps.
import { chmod } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { writeNotices } from './scripts/build/notices.mjs';
import { writeRulePages } from './scripts/build/rule-pages.mjs';
import { writeSchema } from './scripts/build/schema.mjs';

const { values, positionals } = parseArgs({ options: { debug: { type: 'boolean' } }, allowPositionals: true });

const common = {
  bundle: true,
  outdir: 'dist',
  target: 'node20',
  mainFields: ['module', 'main'],
  minify: !values.debug,
  sourcemap: values.debug && 'inline',
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
};
const node = { platform: 'node', format: 'cjs', loader: { '.css': 'text' } };
// "neutral" refuses Node's modules, so the library runs wherever JavaScript does. Its users minify it, if they wish.
const library = { platform: 'neutral', minify: false, entryPoints: { library: 'server/src/engine/index.ts' } };

/** chat-markdown/send takes the engine from the library beside it, so that both throw the same `OptionsError`. */
const libraryAt = (path) => ({
  name: 'library',
  setup: (build) => build.onResolve({ filter: /^\.\.\/engine(\/errors)?$/ }, () => ({ path, external: true })),
});
const send = { ...node, minify: false, entryPoints: { send: 'server/src/send/index.ts' } };
const esm = { format: 'esm', outExtension: { '.js': '.mjs' } };

const bundle = (options) => build({ ...common, ...options });

const parts = {
  extension: () => bundle({ ...node, entryPoints: { extension: 'client/src/extension.ts' }, external: ['vscode'] }),
  webview: () => bundle({ platform: 'browser', target: 'es2022', entryPoints: { webview: 'client/webview/main.ts' } }),
  server: () => bundle({ ...node, entryPoints: { server: 'server/src/lsp/main.ts' } }),
  async chatmd() {
    const banner = { js: '#!/usr/bin/env node' };
    const result = await bundle({ ...node, entryPoints: { chatmd: 'server/src/cli/main.ts' }, banner });
    await chmod('dist/chatmd.js', 0o755);
    return result;
  },
  async library() {
    await bundle({ ...library, ...esm });
    return bundle({ ...library, format: 'cjs' });
  },
  async send() {
    await bundle({ ...send, ...esm, plugins: [libraryAt('./library.mjs')] });
    return bundle({ ...send, plugins: [libraryAt('./library.js')] });
  },
  schema: writeSchema,
  rules: writeRulePages,
  // Loading TypeScript takes longer than any bundle does.
  types: async () => (await import('./scripts/build/types.mjs')).writeTypes(),
};

const unknown = positionals.find((name) => !Object.hasOwn(parts, name));
if (unknown) throw new Error(`"${unknown}" is not one of ${Object.keys(parts).join(', ')}`);

const names = positionals.length > 0 ? positionals : Object.keys(parts);
const results = await Promise.all(names.map((name) => parts[name]())).catch((error) => {
  // esbuild has printed its own errors, with their place in the source.
  if (!error.errors) throw error;
  process.exit(1);
});
if (positionals.length === 0) await writeNotices(results.flatMap((result) => result?.metafile ?? []));
