// The commands that are compared.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

const CACHE = '.cache/bench';
const RUMDL_VERSION = '0.2.75';

export const ours = () => [process.execPath, 'dist/chatmd.js', 'lsp', '--stdio'];

/** Bundled as ours is, so that neither pays for loading modules. */
export function empty() {
  const outfile = join(CACHE, 'empty-server.cjs');
  buildSync({ entryPoints: ['test/bench/empty-server.mjs'], bundle: true, minify: true, platform: 'node', outfile });
  return [process.execPath, outfile, '--stdio'];
}

/** Installed here and not with the project, which would pin every platform's binary in the lockfile. */
export function rumdl() {
  const binaries = join(CACHE, 'node_modules/@rumdl');
  if (!existsSync(binaries))
    execSync(`npm install --no-save --ignore-scripts --prefix ${CACHE} rumdl@${RUMDL_VERSION}`);
  return [join(binaries, readdirSync(binaries)[0], 'rumdl'), 'server'];
}
