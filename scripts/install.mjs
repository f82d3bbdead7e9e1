// Installs the dependencies when they are missing or older than the lockfile, so a fresh clone needs one command.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  // No dependency needs its install script, and one of vsce's would download a binary.
  execSync('npm ci --ignore-scripts', { stdio: 'inherit' });
}
