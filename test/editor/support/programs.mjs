// Finds the programs that the editor tests need.
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../../..');

function find({ variable, names, folders = [], advice }) {
  const given = process.env[variable];
  if (given && !existsSync(given)) throw new Error(`${variable} names ${given}, which does not exist.`);
  const places = [...folders, ...(process.env.PATH ?? '').split(delimiter)];
  const found = given || places.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`The editor tests need ${names[0]}. ${advice}, or set ${variable} to its path.`);
  return resolve(found);
}

export const findCodeServer = () =>
  find({
    variable: 'CODE_SERVER',
    names: ['code-server'],
    folders: [join(ROOT, '.cache/code-server/bin')],
    advice: 'Run "micromamba create -y -p .cache/code-server -c conda-forge code-server=4.114.0"',
  });

export const findChromium = () =>
  find({ variable: 'CHROMIUM', names: ['chromium', 'chromium-browser', 'google-chrome'], advice: 'Install it' });
