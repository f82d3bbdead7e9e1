import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A scratch folder with these files, removed after the test. Gives a function from a name to its path. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'chatmd-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const at = (name = '') => join(root, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(
      at(name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return at;
}
