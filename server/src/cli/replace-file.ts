import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

/** Gives a file new content in one step: it is either whole and new, or whole and old. Links, mode and owner stay. */
export function replaceFile(path: string, content: Buffer): void {
  const target = fs.realpathSync(path);
  // Renaming would get round a file's being read-only.
  fs.accessSync(target, fs.constants.W_OK);
  const { mode, uid, gid } = fs.statSync(target);
  const temporary = join(dirname(target), `.chatmd-${randomUUID()}.tmp`);
  try {
    fs.writeFileSync(temporary, content, { flag: 'wx', mode: 0o600, flush: true });
    keepOwner(temporary, uid, gid);
    fs.chmodSync(temporary, mode);
    fs.renameSync(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

function keepOwner(path: string, uid: number, gid: number): void {
  try {
    fs.chownSync(path, uid, gid);
  } catch {
    // Only root may give a file away. Anyone else becomes its owner, as with any editor that saves this way.
  }
}
