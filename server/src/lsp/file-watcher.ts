import { type StatsListener, unwatchFile, watchFile } from 'node:fs';

const POLL_MS = 500;

/**
 * Watches the few files that settings are read from. Polling them works under every editor, outside the workspace,
 * and for a file that does not exist yet, which neither LSP's file events nor `fs.watch` do.
 */
export class FileWatcher {
  private readonly paths = new Set<string>();
  private readonly listener: StatsListener;

  constructor(onChange: () => void) {
    // Node also calls once, with nothing in either state, for a file that is missing from the start.
    this.listener = (now, before) => {
      if (now.nlink > 0 || before.nlink > 0) onChange();
    };
  }

  watchOnly(paths: Set<string>): void {
    for (const path of this.paths) {
      if (!paths.has(path) && this.paths.delete(path)) unwatchFile(path, this.listener);
    }
    for (const path of paths) {
      if (!this.paths.has(path)) watchFile(path, { interval: POLL_MS, persistent: false }, this.listener);
      this.paths.add(path);
    }
  }
}
