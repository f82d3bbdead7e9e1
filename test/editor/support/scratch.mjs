import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folders = [];
process.on('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })));

/** A private folder that goes when the process ends. Its name is short, since a Unix socket may be made in it. */
export function scratchFolder(parent = tmpdir()) {
  folders.push(realpathSync(mkdtempSync(join(parent, 'chatmd-'))));
  return folders.at(-1);
}
