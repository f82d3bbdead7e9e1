// Installs the dependencies when they are missing or older than the lockfile, so a fresh clone needs one command.
// --if-missing is for "prepare", which npm runs without them when it installs from a git URL with --global.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const installed = modified('node_modules/.package-lock.json');
if (process.argv.includes('--if-missing') ? installed === 0 : installed < modified('package-lock.json')) {
  // No dependency needs its install script, and one of vsce's would download a binary.
  execSync('npm ci --ignore-scripts --include=dev --global=false', { stdio: 'inherit' });
}
