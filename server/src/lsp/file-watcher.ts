import { type StatsListener, unwatchFile, watchFile } from 'node:fs';

const POLL_MS = 500;

/**
 * Watches a few files, such as those that settings are read from. Polling works under every editor, outside the workspace,
 * and for a file that does not exist yet, which neither LSP's file events nor `fs.watch` do.
 */
export class FileWatcher {
  private readonly listeners = new Map<string, StatsListener>();

  constructor(private readonly onChange: (path: string, exists: boolean) => void) {}

  watchOnly(paths: Set<string>): void {
    for (const [path, listener] of this.listeners) {
      if (!paths.has(path) && this.listeners.delete(path)) unwatchFile(path, listener);
    }
    for (const path of paths) if (!this.listeners.has(path)) this.watch(path);
  }

  private watch(path: string): void {
    // Node also calls once, with nothing in either state, for a file that is missing from the start.
    const listener: StatsListener = (now, before) => {
      if (now.nlink > 0 || before.nlink > 0) this.onChange(path, now.nlink > 0);
    };
    this.listeners.set(path, listener);
    watchFile(path, { interval: POLL_MS, persistent: false }, listener);
  }
}
