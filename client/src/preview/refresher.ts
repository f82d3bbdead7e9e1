import { CancellationTokenSource, type CancellationToken } from 'vscode';

/** Runs one update at a time. However many are asked for meanwhile, one more follows. */
export class Refresher {
  private isStale = false;
  private running?: CancellationTokenSource;

  /** `update` must not reject. */
  constructor(private readonly update: (token: CancellationToken) => Promise<void>) {}

  request(): void {
    this.isStale = true;
    if (!this.running) void this.run();
  }

  cancel(): void {
    this.isStale = false;
    this.running?.cancel();
  }

  private async run(): Promise<void> {
    while (this.isStale) {
      const { token } = (this.running = new CancellationTokenSource());
      // The language client hears of an edit after we do, and must send it first.
      await new Promise(setImmediate);
      if (token.isCancellationRequested) continue;
      this.isStale = false;
      await this.update(token);
    }
    this.running = undefined;
  }
}
