// Usage: node esbuild.mjs [BUNDLE...]   With no name, builds all of them.
import { build } from 'esbuild';

const node = { platform: 'node', format: 'cjs', target: 'node20', mainFields: ['module', 'main'] };

const bundles = {
  extension: { ...node, entryPoints: { extension: 'client/src/extension.ts' }, external: ['vscode'] },
  webview: {
    platform: 'browser',
    format: 'iife',
    target: 'es2022',
    entryPoints: { webview: 'client/webview/main.ts' },
  },
  server: { ...node, entryPoints: { server: 'server/src/lsp/main.ts' } },
  chatmd: { ...node, entryPoints: { chatmd: 'server/src/cli/main.ts' } },
  library: { ...node, entryPoints: { library: 'server/src/engine/index.ts' } },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(bundles);
await Promise.all(names.map((name) => build({ bundle: true, outdir: 'dist', logLevel: 'warning', ...bundles[name] })));
